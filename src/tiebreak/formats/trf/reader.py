"""Reads TRF06, TRF16, TRFx and TRF26."""

from dataclasses import replace
from typing import Any

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.totals import reconcile, total_problems
from tiebreak.formats.source import Source, Trust
from tiebreak.formats.trf.byes import with_requested_byes
from tiebreak.formats.trf.header import announced, details
from tiebreak.formats.trf.organiser import read_stated_facts
from tiebreak.formats.trf.players import PlayerLines, checked_event
from tiebreak.formats.trf.records import Records
from tiebreak.formats.trf.scoring import game_scoring, read_awards, with_awards
from tiebreak.model.errors import InputError
from tiebreak.model.tournament import Tournament


def read_trf(source: Source) -> Tournament:
    """The event in a TRF, or an error with every fault in it."""
    records = Records(source)
    if not records.lines("001"):
        told = "there are no players' lines, which begin with 001. Check that it is a whole TRF."
        raise source.refusal("no-player-lines", told)
    facts = details(records)
    if records.lines("310", "013"):
        event = _event_with_teams(records, facts, source.trust)
    else:
        event = _individual_event(records, facts, source.trust)
        if announced(records, "082") or "team" in records.value("192", "092").lower():
            told = (
                "The file speaks of teams but lists none (records 013 or 310), so its players "
                "were read as individuals. Check that it is not cut short."
            )
            records.note("teams-missing", told, warning=True)
    stated = read_stated_facts(records)
    return annotated(replace(event, stated_facts=stated) if stated else event, records.notes)


def _event_with_teams(records: Records, facts: dict[str, Any], trust: Trust | None) -> Tournament:
    from tiebreak.formats.trf.clubs import clubs_of_individuals, with_clubs
    from tiebreak.formats.trf.team_reader import read_teams

    if clubs := clubs_of_individuals(records):
        return with_clubs(_individual_event(records, facts, trust), clubs)
    return read_teams(records, facts, trust)


def _individual_event(records: Records, facts: dict[str, Any], trust: Trust | None) -> Tournament:
    awards = read_awards(records)
    scoring, pay = game_scoring(records, awards)
    field = PlayerLines(records, pay)
    players = with_requested_byes(records, field, pay)
    players = with_awards(records, players, awards, teams=False)
    blanks = field.blanks(max((len(who.entries) for who in players), default=0))
    event = checked_event(records, field, players, scoring, facts)
    if event is None:
        if trust is None:
            whole = [who for who in players if who.number not in field.unread]
            records.faults += total_problems(whole, scoring, field.stated, blanks, records.source)
        raise InputError(records.faults)
    if byes := field.old_style_byes():
        told = (
            "A point with no opponent was read as the pairing bye: {byes}. Write U or F to say "
            "which bye."
        )
        records.note("bye-kind-guessed", told, byes=byes)
    return reconcile(event, field.stated, trust, blanks)
