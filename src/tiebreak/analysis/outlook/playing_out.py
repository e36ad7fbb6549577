"""Plays a Swiss to its end: the pairings once, and then many results of the last round."""

from collections.abc import Callable, Iterator
from copy import copy
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.outlook.findings import Odds, Outcome
from tiebreak.analysis.outlook.odds import WIDEST_GAP, Model, game_odds
from tiebreak.analysis.outlook.position import Position
from tiebreak.analysis.outlook.scenarios import Scenarios
from tiebreak.analysis.simulation.pairer import Pairer
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.sheet import Sheet, Variation
from tiebreak.model.endings import GAMES, BoardPoints
from tiebreak.model.messages import Remedy
from tiebreak.model.notes import Note
from tiebreak.model.results import Result

# From the first sides' rows, the second sides' and everybody's score so far: for each game, and
# each of so many scenarios, 0, 1 or 2 as the first side wins, draws or loses.
Script = Callable[[Ints, Ints, Ints, int], Ints]

_ODDS_BY_GAP = np.cumsum([game_odds(gap, 0) for gap in range(-WIDEST_GAP, WIDEST_GAP + 1)], axis=1)
_WON_UNPLAYED = (Result.FORFEIT_WIN, Result.PAIRING_BYE, Result.FULL_BYE)


class Round(NamedTuple):
    """One round that was paired here. `outcomes` is `[board, game, scenario]`."""

    sides: Ints  # [side, game], White first
    bye: int | None
    outcomes: Ints


class Path(NamedTuple):
    """One way to the last round, and several endings of it."""

    sheet: Sheet
    open_games: Ints  # the outcome of each part of the games that were already paired
    rounds: list[Round]


class PlayOut:
    """`sheet` has all the rounds, and `present[round, row]` is who is paired in those to come."""

    def __init__(self, position: Position, odds: Odds, unrated: int | None) -> None:
        now = position.plan.sheet
        self.position, self.paired, event = position, now.rounds, now.event
        self.sheet = sheet = Sheet(event, now.rounds + position.unpaired, now.system)
        self.open = Scenarios(sheet, position.fixtures)
        self._model = Model(self.open, odds, unrated)
        ratings = [each.rating or unrated for each in event.participants]
        self.rated: Mask = np.array([each is not None and odds == "ratings" for each in ratings])
        self._ratings = np.array([each or 0 for each in ratings])
        self.present = self._present()
        # The pairer wants the strongest first, which start numbers are and a file's rows are not.
        by_number = event.has_start_numbers
        self._rows = np.argsort(-self._ratings * (not by_number), kind="stable")
        self._seeds: Ints = np.argsort(self._rows)
        self._boards = event.teams.boards if event.teams else 1
        self._pay = {name: np.array(sheet.scale(name), np.int64) for name in ("MP", "board 1")}
        self._bye = self._bye_cells()
        self._pairer = Pairer(sheet.size)
        self._pairer.scores = sheet.extras[sheet.primary][self._rows, 0].tolist()
        self._settled = min((f.game.slots[0] for f in position.fixtures), default=self.paired)
        for slot in range(self._settled):
            self._enter(self._pairer, sheet, slot)

    def _present(self) -> Mask:
        """Not those who have left, were absent from the latest round, or have a bye entered."""
        sheet, paired = self.sheet, self.paired
        results, points = sheet.layers["result"][:, :, 0], sheet.layers["MP"][:, :, 0]
        present: Mask = (results[paired:] == int(Result.ZERO_BYE)) & (points[paired:] == 0)
        for row, each in enumerate(sheet.event.participants):
            gone = paired and results[paired - 1, row] == int(Result.ZERO_BYE)
            if (gone and (each.first_round or 0) <= paired) or each.number in self.position.leavers:
                present[:, row] = False
            present[max((each.last_round or sheet.rounds) - paired, 0) :, row] = False
            present[: max((each.first_round or 1) - 1 - paired, 0), row] = False
        return present

    def _bye_cells(self) -> dict[str, int]:
        """A team's bye pays in game points what the last one did, and else a draw on each board."""
        sheet = self.sheet
        points = sheet.units(sheet.event.scoring.points(Result.PAIRING_BYE))
        cells = dict.fromkeys(sheet.layers, sheet.scale("board 1").win)
        cells |= {"result": int(Result.PAIRING_BYE), "MP": points}
        if sheet.event.teams:
            earlier = sheet.layers["GP"][sheet.layers["result"] == int(Result.PAIRING_BYE)]
            cells["GP"] = int(earlier[-1]) if len(earlier) else sheet.scale("GP").draw
        return cells

    def _enter(self, pairer: Pairer, sheet: Sheet, slot: int) -> None:
        """Tell the pairer of one round."""
        seeds = self._seeds.tolist()
        points = sheet.layers[sheet.primary][slot, :, 0].tolist()
        results, colours = sheet.layers["result"][slot, :, 0], sheet.colours[slot, :, 0].tolist()
        games = (results <= int(Result.LOSS)).tolist()
        for row, other in enumerate(sheet.opponents[slot].tolist()):
            if other < 0 or not games[row]:
                pairer.unplayed(seeds[row], points[row], results[row] in _WON_UNPLAYED)
            # Where the file has no colours, they are taken to alternate.
            elif colours[row] > 0 or (not colours[row] and (row < other) == slot % 2):
                pairer.game(seeds[row], seeds[other], points[row], points[other])

    def path(self, random: np.random.Generator, endings: int, script: Script | None = None) -> Path:
        """The results go by the odds, unless a `script` chooses them."""
        sheet, pairer = copy(self.sheet), self._pairer.copy()
        sheet.layers = {name: layer.copy() for name, layer in sheet.layers.items()}
        sheet.opponents, sheet.colours = sheet.opponents.copy(), sheet.colours.copy()
        open_games = self._model.sample(random, 1)
        if script and self.position.fixtures:
            chosen = script(self.open.rows[0], self.open.rows[1], self.position.scores, 1)
            open_games = (chosen[self.open.owner] * self.open.last // 2).astype(self.open.dtype)
        if varied := self.open.varied(open_games).variation:
            _write(sheet, varied)
        for slot in range(self._settled, self.paired):
            self._enter(pairer, sheet, slot)
        rounds = []
        for slot, present in enumerate(self.present, self.paired):
            pairs, seed = pairer.pair(self._seeds[present].tolist())
            sides = self._rows[np.array(pairs, np.intp).reshape(-1, 2).T]
            count = endings if slot == sheet.rounds - 1 else 1
            if script:
                chosen = script(sides[0], sides[1], np.array(pairer.scores)[self._seeds], count)
                outcomes = np.repeat(chosen[None], self._boards, axis=0)
            else:
                outcomes = self._drawn(random, sides, count)
            rounds.append(Round(sides, None if seed is None else int(self._rows[seed]), outcomes))
            varied = self._play(sheet, slot, rounds[-1])
            if slot < sheet.rounds - 1:
                self._enter(pairer, sheet, slot)
        return Path(sheet.varied(varied), open_games[:, 0], rounds)

    def _drawn(self, random: np.random.Generator, sides: Ints, count: int) -> Ints:
        gaps = (self._ratings[sides[0]] - self._ratings[sides[1]]) * self.rated[sides].all(axis=0)
        steps = _ODDS_BY_GAP[gaps.clip(-WIDEST_GAP, WIDEST_GAP) + WIDEST_GAP]
        rolls = random.random((self._boards, sides.shape[1], count))
        outcomes: Ints = (rolls > steps[:, :1]).astype(np.int8) + (rolls > steps[:, 1:2])
        return outcomes

    def _play(self, sheet: Sheet, slot: int, round: Round) -> Variation:
        """Write the round's first scenario into the sheet, and give all of them."""
        rows, outcomes = round.sides.ravel(), round.outcomes
        both = np.concatenate([outcomes, 2 - outcomes], axis=1)
        results, layers = both[0], {}
        if sheet.event.teams:
            boards = self._pay["board 1"][both]
            layers = {f"board {board}": each for board, each in enumerate(boards, 1)}
            own = layers["GP"] = boards.sum(axis=0)
            results = (1 + np.sign(np.roll(own, len(own) // 2, axis=0) - own)).astype(np.int8)
        layers |= {"result": results, "MP": self._pay["MP"][results]}
        varied = Variation(np.full(len(rows), slot), rows, layers, games_only=True)
        _write(sheet, varied)
        sheet.opponents[slot, rows] = round.sides[::-1].ravel()
        sheet.colours[slot, round.sides[0]], sheet.colours[slot, round.sides[1]] = 1, -1
        for name, cell in self._bye.items() if round.bye is not None else ():
            sheet.layers[name][slot, round.bye] = cell
        return varied

    def notes(self, odds: Odds) -> Iterator[Note]:
        """What the chances take for granted."""
        who, playing = self.sheet.event.participants, self.present.any(axis=0)
        if names := [who[row].name for row in np.flatnonzero(~playing)]:
            sentence = "The chances take it that {names} {names:plays|play} no further round."
            yield Note("taken-as-withdrawn", sentence, names=names)
        if odds == "ratings" and (count := int((playing & ~self.rated).sum())):
            sentence = "For want of a rating, {count} of the field had equal odds in every game."
            remedy = Remedy("See {} and {}.", "ratings", "unrated")
            yield Note("odds-unrated", sentence, remedy=remedy, count=count)

    def witness(self, path: Path, ending: int) -> tuple[Outcome, ...]:
        """Every pairing and result of one scenario. A bye has 0 for `black`."""
        stakes, numbers = self.sheet.event.stakes, self.sheet.numbers
        found = []
        for index, fixture in enumerate(self.position.fixtures):
            chosen = path.open_games[self.open.parts_of(index)].tolist()
            found.append(Outcome(*fixture.pairing, stakes.written(fixture.ending(chosen))))
        paid = [Fraction(each, self.sheet.unit) for each in self._pay["board 1"].tolist()]
        for number, round in enumerate(path.rounds, self.paired + 1):
            outcomes = round.outcomes[:, :, ending if number == self.sheet.rounds else 0].T.tolist()
            for (white, black), own in zip(numbers[round.sides.T].tolist(), outcomes, strict=True):
                boards = BoardPoints(tuple((paid[each], paid[2 - each]) for each in own))
                result = stakes.written(boards if stakes.boards else GAMES[own[0]])
                found.append(Outcome(number, white, black, result))
            if round.bye is not None:
                found.append(Outcome(number, int(numbers[round.bye]), 0, "bye"))
        return tuple(found)


def _write(sheet: Sheet, varied: Variation) -> None:
    for name, layer in varied.layers.items():
        sheet.layers[name][varied.slots, varied.rows] = layer[:, :1]
