"""What only the organiser knows, entered into the event, so that every output has it."""

from dataclasses import replace
from numbers import Integral
from typing import Any

from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Setting
from tiebreak.model.tournament import Tournament, Unranked
from tiebreak.rules.settings import Ranking


def with_facts(event: Tournament, asked: Ranking) -> Tournament:
    """The event as its organiser ran it. A second call with the same facts changes nothing."""
    stated: dict[str, Any] = {n: v for n, v in event.stated_facts.items() if not getattr(asked, n)}
    asked = replace(asked, **stated) if stated else asked
    for name, enter in _STEPS.items():
        fact = name, getattr(asked, name)
        if fact[1] not in (None, ()) and fact not in event.entered:
            entered, recorded = (*event.entered, fact), event.as_recorded or event
            event = replace(enter(event, asked), entered=entered, as_recorded=recorded)
    if len(event.unranked) == len(event.participants):
        raise UsageError(Message("nobody-ranked", "Nobody is left to be ranked."))
    if event.teams and asked.rules:
        from tiebreak.rules.olympiad import with_olympiad_byes

        event = with_olympiad_byes(event, asked.rules)
    return event


def _length(event: Tournament, asked: Ranking) -> Tournament:
    rounds, least = asked.total_rounds, max(event.rounds, 1)
    if not isinstance(rounds, Integral) or rounds < least:
        sentence = (
            "{it} takes a whole number from {least} up, since so many rounds are in the file."
        )
        raise UsageError(
            Message("too-few-rounds", sentence, it=Setting("total_rounds"), least=least)
        )
    return replace(event, planned_rounds=int(rounds))


def _corrections(event: Tournament, asked: Ranking) -> Tournament:
    from tiebreak.model.changes import read_change
    from tiebreak.rules.what_if import what_if

    changes = [read_change(text, "correct") for text in asked.correct]
    return what_if(event, changes, asked.system, official=True)


def _penalties(event: Tournament, asked: Ranking) -> Tournament:
    from tiebreak.rules.facts.penalties import with_penalties

    return with_penalties(event, asked)


def _withdrawals(event: Tournament, asked: Ranking) -> Tournament:
    from tiebreak.rules.facts.leaving import withdrawn

    return withdrawn(event, _numbers(event, asked, "withdrawn"), asked.system)


def _exclusions(event: Tournament, asked: Ranking) -> Tournament:
    out = {each.number for each in event.unranked}
    more = (Unranked(n, "excluded") for n in _numbers(event, asked, "exclude") if n not in out)
    return replace(event, unranked=(*event.unranked, *more))


def _play_off(event: Tournament, asked: Ranking) -> Tournament:
    order = _numbers(event, asked, "play_off")
    if len(order) < 2:
        sentence = "A play-off has two sides or more. Repeat {it} for each, in finishing order."
        raise UsageError(Message("play-off-of-one", sentence, it=Setting("play_off")))
    if out := [event.participant(each.number).name for each in event.unranked if each[0] in order]:
        sentence = "{names} {names:has|have} no place to play off for."
        raise UsageError(Message("play-off-unranked", sentence, names=out))
    return replace(event, play_off=order)


def _numbers(event: Tournament, asked: Ranking, setting: str) -> tuple[int, ...]:
    """The start numbers of those that a setting names."""
    named = [event.participant(who) for who in getattr(asked, setting)]
    numbers = tuple(who.number for who in named)
    if twice := next((who for who in named if numbers.count(who.number) > 1), None):
        sentence = "{it} names {name} twice."
        raise UsageError(Message("named-twice", sentence, it=Setting(setting), name=twice.name))
    return numbers


# Whether somebody has played half their games depends on the length and the corrections.
_STEPS = {
    "total_rounds": _length,
    "correct": _corrections,
    "penalty": _penalties,
    "withdrawn": _withdrawals,
    "exclude": _exclusions,
    "play_off": _play_off,
}
