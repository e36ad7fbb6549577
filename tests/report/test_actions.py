"""An action gives what its finding promised, and each front end offers it in its own way."""

import pytest

from tests.support import run
from tiebreak.commands.inputs import File, example_file
from tiebreak.commands.table import COMMANDS
from tiebreak.commands.table import run as run_job
from tiebreak.model.messages import Message, Setting
from tiebreak.report.document import Table


def job(command, example, settings=(), **values):
    for each in settings:
        repeats = COMMANDS[command].options[each.name].repeats
        values[each.name] = (*values.get(each.name, ()), each.value) if repeats else each.value
    return COMMANDS[command].job({"file": example_file(example), **values}, "html")


def blocks(command, example, **values):
    return run_job(job(command, example, **values)).document().blocks


def audit_actions(**values):
    texts = (
        text
        for block in blocks("audit", "published", **values)
        for text in getattr(block, "items", [getattr(block, "text", None)])
    )
    remedies = (text.remedy for text in texts if isinstance(text, Message) and text.remedy)
    return {action.name: action.settings for remedy in remedies for action in remedy.actions}


def test_the_audit_leads_to_both_rankings():
    actions = audit_actions()
    found = job("standings", "published", actions["Rank by these tie-breaks"]).table
    assert (found.rules, found[0].name) == ("fide-2024", "Avocet")
    due = job("standings", "published", actions["Rank by the rules in force"]).table
    assert (due.rules, due[0].name) == ("fide-2026", "Heron")
    assert found.tiebreaks == due.tiebreaks == ("BH/C1", "BH", "SB")


def test_rules_that_were_chosen_do_not_pass_for_those_in_force():
    assert "Check it against those" not in audit_actions()
    (setting,) = audit_actions(rules="fide-2024")["Check it against those"]
    assert setting.value == "fide-2026"


@pytest.mark.parametrize(
    ("example", "values"),
    [("open", {}), ("published", {}), ("league", {}), ("open", {"tiebreaks": ("SB", "WIN BH")})],
)
def test_ranking_by_a_row_of_a_comparison_moves_as_many_as_it_says(example, values):
    table = next(each for each in blocks("compare", example, **values) if isinstance(each, Table))
    first = {name: each[0] for name, each in values.items()}
    ranks = {row.number: row.rank for row in job("standings", example, **first).table}
    moved = table.keys.index("Moved")
    offered = [(row, own[0]) for row, own in zip(table.rows, table.actions, strict=True) if own]
    assert len(offered) > 1
    for row, action in offered:
        ranked = job("standings", example, action.settings).table
        assert sum(ranks[each.number] != each.rank for each in ranked) == row[moved]


@pytest.mark.parametrize("example", ["open", "league"])
def test_trying_a_score_sheet_gives_the_places_that_are_listed(example):
    _, table = blocks("compare", example, sensitive=True)
    assert len(table.rows) > 2
    for row, actions in zip(table.rows, table.actions, strict=True):
        assert len(actions) == len(row[-2].split(" or "))
        for action in actions:
            ranked = job("standings", example, action.settings).table
            for shift in row[-1].replace(" and ", ", ").split(", "):
                name, _, place = shift.rpartition(" ")
                rank = ranked.row(name).rank
                assert rank > 3 if place == "out" else rank == int(place[:-2])


def test_a_score_sheet_that_moves_schools_shows_the_schools():
    entries = File("entries.csv", b"Name,School\nHeron,Hill\nAvocet,Dale\nPlover,Vale\n")
    _, table = blocks("compare", "open", sensitive=True, clubs=2, entries=entries)
    assert table.actions[0][0].settings[1:] == (Setting("clubs", 2),)


@pytest.mark.parametrize(
    ("arguments", "flags"),
    [
        (("audit", "example:published"), '-t "BH/C1 BH SB" --rules fide-2026'),
        (("compare", "example:open"), '-t "BH/C1 BH SB DE" --rules '),
        (("compare", "example:open", "--sensitive"), "--set 1:3:15=1/2-1/2"),
    ],
)
def test_the_terminal_names_flags_and_a_report_says_nothing(arguments, flags):
    assert flags in " ".join(run(*arguments).stdout.split())
    for format in ("html", "markdown"):
        report = run(*arguments, "--format", format).stdout
        assert not any(words in report for words in ("<button", "To rank by", "To try", "Rank by"))
