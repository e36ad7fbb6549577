"""Reads a team event. No required record lists the matches, so they come from the games."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.team_byes import TeamRound
from tiebreak.formats.building.team_event import teams_from_players
from tiebreak.formats.source import Trust
from tiebreak.formats.trf import team_records
from tiebreak.formats.trf.header import cut_short, primary
from tiebreak.formats.trf.players import printed, published
from tiebreak.formats.trf.records import Records
from tiebreak.formats.trf.scoring import Award, match_scoring, read_awards, with_awards
from tiebreak.formats.trf.team_players import read_team_players
from tiebreak.formats.trf.team_records import Summary, Team, Unplayed
from tiebreak.formats.trf.team_totals import gaps, settled
from tiebreak.model.matches import match_entry
from tiebreak.model.messages import Message, Place
from tiebreak.model.notes import Affects, Note
from tiebreak.model.published import PublishedRow
from tiebreak.model.results import ZERO, Entry, Result, Scoring
from tiebreak.model.tournament import Tournament


def read_teams(records: Records, facts: dict[str, Any], trust: Trust | None) -> Tournament:
    """The teams' event, with the players' event inside it."""
    awards = read_awards(records)
    teams = team_records.read_team_lines(records)
    if short := cut_short(records, len(teams), teams=True):
        records.notes.append(Note.of(short, warning=True))
    summaries = team_records.summaries(records)
    unplayed = _unplayed(records, teams, summaries)
    players = read_team_players(records, facts, teams, trust)
    # The stated totals choose among the ways to fill in what the records leave open.
    penalties = [award for award in awards if award.kind is None]
    choices = [awards] if penalties == awards else [awards, penalties]
    first = None
    for applied, bye in product(choices, _possible_byes(records, teams)):
        event = _event(records, players, teams, summaries, unplayed, applied, bye)
        first = first or event
        if not gaps(event, teams):
            return annotated(event, _left_out([a for a in awards if a not in applied]))
        if trust == "results":
            break
    assert first is not None
    return settled(first, teams, trust)


def _left_out(awards: list[Award]) -> Iterator[Note]:
    if lines := [award.line.number for award in awards]:
        told = (
            "Record 299 on line {lines} was not applied, because the teams' stated totals are "
            "right only without it. To apply it, correct the totals."
        )
        yield Note("awards-ignored", told, warning=True, affects=Affects.TEAM_POINTS, lines=lines)


def _possible_byes(records: Records, teams: list[Team]) -> list[Result | None]:
    """What a bye may pay that no record states."""
    if records.lines("320"):
        return [None]
    has_totals = any(team.match_points or team.game_points for team in teams)
    return [None, Result.DRAW, Result.WIN] if has_totals else [Result.DRAW]


def _unplayed(
    records: Records, teams: list[Team], summaries: dict[TeamRound, Summary]
) -> list[Unplayed]:
    """Each team's stated byes and forfeits, one a round."""
    numbers = {team.number for team in teams}
    seen: dict[TeamRound, Unplayed] = {}
    for each in team_records.unplayed(records, len(teams)):
        key, when = (each.team, each.round), {"team": each.team, "round": each.round}
        earlier = seen.setdefault(key, each)
        if each.team not in numbers:
            told = "this is about team {team} in round {round}, who is not listed. Correct it."
            records.fault(each.line, "team-not-listed", told, **when)
        elif (earlier.result, earlier.opponent) == (each.result, each.opponent):
            continue
        elif key in summaries and summaries[key].bye in (earlier.result, each.result):
            seen[key] = each if each.result is summaries[key].bye else earlier
            records.note(
                "team-bye-twice",
                "Lines {first} and {second} disagree about team {team} in round {round}. Record "
                "802 says {result!r}, so that was used.",
                warning=True,
                affects=Affects.TEAM_POINTS,
                first=earlier.line.number,
                second=each.line.number,
                result=seen[key].result.words,
                **when,
            )
        else:
            told = "line {line} says otherwise of team {team} in round {round}. Remove one of them."
            records.fault(each.line, "team-round-twice", told, line=earlier.line.number, **when)
    return list(seen.values())


def _event(
    records: Records,
    players: Tournament,
    teams: list[Team],
    summaries: dict[TeamRound, Summary],
    unplayed: list[Unplayed],
    awards: list[Award],
    bye: Result | None,
) -> Tournament:
    scoring = match_scoring(records, awards, team_records.bye_pay(records)[0])
    declared = _from_summaries(summaries, players, teams, scoring)
    for each in unplayed:
        known = declared.get((each.team, each.round))
        games = each.game_points if each.game_points is not None or not known else known.game_points
        pay = scoring.points(each.result)
        entry = Entry(each.result, pay, each.opponent, each.colour, game_points=games)
        declared[each.team, each.round] = entry
    event = teams_from_players(
        replace(players, notes=()),
        [(team.number, team.name, team.players) for team in teams],
        scoring=scoring,
        boards=team_records.board_count(records),
        primary=primary(records),
        declared=declared,
        bye=bye,
        has_start_numbers=bool(records.lines("310")),
    )
    lines = {team.number: team.line.number for team in teams}
    field = [replace(team, line=lines[team.number]) for team in event.participants]
    field = with_awards(records, field, awards, teams=True)
    records.faults += _summaries_contradicted(records, summaries, event)
    records.check()
    assert event.teams
    assert event.teams.players
    by_player = annotated(event.teams.players, players.notes)
    by_games = event.teams.primary == "GP"
    totals = {t.number: printed(t.game_points if by_games else t.match_points) for t in teams}
    rows = [PublishedRow(team.name, team.number, team.rank, totals[team.number]) for team in teams]
    return replace(
        event,
        participants=tuple(field),
        teams=event.teams._replace(players=by_player),
        published=published(rows, records.source),
        notes=tuple(_notes(records, event)),
    )


def _summaries_contradicted(
    records: Records, summaries: dict[TeamRound, Summary], event: Tournament
) -> Iterator[Message]:
    """Only the opponents are compared: game points in 802 may hold penalties."""
    teams = {team.number: team for team in event.participants}
    for (team, round), said in summaries.items():
        met = teams[team].entry(round).opponent if team in teams else None
        if met and said.opponent != met:
            told = (
                "team {team} met team {met} in round {round}, but record 802 gives it "
                "{said:?team {said}|a bye}. Correct one of the two."
            )
            facts: dict[str, Any] = {
                "team": team,
                "met": met,
                "round": round,
                "said": said.opponent,
            }
            yield Message(
                "summary-contradicted", told, at=Place(records.source, said.line), **facts
            )


def _from_summaries(
    summaries: dict[TeamRound, Summary], players: Tournament, teams: list[Team], scoring: Scoring
) -> dict[TeamRound, Entry]:
    """The rounds that only record 802 gives. It is a summary, so the players' games come first."""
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
            scores = own.game_points, other.game_points
            entry = match_entry(scoring, own.opponent, *scores, own.colour)
            if own.forfeit or other.forfeit:
                won = own.game_points > other.game_points
                result = Result.FORFEIT_WIN if won else Result.FORFEIT_LOSS
                entry = entry._replace(result=result, points=scoring.points(result))
            elif own.game_points == other.game_points == ZERO:
                entry = entry._replace(result=Result.PLAYING, points=ZERO)
            entries[team, round] = entry
    return entries


def _notes(records: Records, event: Tournament) -> Iterator[Note]:
    if not records.lines("310", "362"):
        yield Note(
            "matches-inferred",
            "The matches were put together from the players' games, and scored 2 for a win and 1 "
            "for a draw. For another scale, add a record such as '362 TW 3.0   TD 1.0'.",
        )
    # Record 310 lists the players in board order, so with it that order is no assumption.
    stated = "board-order-from-lists" if records.lines("310") else ""
    yield from (note for note in event.notes if note.code != stated)
