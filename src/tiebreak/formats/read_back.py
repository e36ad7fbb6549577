"""Checks what was just written: every round must read back as it was. Other losses get notes."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from tiebreak.model.errors import InputError, TiebreakError, UsageError
from tiebreak.model.messages import Message, Phrase, Place, Remedy, Setting
from tiebreak.model.names import name_key
from tiebreak.model.notes import Note
from tiebreak.model.results import ZERO, Result
from tiebreak.model.tournament import Participant, Tournament

# TRF writes a forfeit against nobody with the signs that old files use for byes.
_AS_BYES = {Result.FORFEIT_WIN: Result.PAIRING_BYE, Result.FORFEIT_LOSS: Result.ZERO_BYE}
_TRY_TRF26 = Remedy("Try {}.", Setting("format", "trf26"))


class _Round(NamedTuple):
    """What must be the same in each round after reading back."""

    result: Result
    opponent: int
    points: Fraction
    game_points: Fraction


def _edition(target: str) -> str | None:
    return None if target == "csv" else target.upper()


def not_written(
    event: Tournament, target: str, moving: Mapping[str, object], harmless: Mapping[str, object]
) -> Iterator[Note]:
    """A warning for what is lost and could move a place, and a plain note for the rest."""
    edition = _edition(target)
    if lost := [Phrase(what, rules=event.rules) for what, is_lost in moving.items() if is_lost]:
        told = (
            "{edition:?{edition}|A list of games} cannot hold {lost:and}. "
            "The standings read from it may differ.{old:? TRF26 holds more.|}"
        )
        old = target == "trf16"
        remedy = _TRY_TRF26 if old else None
        yield Note("not-written", told, True, remedy=remedy, edition=edition, lost=lost, old=old)
    if lost := [Phrase(what) for what, is_lost in harmless.items() if is_lost]:
        told = "{edition:?{edition}|A list of games} cannot hold {lost:and}."
        yield Note("details-not-written", told, edition=edition, lost=lost)


def _refusal(event: Tournament, target: str, code: str, sentence: str, **facts: Any) -> UsageError:
    """The refusal to write. The sentence may name the TRF `edition`, which for CSV is None."""
    remedy = Remedy("Try {}.", Setting("format", "csv" if target == "trf26" else "trf26"))
    facts |= {"edition": _edition(target), "teams": bool(event.teams)}
    return UsageError(Message(code, sentence, at=Place(event.source), remedy=remedy, **facts))


def read_back(event: Tournament, target: str, read: Callable[..., Tournament]) -> Tournament:
    """The event that `read` gets from what was written, which has the results of `event`."""
    try:
        back = read()
    except TiebreakError as error:
        # If totals do not add up, naming the round that changed makes a better message.
        with suppress(InputError):
            back = read(trust="results")
            _compare(event, back, target)
        told = (
            "{edition:?{edition}|a list of games} cannot hold this event, so nothing was written. "
            "Read back, it gives: {fault}"
        )
        fault = error.messages[0]
        raise _refusal(event, target, "unreadable-when-written", told, fault=fault) from None
    _compare(event, back, target)
    return back


def _compare(event: Tournament, back: Tournament, target: str) -> None:
    if len(back.participants) != len(event.participants) or back.noun != event.noun:
        told = (
            "{edition:?{edition}|a list of games} cannot hold every {teams:?team|player} of this "
            "event, so nothing was written."
        )
        raise _refusal(event, target, "participants-unwritable", told)
    changes = list(_changes(event, back, target))
    if target != "csv" and event.teams and event.teams.players and back.teams:
        changes += _changes(event.teams.players, back.teams.players or back, target)
    if changes:
        raise _refusal(
            event,
            target,
            "result-unwritable",
            "{edition:?{edition}|a list of games} cannot hold the result of {first}"
            "{more:?, nor {more} more|}, so nothing was written.",
            first=changes[0],
            more=len(changes) - 1,
        )


def _changes(event: Tournament, back: Tournament, target: str) -> Iterator[Phrase]:
    # Every format keeps the order of numbers, but a list of games has none unless they are real.
    by_name = target == "csv" and not back.has_start_numbers
    fields = [
        sorted(each.participants, key=lambda who: name_key(who.name) if by_name else "")
        for each in (event, back)
    ]
    rows = [{who.number: row for row, who in enumerate(field)} for field in fields]
    for pair in zip(*fields, strict=True):
        slots = max(len(who.entries) for who in pair)
        was, now = (
            _rounds(who, slots, row, event.has_rounds, target)
            for who, row in zip(pair, rows, strict=True)
        )
        for round, (old, new) in enumerate(zip(was, now, strict=True), 1):
            if old != new:
                yield Phrase(
                    "{name}{round:? in round {round}|} "
                    "({same_result:?another opponent|{old} would become {new}})",
                    name=pair[0].name,
                    round=round if event.has_rounds else None,
                    same_result=old._replace(opponent=new.opponent) == new,
                    old=_described(old, bool(event.teams)),
                    new=_described(new, bool(event.teams)),
                )


def _rounds(
    who: Participant, slots: int, rows: Mapping[int, int], in_order: bool, target: str
) -> list[_Round]:
    rounds = []
    for entry in map(who.entry, range(1, slots + 1)):
        result = entry.result
        if entry.opponent is None and target != "csv":
            result = _AS_BYES.get(result, result)
        opponent = -1 if entry.opponent is None else rows[entry.opponent]
        rounds.append(_Round(result, opponent, entry.points, entry.game_points or ZERO))
    return rounds if in_order else sorted(rounds)


def _described(round: _Round, teams: bool) -> Phrase:
    return Phrase(
        "{result} for {teams:?{points:# match point|# match points} and "
        "{game_points:# game point|# game points}|{points:# point|# points}}",
        result=round.result.words,
        teams=teams,
        points=round.points,
        game_points=round.game_points,
    )
