"""Enters the list and the rulebook into an event, so that a file written from it ranks alike."""

from dataclasses import replace

from tiebreak.engine.registry import lookup
from tiebreak.model.errors import UsageError
from tiebreak.model.tournament import Tournament
from tiebreak.rules.codes import split_list
from tiebreak.rules.defaults import choose_list, choose_rules, choose_system
from tiebreak.rules.labels import with_codes
from tiebreak.rules.rulebooks import EDITIONS, in_force
from tiebreak.rules.settings import Ranking


def with_list_in_force(event: Tournament, asked: Ranking) -> Tournament:
    """Our own guesses are left out, and so is a rulebook that the start date gives anyway."""
    event = with_codes(event)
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


def _canonical(code: str) -> str:
    """A code of the file that we do not know is passed on as it is."""
    try:
        return lookup(code).code
    except UsageError:
        return code
