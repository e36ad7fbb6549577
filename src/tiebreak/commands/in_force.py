"""Enters the list and the rulebook into an event, so that a file written from it ranks alike."""

from dataclasses import replace

from tiebreak.analysis.published import as_published
from tiebreak.engine.given import computed, source_of
from tiebreak.engine.plan import make_plan
from tiebreak.engine.registry import lookup
from tiebreak.model.errors import UsageError
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament
from tiebreak.rules.codes import split_list
from tiebreak.rules.defaults import choose_list, choose_rules, choose_system
from tiebreak.rules.labels import with_codes
from tiebreak.rules.rulebooks import EDITIONS, in_force
from tiebreak.rules.settings import Ranking


def with_list_in_force(event: Tournament, asked: Ranking) -> Tournament:
    """Our own guesses are left out, and so is a rulebook that the start date gives anyway."""
    event = _as_followed(event, asked) or with_codes(event)
    rules = choose_rules(event, asked.rules)[0]
    if asked.tiebreaks is not None:
        codes = [lookup(code).code for code in split_list(asked.tiebreaks)]
    elif event.tiebreaks or rules not in EDITIONS:
        system = choose_system(event, asked.system)[0]
        listed, notes = choose_list(event, rules, system, rules_asked=asked.rules is not None)
        guessed = any(note.code == "tiebreaks-guessed" for note in notes)
        codes = [] if guessed else list(map(_canonical, listed))
    else:
        codes = []
    by_date = event.start_date and in_force(event.start_date)
    named = bool(asked.rules or event.rules) and rules != by_date
    if named or by_date:
        codes = [code.removesuffix(f"@{rules.name}") for code in codes]
    labels = () if codes else event.tiebreak_labels
    return replace(
        event, tiebreaks=tuple(codes), tiebreak_labels=labels, rules=rules.name if named else None
    )


def _as_followed(event: Tournament, asked: Ranking) -> Tournament | None:
    """With the list and the rules that its printed values show, if a ranking would follow them."""
    followed = as_published(event, asked)
    if not (asked.infers and followed.following and followed.following.columns):
        return None
    plan = make_plan(followed, asked)
    codes = [column.tiebreak.code for column in map(computed, plan.order) if column]
    printed = [
        each.key
        for each in plan.order
        if source_of(each) not in ("play-off", "lots") and not computed(each)
    ]
    told = "The file cannot hold {columns}, taken as printed. Its standings may differ."
    lost = [Note("columns-not-written", told, True, columns=printed)] if printed else []
    return replace(
        event,
        tiebreaks=tuple(codes[codes[:1] == ["PTS"] :]),
        tiebreak_labels=(),
        rules=plan.rules.name,
        teams=plan.sheet.event.teams,
        notes=(*event.notes, *lost),
    )


def _canonical(code: str) -> str:
    """A code of the file that we do not know is passed on as it is."""
    try:
        return lookup(code).code
    except UsageError:
        return code
