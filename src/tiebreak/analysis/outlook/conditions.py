"""Puts a clause into words, and into the results that `with_result` takes."""

from tiebreak.analysis.outlook.clauses import Clause
from tiebreak.analysis.outlook.findings import OWN_RESULTS, Condition
from tiebreak.analysis.outlook.fixtures import Fixture
from tiebreak.analysis.outlook.race import Race
from tiebreak.model.messages import Phrase

_BEATS = "{own} {wins:?beats|does not beat} {other}"
_WINS_BOARD = "{own} {wins:?wins|does not win} board {board} against {other}"
_SCORES = "{own} scores {points}{more:? or more|} against {other}"


def condition(race: Race, clause: Clause) -> Condition:
    """One clause, for people."""
    scenarios, position, event = race.scenarios, race.position, race.position.event
    whole = clause.part - len(scenarios.parts)
    index = int(scenarios.owner[clause.part] if whole < 0 else scenarios.by_board[whole])
    fixture = scenarios.fixtures[index]
    board = scenarios.parts[clause.part].board if whole < 0 else None
    names = [event.participants[row].name for row in fixture.game.rows]
    if event.teams and whole < 0 and board is None:
        words = _of_a_match(fixture, clause, *names)
    else:
        words = _of_a_game(clause, board, *names)
    if (round := fixture.pairing.round) and len({f.pairing.round for f in position.fixtures}) > 1:
        sentence = "{result} in {has_rounds:?round|their game no.} {round}"
        words = Phrase(sentence, result=words, has_rounds=event.has_rounds, round=round)
    part = clause.part - int(scenarios.starts[index])
    results = tuple(
        event.stakes.written(fixture.part_ending(part, outcome))
        if whole < 0
        else OWN_RESULTS[outcome]
        for outcome in range(clause.first, clause.last + 1)
    )
    return Condition(fixture.pairing, board, results, words.words())


def _of_a_game(clause: Clause, board: int | None, white: str, black: str) -> Phrase:
    if clause.first == clause.last == 1:
        sentence = "{own} draws{board:? board {board}|} with {other}"
        return Phrase(sentence, own=white, other=black, board=board)
    # Every other clause turns on one side's win: that it comes, or that it does not.
    wins = clause.first == clause.last
    own, other = (white, black) if (clause.first == 0) == wins else (black, white)
    sentence = _WINS_BOARD if board else _BEATS
    return Phrase(sentence, own=own, other=other, board=board, wins=wins)


def _of_a_match(fixture: Fixture, clause: Clause, first: str, second: str) -> Phrase:
    last = len(fixture.parts[0].pay) - 1
    if clause.first > 0 and clause.last < last:
        least, most = (fixture.score(outcome)[0] for outcome in (clause.last, clause.first))
        sentence = "{own} scores {range:?from {least} to|exactly} {most} against {other}"
        return Phrase(sentence, own=first, other=second, least=least, most=most, range=least < most)
    # The outcomes fall in two: up to `edge` for the first side, and the rest for the second.
    for_first = clause.first == 0
    edge = clause.last if for_first else clause.first - 1
    (own, theirs), (own_next, theirs_next) = fixture.score(edge), fixture.score(edge + 1)
    if own > theirs and own_next <= theirs_next:
        return Phrase(_BEATS, own=first, other=second, wins=for_first)
    if own >= theirs and own_next < theirs_next:
        return Phrase(_BEATS, own=second, other=first, wins=not for_first)
    if for_first:
        return Phrase(_SCORES, own=first, other=second, points=own, more=edge > 0)
    return Phrase(_SCORES, own=second, other=first, points=theirs_next, more=edge + 1 < last)
