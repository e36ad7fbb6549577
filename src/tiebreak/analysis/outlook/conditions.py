"""Puts a clause into words, and into the results that `with_result` takes."""

from tiebreak.analysis.outlook.clauses import Clause
from tiebreak.analysis.outlook.findings import OWN_RESULTS, Condition
from tiebreak.analysis.outlook.fixtures import Fixture
from tiebreak.analysis.outlook.race import Race
from tiebreak.model.words import figure


def condition(race: Race, clause: Clause) -> Condition:
    """One clause, for people."""
    scenarios, event = race.scenarios, race.position.event
    whole = clause.part - len(scenarios.parts)
    index = int(scenarios.owner[clause.part] if whole < 0 else scenarios.by_board[whole])
    fixture = scenarios.fixtures[index]
    board = scenarios.parts[clause.part].board if whole < 0 else None
    names = [event.participants[row].name for row in fixture.rows]
    if event.teams and whole < 0 and board is None:
        words = _of_a_match(fixture, clause, *names)
    else:
        words = _of_a_game(clause, board, *names)
    where = ""
    if len({each.pairing.round for each in race.position.fixtures}) > 1 and fixture.pairing.round:
        where += f" in {'round' if event.has_rounds else 'their game no.'} {fixture.pairing.round}"
    part = clause.part - int(scenarios.starts[index])
    results = tuple(
        event.stakes.written(fixture.part_ending(part, outcome))
        if whole < 0
        else OWN_RESULTS[outcome]
        for outcome in range(clause.first, clause.last + 1)
    )
    return Condition(fixture.pairing, board, results, words + where)


def _of_a_game(clause: Clause, board: int | None, white: str, black: str) -> str:
    on = f" board {board}" * bool(board)
    if clause.first == clause.last == 1:
        return f"{white} draws{on} with {black}"
    # Every other clause turns on one side's win: that it comes, or that it does not.
    wins = clause.first == clause.last
    winner, loser = (white, black) if (clause.first == 0) == wins else (black, white)
    verb, whom = ("win", f"{on} against {loser}") if board else ("beat", f" {loser}")
    return f"{winner} {verb}s{whom}" if wins else f"{winner} does not {verb}{whom}"


def _of_a_match(fixture: Fixture, clause: Clause, first: str, second: str) -> str:
    last = len(fixture.parts[0].pay) - 1
    if clause.first > 0 and clause.last < last:
        score = f"{figure(fixture.score(clause.first)[0])} against {second}"
        return f"{first} scores exactly {score}"
    # The outcomes fall in two: up to `edge` for the first side, and the rest for the second.
    edge = clause.last if clause.first == 0 else clause.first - 1
    (own, theirs), (own_next, theirs_next) = fixture.score(edge), fixture.score(edge + 1)
    if own > theirs and own_next <= theirs_next:
        words = f"{first} beats {second}", f"{first} does not beat {second}"
    elif own >= theirs and own_next < theirs_next:
        words = f"{second} does not beat {first}", f"{second} beats {first}"
    else:
        more = " or more" * (edge > 0), " or more" * (edge + 1 < last)
        words = (
            f"{first} scores {figure(own)}{more[0]} against {second}",
            f"{second} scores {figure(theirs_next)}{more[1]} against {first}",
        )
    return words[clause.first > 0]
