"""Every message in the source is a literal template with its facts, and names no flag."""

from textwrap import dedent

import pytest

from tests.release.message_checks import faults
from tests.support import ROOT

PACKAGE = ROOT / "src" / "tiebreak"
HELPER = """
def refuse(line, code, sentence, **facts):
    raise InputError(Message(code, sentence, line=line, **facts))
"""


def test_the_source():
    from tiebreak.commands.table import COMMANDS

    sources = {
        path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8")
        for path in PACKAGE.rglob("*.py")
    }
    of_front_ends = {"format", "output", "host", "port", "example", "name", "watch"}
    settings = {name for command in COMMANDS.values() for name in command.options}
    found = faults(sources, settings | of_front_ends)
    assert not found, "\n".join(map(str, found))


def broken_rules(code, file="formats/reader.py"):
    sources = {file: dedent(code), "formats/helper.py": HELPER}
    return [fault.rule for fault in faults(sources, {"rules", "trust"})]


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("text-error", "raise InputError('It is empty.')"),
        ("text-error", "raise UsageError(f'{name} is empty.')"),
        ("text-error", "raise InputError(place(source) + 'it is empty.')"),
        ("text-error", "raise InputError([f'{n} is empty.' for n in names])"),
        ("text-error", "def f():\n said = 'It is empty.'\n raise InputError(said)"),
        ("text-error", "class Late(UsageError): ...\nraise Late('It is late.')"),
        ("spliced", "Note('empty', f'{name} is empty.')"),
        ("spliced", "Message('empty', start + rest)"),
        ("spliced", "Phrase('{} v {}'.format(a, b))"),
        ("spliced", "Phrase(' '.join(words))"),
        ("spliced", "Remedy(f'Give {{}} {n} times.', 'rules')"),
        ("spliced", "Note('empty', 'It is empty.' if one else f'{n} are empty.')"),
        ("spliced", "def f():\n said = 'It is'\n said += ' empty.'\n return Note('empty', said)"),
        ("spliced", "refuse(3, 'empty', f'{name} is empty.')"),
        ("template", "Message('empty', '{name is empty.', name=name)"),
        ("missing-fact", "Message('empty', '{name} is empty.', names=names)"),
        ("missing-fact", "Phrase('Ann{late:? in round {round}|}', late=late)"),
        ("missing-fact", "Note('empty', 'It is {warning}.', warning=True)"),
        ("missing-fact", "SAID = '{name} is empty.'\nMessage('empty', SAID, n=1)"),
        ("missing-fact", "refuse(3, 'empty', '{name} is empty.')"),
        ("missing-fact", "Note('a', 'So.', remedy=Remedy('Give {} for {name}.', 'rules'))"),
        ("missing-fact", "Remedy('Give {} or {}.', 'rules')"),
        ("unknown-setting", "Remedy('Give {}.', 'rulebook')"),
        ("unknown-setting", "Setting('input-format', 'csv')"),
        ("flag", "Note('empty', 'It is empty. Give --rules.')"),
        ("flag", "advice = f'Give -t {codes}.'"),
    ],
)
def test_a_fault_is_found(rule, code):
    assert broken_rules(code) == [rule]


@pytest.mark.parametrize(
    "code",
    [
        "raise InputError(Message('empty', '{name} is ' 'empty.', name=f'{a}{b}'))",
        "raise InputError(error.messages)",
        "raise ValueError('a fault of ours')",
        "Note('empty', SENTENCES[kind], warning=True, name=name)",
        "Message('empty', '{name} is empty.', **facts)",
        "Phrase('{games:# game|# games}{round:? in {round}|}', games=games, round=round)",
        "refuse(3, 'empty', '{name} is empty on line {line}.', name=name)",
        "Remedy('Use {} or {}.', Setting('trust', 'results'), 'rules')",
        "def f():\n '''As for --rules.'''\n return '1/2--1/2', '---', 'round-to-come'",
    ],
)
def test_a_message_that_is_data_passes(code):
    assert broken_rules(code) == []


def test_the_command_line_may_name_its_flags():
    assert broken_rules("raise click.UsageError('Give --rules.')", "cli/app.py") == []
