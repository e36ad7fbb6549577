"""No sentence that the page or a report can show is in a programmer's words."""

import ast
import json
import re

import pytest

from tests.support import ROOT
from tiebreak.commands.table import COMMANDS
from tiebreak.model.messages import Message, Remedy, Setting, Typed
from tiebreak.model.notes import Note
from tiebreak.page.controls import on_page, pieces
from tiebreak.page.downloads import LONGEST_HEADER, _in_header

PACKAGE = ROOT / "src" / "tiebreak"
# Only a terminal, a program or a plug-in's author can meet these.
NOT_ON_THE_PAGE = (
    *("cli/", "server/", "page/requests.py", "commands/saving.py", "commands/init.py"),
    *("commands/library.py", "commands/opened_event.py", "model/plain.py", "model/files.py"),
    *("engine/terms.py", "engine/registry.py", "formats/source.py"),
)
KINDS = {
    "code": r"`|\w\(\)",
    "installing": r"\bpip install",
    "command": rf"\btiebreak ({'|'.join(COMMANDS)})\b",
    "setting": r"\b[a-z]+(_[a-z]+)+\b(?!=| = )",  # with a value, it is what to write in a file
    "exception": r"\b[A-Z][a-z]+Error\b",
}
NOTE_CODE = re.compile(r"\b[a-z]+(?:-[a-z]+)+\b")


def is_called(node, *names):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in names


def sentences(tree):
    """Texts that end as sentences do, without their facts' names. Help is for the manual."""
    aside = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    helps = (node for node in ast.walk(tree) if is_called(node, "setting", "setting_of"))
    aside |= {part for node in helps for part in ast.walk(node)}
    for node in ast.walk(tree):
        text = node.value if isinstance(node, ast.Constant) and node not in aside else None
        if isinstance(text, str) and re.search(r"\w \w.*[.}]$", text):
            yield node.lineno, re.sub(r"\{\w*", "{", text)


def foreign_words(tree):
    """A fact that is another library's error, or a parser's complaint."""
    for node in ast.walk(tree):
        is_fact = isinstance(node, ast.keyword) and node.arg not in (None, "key")
        if is_fact and re.fullmatch(r"(str\()?error(\.cause)?\)?(\[.*])?", ast.unparse(node.value)):
            yield node.lineno


def faults(sources):
    trees = {file: ast.parse(code) for file, code in sources.items()}
    notes = (node for tree in trees.values() for node in ast.walk(tree) if is_called(node, "Note"))
    codes = {note.args[0].value for note in notes if isinstance(note.args[0], ast.Constant)}
    codes.discard("play-off")  # also a plain word
    for file, tree in trees.items():
        yield from ((file, line, "foreign") for line in foreign_words(tree))
        for line, text in sentences(tree):
            yield from ((file, line, kind) for kind in KINDS if re.search(KINDS[kind], text))
            if codes.intersection(NOTE_CODE.findall(text)):
                yield file, line, "note"


def sources():
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    return {
        file: path.read_text("utf-8")
        for file, path in paths.items()
        if not file.startswith(NOT_ON_THE_PAGE)
    }


def test_the_source():
    assert list(faults(sources())) == []


@pytest.mark.parametrize(
    ("kind", "code"),
    [
        ("code", "told = 'It is late. Call rank() again.'"),
        ("installing", "told = 'Run pip install papi.'"),
        ("command", "TOLD = {'late': 'See tiebreak audit for {name}.'}"),
        ("setting", "Note('late', 'Give the club_list.')"),
        ("exception", "told = 'It raised a KeyError.'"),
        ("note", "Note('byes-guessed', 'To go on, accept byes-guessed.')"),
        ("foreign", "Message('bad', 'It is bad: {cause}', cause=str(error)[:100])"),
    ],
)
def test_the_scan_finds(kind, code):
    assert [each[2] for each in faults({"formats/reader.py": code})] == [kind]


def test_every_setting_that_a_message_names_has_a_control():
    """Otherwise its remedy would vanish from the page, or it would stand there as a bare word."""
    named = set()
    for code in sources().values():
        for node in ast.walk(ast.parse(code)):
            if is_called(node, "Remedy", "Setting"):
                given = node.args[1:] if is_called(node, "Remedy") else node.args[:1]
                named |= {each.value for each in given if isinstance(each, ast.Constant)}
    # A format is offered by its value, the prizes have their editor, and a panel its own choice.
    named -= {"format", "accept", "fund", "versus"}
    named -= COMMANDS["advise"].options.keys() - COMMANDS["standings"].options.keys()
    assert len(named) > 15
    for command in ("standings", "audit", "convert"):
        assert [name for name in named if not on_page(command)(Setting(name))] == []


def test_what_is_for_typing_stays_off_the_page():
    def shown(*pointers):
        message = Message("late", "It is late.", remedy=Remedy("Give {}.", *pointers))
        return [piece for piece in pieces(message, "standings") if piece]

    assert shown(Typed("python -m pip install x")) == ["It is late."]
    assert shown(Setting("penalty", "Teal=0.5"))[3] == {"label": "“Penalty”", "setting": "penalty"}
    assert shown(Setting("format", "csv"))[3]["label"] == "“List of games”"


def test_a_download_with_long_notes_still_words_them():
    notes = [Note("names-long", "It holds {names}.", names="Ünë " * 2000)] * 3
    told = json.loads(header := _in_header(notes))
    assert len(header) <= LONGEST_HEADER
    assert [each["text"][:12] for each in told] == ["It holds Ünë"] * 3
