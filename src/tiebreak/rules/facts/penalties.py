"""Penalties and bonuses, as typed or as records, put on the participants."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from numbers import Integral
from typing import Any

from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.messages import Message, Setting
from tiebreak.model.results import ZERO, exact
from tiebreak.model.tournament import Adjustment, Tournament
from tiebreak.rules.settings import Penalty, Ranking

_TYPED = re.compile(
    r"(?:(?P<round>\d{1,9}):)?(?P<player>[^=]+)=\s*(?P<points>-?[\d.,]*[\d½]|-?1/2)"
    r"(?:\s?(?P<score>[MG]P))?(?:[\s,:]+(?P<reason>.*))?",
    re.IGNORECASE,
)


class _OffRankingScore(Adjustment):
    """A team's that names no score. Which one ranks is settled later, by the list or a table."""


def with_penalties(event: Tournament, asked: Ranking) -> Tournament:
    """Each comes on top of those that the file has, and off a score that it states."""
    if asked.scores:
        sentence = "{scores} replaces the points. Take each penalty off there, and leave out {it}."
        scores, it = Setting("scores"), Setting("penalty")
        raise UsageError(Message("penalty-with-scores", sentence, scores=scores, it=it))
    field = {who.number: who for who in event.participants}
    for penalty in (each for given in asked.penalty for each in _read(given)):
        who = field[event.participant(penalty.player).number]
        change = _adjustment(event, penalty)
        ranks = change.game_points if event.stakes.primary == "GP" else change.points
        score = None if who.score is None else who.score + ranks
        field[who.number] = replace(who, adjustments=(*who.adjustments, change), score=score)
    return replace(event, participants=tuple(field.values()))


def with_penalties_off(event: Tournament, score: str, for_good: bool = False) -> Tournament:
    """Those that name no score, put on `score`. Unless `for_good`, they may be moved again."""

    def moved(each: Adjustment) -> Adjustment:
        if not isinstance(each, _OffRankingScore):
            return each
        kind = Adjustment if for_good else _OffRankingScore
        return _off(score, kind, each.points + each.game_points, each.round, each.reason)

    field = (replace(w, adjustments=tuple(map(moved, w.adjustments))) for w in event.participants)
    return replace(event, participants=tuple(field)) if has_open_penalties(event) else event


def has_open_penalties(event: Tournament) -> bool:
    """Whether a team has one that names no score."""
    return any(isinstance(a, _OffRankingScore) for w in event.participants for a in w.adjustments)


def _off(
    score: str, kind: type[Adjustment], points: Fraction, round: int | None, reason: str
) -> Adjustment:
    if score.upper() == "GP":
        return kind(ZERO, round, points, reason=reason)
    return kind(points, round, ZERO, reason=reason)


def _read(given: Any) -> list[Penalty]:
    """From `2:Teal=0.5 telephone`, a `Penalty`, its fields, or points by player."""
    try:
        if isinstance(given, str):
            if found := _TYPED.fullmatch(given.strip()):
                round, player, points, score, reason = found.groups("")
                points = points.replace("1/2", "0.5")
                return [
                    Penalty(player.strip(), points, int(round) if round else None, reason, score)
                ]
        elif not isinstance(given, Mapping):
            return [Penalty(*given)]
        elif "player" in given:
            return [Penalty(**given)]
        else:
            return [Penalty(*pair) for pair in given.items()]
    except TypeError:
        pass
    sentence = (
        "{given}: write PLAYER=POINTS, such as Teal=0.5 to take off half a point, or Teal=-1 to "
        "give one."
    )
    raise UsageError(Message("penalty-unreadable", sentence, given=Setting("penalty", given)))


def _adjustment(event: Tournament, penalty: Penalty) -> Adjustment:
    name, round = event.participant(penalty.player).name, penalty.round
    try:
        points = -exact(penalty.points)
    except InputError as error:
        raise UsageError(error.messages) from None
    if round is not None and not (isinstance(round, Integral) and 1 <= round <= event.rounds):
        sentence = "The penalty of {name} is for round {round}, but rounds 1 to {last} are paired."
        facts: dict[str, Any] = {"name": name, "round": round, "last": event.rounds}
        raise UsageError(Message("penalty-round", sentence, **facts))
    if penalty.score and not (event.teams and penalty.score.upper() in ("MP", "GP")):
        sentence = "The penalty of {name} is in {score}. Only a team's names a score: MP or GP."
        raise UsageError(Message("penalty-score", sentence, name=name, score=penalty.score))
    round = round if event.has_rounds else None
    kind = _OffRankingScore if event.teams and not penalty.score else Adjustment
    return _off(penalty.score or event.stakes.primary, kind, points, round, penalty.reason)
