"""A guessed encoding may garble names, and never a result."""

import pytest

from tests.formats.trf.made_up import notes, player, trf
from tests.support import in_terminal, read_text
from tiebreak.model.decoding import CODE_PAGES, decode

NAMES = {
    "cp1252": ("Müller, Jörg", "Gonçalves, João"),
    "cp1250": ("Dvořák, Jiří", "Wałęsa, Łukasz"),
    "cp1251": ("Иванов, Сергей", "Петрова, Анна"),
    "cp1253": ("Παπαδόπουλος, Νίκος", "Γεωργίου, Ελένη"),
    "cp1254": ("Yılmaz, Çağrı", "Şahin, Gökhan"),
}
SIGNS = "2b½;1½;½-½;½–½;1–0;0—1;1\xa0w;bye (½)"


def names(event):
    return tuple(who.name for who in event.participants)


@pytest.mark.parametrize("encoding", NAMES)
def test_a_code_page_is_guessed_aloud(encoding):
    first, second = NAMES[encoding]
    data = trf(player(1, first, "1.0", "2 w 1"), player(2, second, "0.0", "1 b 0")).encode(encoding)
    guessed, told = read_text(data), read_text(data, encoding=encoding)
    assert names(guessed) == NAMES[encoding]
    note = notes(guessed)["encoding-guessed"]
    assert note.facts["encoding"] == encoding
    assert "--encoding" in in_terminal(note)
    assert (told, told.notes) == (guessed, ())


@pytest.mark.parametrize("guess", CODE_PAGES)
def test_results_survive_every_guess(guess):
    assert decode(SIGNS.encode("cp1252"), [guess])[0] == SIGNS
    assert decode("2b½;1½;½-½".encode("cp850"), [guess])[0] == "2b½;1½;½-½"


def test_a_file_from_dos_keeps_its_draws_and_once_named_its_names():
    text = "No;Name;1.Rd;Pts\n1;Müller, Jörg;2w½;½\n2;Muñoz, José;1b½;½\n"
    event, data = read_text(text), text.encode("cp850")
    assert read_text(data, encoding="cp850") == event
    assert read_text(data).participant(1).entries == event.participant(1).entries


def test_a_letter_or_a_quotation_mark_is_no_half():
    text = "Иванов Сергей, клуб «Ладья», Ѕвездан, «А»"
    assert decode(text.encode("cp1251"))[0] == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_the_first_accent_may_come_late(encoding):
    text = "plain words\n" * 100_000 + "Иванов Сергей"
    assert decode(text.encode(encoding))[0] == text


@pytest.mark.parametrize(
    "text", ["é", "a\x1b[1mé\x1a", "½", "é " * 30_000 + "Ж", "\0\0 é"], ids=range(5)
)
def test_utf_8_is_read_without_a_note(text):
    assert decode(text.encode()) == (text, ())


def test_half_a_letter_of_utf_16_is_noted():
    text, (note,) = decode("Ann Lee".encode("utf-16")[:-1])
    assert (text, note.code) == ("Ann Le\ufffd", "encoding-damaged")


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        ("Shift_JIS", "shift_jis", "架空 一郎"),
        ("windows-1250", "cp1250", "Kőrösi"),
        ("iso-8859-1", "cp1252", "O’Neill"),
        ("windows-1250", "utf-8", "Kőrösi"),  # saved again, with the old declaration
        ("utf-8", "cp1252", "Müller"),
        ("klingon", "cp1252", "Müller"),
    ],
)
def test_a_page_declares_its_character_set(declared, encoding, name):
    page = (
        f'<html><meta charset="{declared}"><table><tr><th>No<th>Name<th>1.Rd'
        f"<tr><td>1<td>{name}<td>2w1<tr><td>2<td>Bell<td>1b0</table>"
    )
    assert names(read_text(page.encode(encoding))) == (name, "Bell")
