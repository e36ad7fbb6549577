"""A TRF as editors, mail and other programs save it gives the same event."""

import re
import unicodedata

import pytest

from tests.formats.trf.made_up import CUP_PLAYERS, OLD_TEAMS, OPEN, changed, cup, problems, trf
from tests.support import read_text

SAMPLES = {
    "individual": OPEN,
    "013": trf("012 Made-up Cup", *CUP_PLAYERS, *OLD_TEAMS).replace("Birch", "Björk"),
    "310": cup("320  1.0  1.0 003 002", "240 H   3    1", "362 TW 3.0").replace("Birch", "Björk"),
}


def each_line(change):
    return lambda text: trf(*map(change, text.splitlines()))


def tabbed(line):
    return "".join(re.sub("  +$", "\t", line[n : n + 8]) for n in range(0, len(line), 8))


WAYS = {
    "CR LF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n"),
    "no last line end": str.rstrip,
    "end-of-file mark": lambda text: text + "\x1a",
    "empty lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "title above": lambda text: "Results of the weekend\n\n" + text,
    "signature below": lambda text: text + "\nKind regards,\nthe arbiter\n",
    "rulers": lambda text: "0123456789012345\nDDD SSSS sTTT NNNN\n### comment\n" + text,
    "lines reversed": lambda text: trf(
        *sorted(text.splitlines(), key=lambda x: x[:3], reverse=True)
    ),
    "trimmed": each_line(str.rstrip),
    "padded": each_line(lambda line: line.ljust(250)),
    "indented": each_line(lambda line: "    " + line),
    "tabs for blanks": each_line(lambda line: tabbed(line.rstrip())),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "capital colours": lambda text: text.replace(" w ", " W ").replace(" b ", " B "),
    "small letters": lambda text: re.sub(r"(?<= )[UFH](?=\s)", lambda x: x[0].lower(), text),
    "decimal commas": lambda text: text.replace(".", ","),
    "zeros before numbers": lambda text: re.sub(r"   (\d [wb] )", r"000\1", text),
    "padded by bytes": lambda text: re.sub(r"([üêö]\S*(?: \S+)?) (?= )", r"\1", text),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows code page": lambda text: text.encode("cp1252"),
    "accents taken apart": lambda text: unicodedata.normalize("NFD", text),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_the_event_is_the_same(sample, way):
    text = SAMPLES[sample]
    assert read_text(WAYS[way](text)) == read_text(text)


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_old_mac_keeps_its_results_and_once_named_its_names(sample):
    event, data = (
        read_text(SAMPLES[sample]),
        SAMPLES[sample].replace("\n", "\r").encode("mac_roman"),
    )
    assert read_text(data, encoding="mac_roman") == event
    guessed = read_text(data)
    assert [who.entries for who in guessed.participants] == [
        who.entries for who in event.participants
    ]


@pytest.mark.parametrize(
    "day", ["13.04.2026", "13/04/2026", "2026-04-13", "April 13, 2026", "13. 04. 2026"]
)
def test_date_spellings(day):
    assert read_text(changed(OPEN, "2026/04/13", day)) == read_text(OPEN)


@pytest.mark.parametrize("name", ["Brook, Benjamin", "B", "Брук, Бен", "李明", "Brook 🐴"])
def test_a_name_typed_over_without_minding_the_columns(name):
    who = read_text(changed(OPEN, "Brook, Ben", name)).participant(2)
    assert (who.name, who.rating) == (name, 1950)
    assert who.entries == read_text(OPEN).participant(2).entries


def test_blanks_squeezed_by_mail_or_a_web_page():
    event = read_text(re.sub(" +", " ", OPEN))
    assert event == read_text(OPEN)
    assert [note.code for note in event.notes] == ["trf-columns-moved"]


def test_text_after_the_last_round_is_named():
    assert "line 5: player 2 has 'late' in round 4" in problems(changed(OPEN, "- F", "- F late"))[0]


@pytest.mark.parametrize("name", ["Birch and District", "B"])
def test_a_team_name_typed_over(name):
    text = cup("320  0.0  0.0", totals=(("3.0", "2.5"), ("0.0", "0.5"), ("3.0", "3.0")))
    for sample in (text, trf(*CUP_PLAYERS, *OLD_TEAMS)):
        team = read_text(changed(sample, "Birch  ", f"{name}  ")).participant(2)
        assert (team.name, team.entries) == (name, read_text(sample).participant(2).entries)
