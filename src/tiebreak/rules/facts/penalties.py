"""Penalties and bonuses, as typed or as records, put on the participants."""

import re
from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.messages import Message, Setting
from tiebreak.model.results import ZERO, exact
from tiebreak.model.tournament import Adjustment, Tournament
from tiebreak.rules.codes import score_listed_first
from tiebreak.rules.settings import Penalty, Ranking

_TYPED = re.compile(
    r"(?:(?P<round>\d{1,9}):)?(?P<player>[^=]+)=\s*(?P<points>-?[\d.,]*[\d½]|-?1/2)"
    r"(?:\s?(?P<score>[MG]P))?(?:[\s,:]+(?P<reason>.*))?",
    re.IGNORECASE,
)


def with_penalties(event: Tournament, asked: Ranking) -> Tournament:
    """Each comes on top of those that the file has, and off a score that it states."""
    if asked.scores:
        sentence = "{scores} replaces the points. Take each penalty off there, and leave out {it}."
        scores, it = Setting("scores"), Setting("penalty")
        raise UsageError(Message("penalty-with-scores", sentence, scores=scores, it=it))
    field = {who.number: who for who in event.participants}
    primary = _ranking_score(event, asked)
    for penalty in (each for given in asked.penalty for each in _read(given)):
        who = field[event.participant(penalty.player).number]
        change = _adjustment(event, penalty, primary)
        ranks = change.game_points if event.stakes.primary == "GP" else change.points
        score = None if who.score is None else who.score + ranks
        field[who.number] = replace(who, adjustments=(*who.adjustments, change), score=score)
    return replace(event, participants=tuple(field.values()))


def _ranking_score(event: Tournament, asked: Ranking) -> str:
    """For teams. A list that opens with match or game points makes that the score that ranks."""
    listed = score_listed_first(event.tiebreaks if asked.tiebreaks is None else asked.tiebreaks)
    return asked.primary or listed or event.stakes.primary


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


def _adjustment(event: Tournament, penalty: Penalty, primary: str) -> Adjustment:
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
    if event.teams and (penalty.score or primary).upper() == "GP":
        return Adjustment(ZERO, round, points, reason=penalty.reason)
    return Adjustment(points, round, ZERO, reason=penalty.reason)
