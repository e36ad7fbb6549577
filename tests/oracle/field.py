"""An event as the regulation speaks of it: one plain list of rounds for each participant.

The oracle shares only the model with the product. It is slow and literal on purpose.
"""

from dataclasses import dataclass, replace
from fractions import Fraction

from tiebreak import Colour, Result

GAMES = (Result.WIN, Result.DRAW, Result.LOSS)
FORFEITS = (Result.FORFEIT_WIN, Result.FORFEIT_DRAW, Result.FORFEIT_LOSS)
FREE_BYES = (Result.PAIRING_BYE, Result.FULL_BYE)
REQUESTED_BYES = (Result.HALF_BYE, Result.ZERO_BYE)


@dataclass(frozen=True)
class Round:
    number: int
    result: Result
    opponent: int | None
    black: bool
    points: dict  # by score; a player's are under "MP"
    boards: tuple

    @property
    def played(self):
        return self.result in GAMES

    @property
    def forfeit(self):
        return self.result in FORFEITS

    @property
    def pending(self):
        return self.result is Result.PLAYING

    @property
    def unplayed(self):
        """Art. 15.1."""
        return not (self.played or self.pending)

    @property
    def decided(self):
        """Paired, and with a result."""
        return self.opponent is not None and not self.pending

    @property
    def voluntary(self):
        """Art. 16.1.2."""
        return self.result in (*REQUESTED_BYES, Result.FORFEIT_LOSS)


class Field:
    """An event up to one round, under one rulebook, known here by its name alone."""

    def __init__(self, event, rules, round=None, unrated=None):
        self.event, self.rules, self.unrated = event, rules, unrated
        self.n = round or event.rounds
        self.round_robin = event.system == "round-robin"
        self.primary = event.teams.primary if event.teams else "MP"
        self.secondary = "GP" if self.primary == "MP" else "MP"
        self.who = {each.number: each for each in event.participants}
        self.rounds = {
            each.number: [self._round(each, r) for r in range(1, self.n + 1)]
            for each in event.participants
        }

    @staticmethod
    def _round(who, number):
        entry = who.entry(number)
        points = {"MP": entry.points, "GP": entry.game_points or Fraction(0)}
        black = entry.colour is Colour.BLACK
        return Round(number, entry.result, entry.opponent, black, points, entry.boards)

    def under(self, rules):
        return Field(self.event, rules, self.n, self.unrated)

    def pays(self, result, score):
        """What a result is worth; in game points, that result on every board."""
        if score == "GP":
            return self.event.teams.game_scoring.points(result) * self.event.teams.boards
        return self.event.scoring.points(result)

    def win(self, score):
        return self.pays(Result.WIN, score)

    def draw(self, score):
        return self.pays(Result.DRAW, score)

    def penalties(self, p, score, last, undated):
        return sum(
            each.points if score == "MP" else each.game_points
            for each in self.who[p].adjustments
            if (undated if each.round is None else each.round <= last)
        )

    def running(self, p, score, last):
        """The score as it stood after round `last`."""
        made = sum(r.points[score] for r in self.rounds[p][:last])
        return made + self.penalties(p, score, last, undated=False)

    def score(self, p, score=None):
        score = score or self.primary
        made = sum(r.points[score] for r in self.rounds[p])
        if self.who[p].score is not None and score == self.primary:
            really = sum(self._round(self.who[p], r.number).points[score] for r in self.rounds[p])
            return self.who[p].score + made - really  # they differ only in the fore version
        return Fraction(made + self.penalties(p, score, self.n, undated=True))

    def most_games(self):
        """How many games the schedule has given each participant so far."""
        if not self.round_robin:
            return self.n
        return max(sum(r.opponent is not None for r in rounds) for rounds in self.rounds.values())

    def rating(self, p):
        return self.who[p].rating or self.unrated

    def fore(self):
        """Art. 8.3: the same event with every paired game of the last round drawn."""
        field = self.under(self.rules)
        if self.n >= max(self.event.planned_rounds or 0, self.event.rounds):
            scores = ("MP", "GP") if self.event.teams else ("MP",)
            drawn = {score: self.draw(score) for score in scores}
            for rounds in field.rounds.values():
                if rounds[-1].opponent is not None:
                    rounds[-1] = replace(rounds[-1], result=Result.DRAW, points=drawn)
        return field
