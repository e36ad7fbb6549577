"""Where the checker departs from the regulation, each as a change to the tests' oracle.

A difference is excused only if the oracle, so changed, gives the checker's every value and rank.
docs/rulebooks.md argues each from its article.
"""

from collections.abc import Callable
from contextlib import ExitStack
from fractions import Fraction
from typing import Any, NamedTuple
from unittest.mock import patch

from tests.oracle import encounter, opponents, ranking, ratings

ENCOUNTERS = "DE EDE EDEBT EDEBB EDET EDEB"


class Departure(NamedTuple):
    """`change` stands in for a function of the oracle, and is given that function first."""

    name: str
    criteria: str
    module: Any
    function: str
    change: Callable[..., Any]

    def enter(self, stack: ExitStack) -> None:
        """Change the oracle until `stack` closes."""
        rule = getattr(self.module, self.function)
        stack.enter_context(
            patch.object(self.module, self.function, lambda *a, **k: self.change(rule, *a, **k))
        )


def _rounded(rule, field, p, code):
    value = rule(field, p, code)
    if value is None or code.name not in ("AOB", "SSSC"):
        return value
    scale = 1000 if code.name == "AOB" and field.n > 8 else 100
    return Fraction(ratings.half_up(value * scale), scale)


def _no_forfeit_is_rated(_, field, p):
    return [r for r in field.rounds[p] if r.played]


def _koya_games(rule, field, p, score, limit=0, percent=50):
    """It guesses the games from the number of rounds, and takes one off for an absentee."""
    games = field.n
    if field.round_robin:
        cycles, rest = divmod(field.n, len(field.who))
        games -= 0 if rest else cycles
        games -= any(not any(r.played for r in rounds) for rounds in field.rounds.values())
    return rule(field, p, score, limit, Fraction(percent * games, field.most_games()))


def _rest_rounds_in_divisor(_, field):
    return field.win(field.primary) * field.n // field.win(field.secondary)


def _all_have_met(rule, field, group, score, forfeits=False):
    if not field.round_robin or len(group) == 1:
        return rule(field, group, score, forfeits)

    def total(p):
        met = (encounter.meetings(field, p, q, forfeits) for q in group)
        return sum(opponents.mean(r.points[score] for r in rounds) or 0 for rounds in met)

    parts = encounter.by_key(group, total)
    if len(parts) == 1:
        return parts
    return [piece for part in parts for piece in encounter.direct(field, part, score, forfeits)]


def _board_count_always(rule, field, group, step):
    if step != "BC":
        return rule(field, group, step)
    totals = {p: encounter.board_totals(field, field.rounds[p]) for p in group}
    return encounter.by_key(group, lambda p: -encounter.board_count(totals[p]))


def _fore_leaks(rule, *args):
    """Once it has redrawn a last-round forfeit, the byes before it are never draws again."""
    value, worth, redrawn = ranking.value, opponents.worth, []

    def noting(field, p, code):
        if (code.name == "FB" or code.fore) and not redrawn:
            redrawn.append(field.fore())
        return value(field, p, code)

    def leaked(field, p, score):
        basis = redrawn[0] if redrawn else field
        return field.score(p, score) + worth(basis, p, score) - basis.score(p, score)

    with patch.object(ranking, "value", noting), patch.object(opponents, "worth", leaked):
        return rule(*args)


def _fore_on_game_points(rule, field, p, score):
    """In game points, a redrawn forfeit loss still makes draws of the byes before it."""
    real = field if score == "MP" else field.under(field.rules)
    return field.score(p, score) + rule(real, p, score) - real.score(p, score)


DEPARTURES = (
    Departure("fore-leak", "FB AOB SSSC", ranking, "standings", _fore_leaks),
    Departure("rounds", "AOB SSSC", ranking, "value", _rounded),
    Departure(
        "rated-forfeits", "ARO TPR PTP APRO APPO", ratings, "rated_games", _no_forfeit_is_rated
    ),
    Departure("fore-game-points", "FB AOB SSSC", opponents, "worth", _fore_on_game_points),
    Departure("koya-line", "KS", opponents, "koya", _koya_games),
    Departure("sssc-divisor", "SSSC", ranking, "own_divisor", _rest_rounds_in_divisor),
    Departure("missing-games", ENCOUNTERS, encounter, "direct", _all_have_met),
    Departure("board-count", "BC", encounter, "by_boards", _board_count_always),
)
