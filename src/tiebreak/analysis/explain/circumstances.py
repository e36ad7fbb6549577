"""What bears on a place besides the games: penalties, exclusion and wrong printed figures."""

from collections.abc import Iterator

from tiebreak.engine.given import wrong_in
from tiebreak.engine.standings import Standings
from tiebreak.model.messages import Message
from tiebreak.model.words import figure, ordinal


def no_place(table: Standings, row: int) -> list[Message]:
    """Why a row has no place, if it has none."""
    sentence = (
        "{name} has no place: {struck:?having left before half the games, their results are struck"
        "|they are excluded, though their games still count for their opponents}."
    )
    return [
        Message("no-place", sentence, name=each.name, struck=each.why == "struck")
        for each in table.unranked
        if each.number == table.event.participants[row].number
    ]


def circumstances(table: Standings, row: int) -> Iterator[Message]:
    """One row's penalties and bonuses, and its figures that were printed wrongly."""
    who, calculation = table.event.participants[row], table.calculation
    for each in who.adjustments:
        for amount, match_points in ((each.points, True), (each.game_points, False)):
            if amount and (each.round or 0) <= calculation.rounds:
                yield Message(
                    "penalty",
                    "{name} has a {bonus:?bonus|penalty} of {amount} "
                    "{teams:?{match_points:?match|game} |}{amount:point|points}"
                    "{round:? from round {round}|}{reason:?: {reason}|}.",
                    name=who.name,
                    bonus=amount > 0,
                    amount=abs(amount),
                    teams=bool(table.event.teams),
                    match_points=match_points,
                    round=each.round,
                    reason=each.reason.rstrip("."),
                )
    for stage in calculation.stages:
        if row in (wrong := wrong_in(stage.column)):
            yield Message(
                "figure-wrong",
                "For {name}, {column} is printed as {printed}, but the results give {right}.",
                name=who.name,
                column=stage.column.tiebreak.name,
                printed=wrong[row],
                right=figure(stage.shown.fractions()[row]),
            )


def if_right(table: Standings, *rows: int) -> Iterator[Message]:
    """Whether the places of some rows depend on a figure that was printed wrongly."""
    calculation = table.calculation
    wrong = [wrong_in(column) for column in calculation.order]
    if not any(wrong):
        return
    for row in rows:
        right, name = int(calculation.ranks_if_right[row]), table.event.participants[row].name
        if right != calculation.rank_of(row):
            sentence = "With the right figures, {name} would be {place}."
            yield Message("place-if-right", sentence, name=name, place=ordinal(right))
        elif any(row in each for each in wrong):
            sentence = "With the right figures, {name} would still be {place}."
            yield Message("place-stands", sentence, name=name, place=ordinal(right))
