"""Reads a team event. No required record lists the matches, so they come from the games."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.team_byes import TeamRound
from tiebreak.formats.building.team_event import teams_from_players
from tiebreak.formats.source import Trust
from tiebreak.formats.trf import team_records
from tiebreak.formats.trf.header import announced
from tiebreak.formats.trf.players import printed, published
from tiebreak.formats.trf.records import Records
from tiebreak.formats.trf.scoring import (
    Award,
    match_scoring,
    read_awards,
    with_awards,
)
from tiebreak.formats.trf.team_players import read_team_players
from tiebreak.formats.trf.team_records import Summary, Team, Unplayed
from tiebreak.formats.trf.team_totals import gaps, settled
from tiebreak.model.matches import match_entry
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedRow
from tiebreak.model.results import ZERO, Entry, Result, Scoring
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import listed


class _Reading(NamedTuple):
    """One way to fill in what the records leave open. The stated totals choose among them."""

    awards: list[Award]
    bye: Result | None  # what a bye that no record states pays


def read_teams(records: Records, facts: dict[str, Any], trust: Trust | None) -> Tournament:
    """The teams' event, with the players' event inside it."""
    awards = read_awards(records)
    teams = team_records.read_team_lines(records)
    if (expected := announced(records, "082")) > len(teams):
        told = f"Record 082 announces {expected} teams, but {len(teams)} are listed."
        advice = "Check that the file is not cut short."
        records.notes.append(Note("teams-missing", f"{told} {advice}", warning=True))
    summaries = team_records.summaries(records)
    unplayed = _unplayed(records, teams, summaries)
    players = read_team_players(records, facts, teams, trust)
    first = None
    for reading in _readings(records, teams, awards):
        event = _event(records, players, teams, summaries, unplayed, reading)
        first = first or event
        if not gaps(event, teams):
            if left_out := [award.line.number for award in awards if award not in reading.awards]:
                told = (
                    f"Record 299 on line {listed(left_out)} was not applied, because the teams' "
                    "stated totals are right only without it. To apply it, correct the totals."
                )
                return annotated(event, [Note("awards-ignored", told, warning=True)])
            return event
        if trust == "results":
            break
    assert first is not None
    return settled(first, teams, trust)


def _readings(records: Records, teams: list[Team], awards: list[Award]) -> Iterator[_Reading]:
    byes: list[Result | None] = [Result.DRAW]
    if records.lines("320"):
        byes = [None]
    elif any(team.match_points or team.game_points for team in teams):
        byes = [None, Result.DRAW, Result.WIN]
    yield from (_Reading(awards, bye) for bye in byes)
    penalties = [award for award in awards if award.kind is None]
    if len(penalties) < len(awards):
        yield from (_Reading(penalties, bye) for bye in byes)


def _unplayed(
    records: Records, teams: list[Team], summaries: dict[TeamRound, Summary]
) -> list[Unplayed]:
    """Each team's stated byes and forfeits, one a round."""
    numbers = {team.number for team in teams}
    seen: dict[TeamRound, Unplayed] = {}
    for each in team_records.unplayed(records, len(teams)):
        key, when = (each.team, each.round), f"team {each.team} in round {each.round}"
        earlier = seen.setdefault(key, each)
        if each.team not in numbers:
            records.fault(each.line, f"this is about {when}, who is not listed. Correct it.")
        elif (earlier.result, earlier.opponent) == (each.result, each.opponent):
            continue
        elif key in summaries and summaries[key].bye in (earlier.result, each.result):
            seen[key] = each if each.result is summaries[key].bye else earlier
            told = (
                f"Lines {earlier.line.number} and {each.line.number} disagree about {when}. "
                f"Record 802 says {seen[key].result.words!r}, so that was used."
            )
            records.notes.append(Note("team-bye-twice", told, warning=True))
        else:
            also = f"line {earlier.line.number} says otherwise of {when}"
            records.fault(each.line, f"{also}. Remove one of the two.")
    return list(seen.values())


def _event(
    records: Records,
    players: Tournament,
    teams: list[Team],
    summaries: dict[TeamRound, Summary],
    unplayed: list[Unplayed],
    reading: _Reading,
) -> Tournament:
    scoring = match_scoring(records, reading.awards, team_records.bye_pay(records)[0])
    declared = _from_summaries(summaries, players, teams, scoring)
    for each in unplayed:
        known = declared.get((each.team, each.round))
        games = each.game_points if each.game_points is not None or not known else known.game_points
        pay = scoring.points(each.result)
        entry = Entry(each.result, pay, each.opponent, each.colour, game_points=games)
        declared[each.team, each.round] = entry
    order = re.findall(r"_([MG]P)", records.value("192").upper())
    event = teams_from_players(
        replace(players, notes=()),
        [(team.number, team.name, team.players) for team in teams],
        scoring=scoring,
        boards=team_records.board_count(records),
        primary="GP" if order[:1] == ["GP"] else "MP",
        declared=declared,
        bye=reading.bye,
        has_start_numbers=bool(records.lines("310")),
    )
    lines = {team.number: team.line.number for team in teams}
    field = [replace(team, line=lines[team.number]) for team in event.participants]
    field = with_awards(records, field, reading.awards, teams=True)
    records.check()
    assert event.teams
    assert event.teams.players
    by_player = annotated(event.teams.players, players.notes)
    rows = [
        PublishedRow(
            team.name,
            team.number,
            team.rank,
            printed(team.game_points if event.teams.primary == "GP" else team.match_points),
        )
        for team in teams
    ]
    return replace(
        event,
        participants=tuple(field),
        teams=event.teams._replace(players=by_player),
        published=published(rows, records.source),
        notes=(*_assumptions(records), *_notes_that_apply(records, event)),
    )


def _from_summaries(
    summaries: dict[TeamRound, Summary], players: Tournament, teams: list[Team], scoring: Scoring
) -> dict[TeamRound, Entry]:
    """802 is for reading only, so it supplies no more than the rounds that have no games."""
    by_number = {who.number: who for who in players.participants}
    rosters = {t.number: [by_number[n] for n in t.players if n in by_number] for t in teams}
    entries = {}
    for (team, round), own in summaries.items():
        if team not in rosters or any(who.entry(round).opponent for who in rosters[team]):
            continue
        other = summaries.get((own.opponent or 0, round))
        if own.bye is not None:
            pay = scoring.points(own.bye)
            entries[team, round] = Entry(own.bye, pay, game_points=own.game_points)
        elif own.opponent and other and other.opponent == team:
            entry = match_entry(
                scoring, own.opponent, own.game_points, other.game_points, own.colour
            )
            if own.forfeit or other.forfeit:
                won = own.game_points > other.game_points
                result = Result.FORFEIT_WIN if won else Result.FORFEIT_LOSS
                entry = entry._replace(result=result, points=scoring.points(result))
            elif own.game_points == other.game_points == ZERO:
                entry = entry._replace(result=Result.PLAYING, points=ZERO)
            entries[team, round] = entry
    return entries


def _assumptions(records: Records) -> list[Note]:
    if records.lines("310", "362"):
        return []
    told = (
        "The matches were put together from the players' games, and scored 2 for a win and 1 for "
        "a draw. For another scale, add a record such as '362 TW 3.0   TD 1.0'."
    )
    return [Note("matches-inferred", told)]


def _notes_that_apply(records: Records, event: Tournament) -> list[Note]:
    """With 310 the order of the list is the stated one, and no assumption of ours."""
    stated = "board-order-from-lists" if records.lines("310") else ""
    return [note for note in event.notes if note.code != stated]
