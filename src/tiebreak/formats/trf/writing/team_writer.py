"""The records of a team event. The matches themselves are in the players' lines."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from tiebreak.formats.building.team_byes import TeamRound
from tiebreak.formats.trf.team_totals import team_totals
from tiebreak.formats.trf.writing.fields import amount, no_room, one_line, total, with_numbers
from tiebreak.formats.trf.writing.players import forfeit_colour, stated_ranks
from tiebreak.formats.trf.writing.scoring import Awards, departures
from tiebreak.model.notes import Note
from tiebreak.model.results import ZERO, Colour, Entry, Result, Scoring
from tiebreak.model.tournament import Participant, TeamPlay, Tournament

_MOST_TEAMS = 999
_BYES = {Result.FULL_BYE: "F", Result.HALF_BYE: "H", Result.ZERO_BYE: "Z"}
_SIGNS = {Result.FORFEIT_WIN: "+", Result.FORFEIT_LOSS: "-"}


def without_bystanders(event: Tournament) -> tuple[Tournament, tuple[Note, ...]]:
    """Leave out players with no team and no results. FIDE's checker refuses a file with any."""
    if not (event.teams and event.teams.players):
        return event, ()
    players = event.teams.players
    idle = {
        who.number: who.name
        for who in players.participants
        if who.club is None and all(entry.result is Result.ZERO_BYE for entry in who.entries)
    }
    if not 0 < len(idle) < len(players.participants):
        return event, ()
    kept = tuple(who for who in players.participants if who.number not in idle)
    rest = replace(players, participants=kept)
    told = "Players with no team and no games were left out: {names}."
    note = Note("left-out", told, names=list(idle.values()))
    return replace(event, teams=event.teams._replace(players=rest)), (note,)


class TeamLines:
    """A team event whose players are known."""

    def __init__(self, event: Tournament, play: TeamPlay, players: Tournament) -> None:
        self.event, self.play, self.players = event, play, players
        members: dict[str | None, list[Participant]] = {}
        for who in players.participants:
            members.setdefault(who.club, []).append(who)
        for name, count in Counter(team.name for team in event.participants).items():
            if count > 1:
                told = "TRF cannot hold {count} teams called {name}, so nothing was written."
                raise no_room("teams-share-a-name", told, count=count, name=name)
        self.members = {team.number: members.get(team.name, []) for team in event.participants}
        self.lineups: dict[TeamRound, dict[int, int]] = {}  # the player on each board
        for team, field in self.members.items():
            for who in field:
                for round, entry in enumerate(who.entries, 1):
                    if entry.board:
                        self.lineups.setdefault((team, round), {})[entry.board] = who.number
        self.rosters = {team.number: self._roster(team) for team in event.participants}

    def _roster(self, team: Participant) -> list[int]:
        """The players in an order that every line-up keeps to, or else by their mean board."""

        def mean_board(who: Participant) -> float:
            boards = [entry.board for entry in who.entries if entry.board]
            return sum(boards) / len(boards) if boards else self.play.boards + 1

        roughly = [who.number for who in sorted(self.members[team.number], key=mean_board)]
        order = TopologicalSorter[int](dict.fromkeys(roughly, ()))
        seen = set()
        for round in range(1, len(team.entries) + 1):
            seated = [who for _, who in sorted(self.lineups.get((team.number, round), {}).items())]
            seen.update(seated)
            for above, below in pairwise(seated):
                order.add(below, above)
        try:
            return sorted(order.static_order(), key=lambda number: number not in seen)
        except CycleError:
            return roughly

    def old_lines(self) -> Iterator[str]:
        """Record 013, which is all that TRF16 has."""
        for team in self.event.participants:
            yield f"013 {one_line(team.name, 31):31}{self._listed(team)}"

    def lines(self) -> Iterator[str]:
        """Records 310, 240, 300, 320, 330 and 299."""
        ranks = stated_ranks(self.event, _MOST_TEAMS)
        for team in self.event.participants:
            if not 0 < team.number <= _MOST_TEAMS:
                told = "TRF cannot hold team number {number}, past {limit}. Nothing was written."
                raise no_room("team-number-too-high", told, number=team.number, limit=_MOST_TEAMS)
            match, game = (total(points, 6) for points in team_totals(team))
            yield (
                f"310 {team.number:3} {one_line(team.name, 32):32} {'':5} {team.rating or '':>6} "
                f"{match} {game} {ranks.get(team.number, ''):>3} {self._listed(team)}"
            )
        yield from self._requested_byes()
        yield from self._lineups()
        yield from self._pairing_byes()
        yield from self._forfeits()
        yield from self._awards().lines()

    def colour_line(self) -> str:
        """Record 352: the colours of the team that has White on the first board."""
        with_first = Counter[int]()
        for team, round, match in self._rounds():
            for board, number in self.lineups.get((team.number, round), {}).items():
                colour = self.players.participant(number).entry(round).colour
                if colour and match.colour:
                    with_first[board] += 1 if colour is match.colour else -1
        boards = range(1, self.play.boards + 1)
        return "352 " + "".join("BW"[(with_first[n] or n % 2) > 0] for n in boards)

    def _listed(self, team: Participant) -> str:
        return "".join(f" {number:4}" for number in self.rosters[team.number])

    def _rounds(self) -> Iterator[tuple[Participant, int, Entry]]:
        for round in range(1, max(len(team.entries) for team in self.event.participants) + 1):
            yield from ((team, round, team.entry(round)) for team in self.event.participants)

    def _requested_byes(self) -> Iterator[str]:
        byes: dict[str, list[int]] = {}
        for team, round, entry in self._rounds():
            coming = round > self.event.rounds
            if entry.result in _BYES and not (coming and entry.result is Result.ZERO_BYE):
                byes.setdefault(f"240 {_BYES[entry.result]} {round:3}", []).append(team.number)
        for start, teams in byes.items():
            yield from with_numbers(start, teams)

    def _lineups(self) -> Iterator[str]:
        for team, round, entry in self._rounds():
            seated = self.lineups.get((team.number, round), {})
            lineup = [seated.get(board, 0) for board in range(1, self.play.boards + 1)]
            usual = self.rosters[team.number][: self.play.boards]
            if entry.opponent and seated and lineup != usual:
                players = "".join(f" {number or '0000':>4}" for number in lineup)
                yield f"300 {round:3} {team.number:3} {entry.opponent:3}{players}"

    def _bye_game_points(self) -> Fraction:
        byes = (e for _, _, e in self._rounds() if e.result is Result.PAIRING_BYE)
        usual = self.play.boards * self.play.game_scoring.pairing_bye
        return next((entry.game_points or ZERO for entry in byes), usual)

    def _pairing_byes(self) -> Iterator[str]:
        """Always written, since without it a reader has to guess who had a bye."""
        byes: dict[int, list[int]] = {}
        for team, round, entry in self._rounds():
            if entry.result is Result.PAIRING_BYE:
                byes.setdefault(round, []).append(team.number)
        pay = f"320 {amount(self.event.scoring.pairing_bye)} {amount(self._bye_game_points())}"
        for nth in range(max(map(len, byes.values()), default=1)):
            rounds = (byes.get(round, [])[nth:] for round in range(1, max(byes, default=0) + 1))
            yield pay + "".join(f" {teams[0] if teams else 0:03}" for teams in rounds)

    def _forfeits(self) -> Iterator[str]:
        for team, round, entry in self._rounds():
            if entry.result not in _SIGNS:
                continue
            if entry.opponent is None:
                yield f"330 {_SIGNS[entry.result]}- {round:3} {team.number:3} 000"
                continue
            reply = self.event.participant(entry.opponent).entry(round)
            first = forfeit_colour(team.number, entry, reply) is Colour.WHITE
            if reply.result in _SIGNS and first:
                signs = _SIGNS[entry.result] + _SIGNS[reply.result]
                yield f"330 {signs} {round:3} {team.number:3} {entry.opponent:3}"

    def _awards(self) -> Awards:
        awards, scoring = Awards(), self.event.scoring
        implied = Scoring(scoring.win, scoring.draw, scoring.loss, pairing_bye=scoring.pairing_bye)
        for kind, points in departures(scoring, implied):
            awards.add(kind, points, None)
        bye = self._bye_game_points()
        for team, round, entry in self._rounds():
            games = entry.game_points or ZERO
            usual = bye if entry.result is Result.PAIRING_BYE else self._implied(team, round, entry)
            if (entry.points, games) != (scoring.points(entry.result), usual):
                awards.add(entry.result, entry.points, games, round, team.number)
        for team in self.event.participants:
            for each in team.adjustments:
                awards.add(None, each.points, each.game_points, each.round, team.number)
        return awards

    def _implied(self, team: Participant, round: int, entry: Entry) -> Fraction | None:
        """The game points that readers give without a 299 record, if they agree."""
        if entry.boards:
            return sum((points or ZERO for points in entry.boards), ZERO)
        earned = sum((who.entry(round).points for who in self.members[team.number]), ZERO)
        if entry.result is Result.FORFEIT_WIN and not earned:
            return None  # FIDE's checker pays record 330 only through the players' lines
        return earned or self.play.boards * self.play.game_scoring.points(entry.result)
