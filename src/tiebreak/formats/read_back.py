"""Reads what was just written, and refuses it unless every round is as it was."""

import io
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tiebreak.formats.reading import read
from tiebreak.model.errors import InputError, TiebreakError, UsageError, place
from tiebreak.model.names import name_key
from tiebreak.model.results import ZERO, Entry, Result
from tiebreak.model.tournament import Participant, Tournament
from tiebreak.model.words import counted

TITLES = {"trf16": "TRF16", "trf26": "TRF26", "csv": "a list of games"}
# TRF has no sign for a forfeit against nobody but the one that old files use for byes.
_AS_BYES = {Result.FORFEIT_WIN: Result.PAIRING_BYE, Result.FORFEIT_LOSS: Result.ZERO_BYE}


class _Round(NamedTuple):
    """What must survive."""

    result: Result
    opponent: int
    points: Fraction
    game_points: Fraction


def cannot_hold(event: Tournament, target: str, what: str, instead: str = "") -> UsageError:
    """The refusal to write. `instead` is a target that may do better."""
    advice = f" Try --format {instead}." if instead else ""
    return UsageError(
        f"{place(event.source)}{TITLES[target]} cannot hold {what}, so nothing was written.{advice}"
    )


def read_back(event: Tournament, text: str, target: str) -> Tournament:
    """The event in `text`, which has the results of `event`."""
    instead = "csv" if target == "trf26" else "trf26"
    data = text.encode(errors="replace")
    try:
        back = read(io.BytesIO(data), format=target[:3], encoding="utf-8")
    except TiebreakError as error:
        # Totals that do not add up are only a sign. The rounds behind them make a better message.
        with suppress(InputError):
            back = read(io.BytesIO(data), format=target[:3], encoding="utf-8", trust="results")
            _compare(event, back, target, instead)
        what = f"this event (read back, it gives: {error.problems[0]})"
        raise cannot_hold(event, target, what, instead) from None
    _compare(event, back, target, instead)
    return back


def _compare(event: Tournament, back: Tournament, target: str, instead: str) -> None:
    if len(back.participants) != len(event.participants) or back.noun != event.noun:
        raise cannot_hold(event, target, f"every {event.noun} of this event", instead)
    changes = list(_changes(event, back, target))
    if target != "csv" and event.teams and event.teams.players and back.teams:
        changes += _changes(event.teams.players, back.teams.players or back, target)
    if changes:
        more = f", nor {len(changes) - 1} more" * (len(changes) > 1)
        raise cannot_hold(event, target, f"the result of {changes[0]}{more}", instead)


def _changes(event: Tournament, back: Tournament, target: str) -> Iterator[str]:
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
                when = f" in round {round}" if event.has_rounds else ""
                told = [_described(each, bool(event.teams)) for each in (old, new)]
                change = "another opponent" if told[0] == told[1] else " would become ".join(told)
                yield f"{pair[0].name}{when} ({change})"


def _rounds(
    who: Participant, slots: int, rows: Mapping[int, int], in_order: bool, target: str
) -> list[_Round]:
    def essence(entry: Entry) -> _Round:
        result, games = entry.result, entry.game_points
        if entry.opponent is None:
            result = result if target == "csv" else _AS_BYES.get(result, result)
        opponent = -1 if entry.opponent is None else rows[entry.opponent]
        return _Round(result, opponent, entry.points, games or ZERO)

    rounds = [essence(who.entry(round)) for round in range(1, slots + 1)]
    return rounds if in_order else sorted(rounds)


def _described(round: _Round, teams: bool) -> str:
    pay = counted(round.points, "match point" if teams else "point")
    if teams:
        pay += f" and {counted(round.game_points, 'game point')}"
    return f"{round.result.words} for {pay}"
