"""The players of a team event: their boards, and the forfeit wins that only their totals show."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tiebreak.formats.building.seating import seating
from tiebreak.formats.building.team_byes import TeamRound
from tiebreak.formats.building.totals import reconcile
from tiebreak.formats.source import Trust
from tiebreak.formats.trf import team_records
from tiebreak.formats.trf.players import PlayerLines, checked_event, in_round, revised
from tiebreak.formats.trf.records import Records
from tiebreak.formats.trf.scoring import game_scoring
from tiebreak.formats.trf.team_records import Team
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.participant import Participant, with_rounds
from tiebreak.model.results import ABSENT, Entry, Result, Scoring
from tiebreak.model.tournament import Tournament


def read_team_players(
    records: Records, facts: dict[str, Any], teams: list[Team], trust: Trust | None
) -> Tournament:
    """The event by player, or an error with every fault found so far."""
    scoring, pay = game_scoring(records, ())
    field = PlayerLines(records, pay)
    players = field.players
    if trust != "results" and not any(team.game_points for team in teams):
        players = _with_hidden_wins(records, field, teams, scoring)
    event = checked_event(records, field, _on_their_boards(records, players, teams), scoring, facts)
    if event is None:
        raise InputError([*records.faults, *_match_faults(players, teams, records.source)])
    # A player's stated total decides nothing for the teams, and is often not kept up.
    return reconcile(event, field.stated, trust or "results")


def _match_faults(players: list[Participant], teams: list[Team], source: str) -> Sequence[Message]:
    """The faults in the matches. One-sided games are left out, as they are reported already."""
    by_number = {who.number: who for who in players}

    def agreed(who: Participant, round: int, entry: Entry) -> Entry:
        other = by_number.get(entry.opponent or 0)
        mutual = other and other is not who and other.entry(round).opponent == who.number
        return entry if mutual else ABSENT

    rosters = [
        (team.number, team.name, [n for n in team.players if n in by_number]) for team in teams
    ]
    try:
        seating([revised(who, agreed) for who in by_number.values()], rosters, source)
    except InputError as error:
        return error.messages
    return ()


def _with_hidden_wins(
    records: Records, field: PlayerLines, teams: list[Team], scoring: Scoring
) -> list[Participant]:
    """Add the forfeit win of a player whose total is a win too high, if one match has room."""
    team_of = {player: team.number for team in teams for player in team.players}
    free = _free_boards(field.players, team_of, team_records.board_count(records))
    win = Entry(Result.FORFEIT_WIN, scoring.forfeit_win)
    players, found = [], []
    for who in field.players:
        gap = field.stated.get(who.number, 0) - sum(entry.points for entry in who.entries)
        one_win_short = gap == scoring.forfeit_win and who.number in team_of
        room = free.get(team_of[who.number], {}) if one_win_short else {}
        rounds = [n for n in room if room[n] and who.entry(n).result is Result.ZERO_BYE]
        if len(rounds) == 1:
            room[rounds[0]] -= 1
            found.append(in_round(who, rounds[0]))
        players.append(with_rounds(who, {rounds[0]: win}) if len(rounds) == 1 else who)
    if found:
        told = "The stated totals show a forfeit win on a board left empty, for {players}."
        remedy = Remedy("To leave it out, give {}.", Setting("trust", "results"))
        records.note("forfeits-inferred", told, warning=True, remedy=remedy, players=found)
    return players


def _free_boards(
    players: list[Participant], team_of: dict[int, int], boards: int | None
) -> dict[int, dict[int, int]]:
    """By team and round, the boards of its match on which neither side has a player."""
    paired, alone = Counter[TeamRound](), Counter[TeamRound]()
    opponents: dict[TeamRound, int] = {}
    for who in players:
        for round, entry in enumerate(who.entries, 1):
            key = (team_of.get(who.number, 0), round)
            if entry.opponent in team_of:
                paired[key] += 1
                opponents[key] = team_of[entry.opponent]
            elif entry.result is not Result.ZERO_BYE:
                alone[key] += 1
    used = {
        key: paired[key] + alone[key] + alone[other, key[1]] for key, other in opponents.items()
    }
    boards = boards or max(used.values(), default=0)
    free: dict[int, dict[int, int]] = {}
    for (team, round), count in used.items():
        if count < boards:
            free.setdefault(team, {})[round] = boards - count
    return free


def _on_their_boards(
    records: Records, players: list[Participant], teams: list[Team]
) -> list[Participant]:
    rosters = {team.number: set(team.players) for team in teams}
    boards: dict[int, dict[int, int]] = {}
    for line, round, team, lineup in team_records.lineups(records):
        for board, player in enumerate(lineup, 1):
            if player in rosters.get(team, ()):
                boards.setdefault(player, {})[round] = board
            elif player:
                told = (
                    "player {player} is on board {board} in round {round}, but is not in team "
                    "{team}. Correct the line-up."
                )
                seat = {"board": board, "round": round, "team": team}
                records.fault(line, "not-in-team", told, player=player, **seat)

    def seated(who: Participant, round: int, entry: Entry) -> Entry:
        absent = entry.result is Result.ZERO_BYE
        return entry if absent else entry._replace(board=boards[who.number].get(round))

    return [revised(who, seated) if who.number in boards else who for who in players]
