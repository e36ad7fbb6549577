"""The players of a team event, whose games follow a change to the boards of a match."""

from collections.abc import Sequence
from contextlib import suppress

from tiebreak.model.changes import Change, Editor, Made, OnBoard
from tiebreak.model.endings import Stakes
from tiebreak.model.errors import UsageError
from tiebreak.model.names import find_by_name
from tiebreak.model.participant import Participant


class Lineups:
    """Who sat on which board, and their games as changed so far."""

    def __init__(self, players: Sequence[Participant], stakes: Stakes, rounds: int) -> None:
        self._players, self._editor = players, Editor(players, stakes, None, rounds)

    def board_of(
        self,
        teams: Sequence[Participant],
        round: int | None,
        first: int | str,
        second: int | str,
        result: object,
    ) -> Change | None:
        """A change that names two players who met, and not two teams, as one of their board."""
        if not (isinstance(first, str) and isinstance(second, str) and isinstance(result, str)):
            return None
        with suppress(UsageError):
            find_by_name(teams, first, True), find_by_name(teams, second, True)
            return None
        with suppress(UsageError):
            one, other = (find_by_name(self._players, name, False) for name in (first, second))
            met = [
                (at, entry.board)
                for at, entry in enumerate(one.entries, 1)
                if entry.opponent == other.number and entry.board and round in (None, at)
            ]
            if len(met) == 1 and one.club and other.club:
                return met[0][0], one.club, other.club, OnBoard(met[0][1], result)
        return None

    def follow(self, made: Made, teams: Sequence[Participant]) -> bool:
        """Change the games on the boards that changed. False if they are not all known."""
        if made.games is None or made.round is None:
            return False
        games = [(self._seated(teams, made.round, n), ending) for n, ending in made.games.items()]
        if not all(sides for sides, _ in games):
            return False
        for sides, ending in games:
            self._editor.set(made.round, sides, ending)
        return True

    def players(self) -> tuple[Participant, ...]:
        """Everybody, with the changes made."""
        return self._editor.participants()

    def _seated(self, teams: Sequence[Participant], round: int, board: int) -> list[Participant]:
        """The two who met there, or nobody."""
        sides = [
            who
            for team in teams
            for who in self._players
            if who.club == team.name and who.entry(round).board == board
        ]
        met = len(sides) == 2 and sides[0].entry(round).opponent == sides[1].number
        return sides if met else []
