"""Checks the scores that a list prints beside each pairing against the games that it holds."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from tiebreak.formats.building.players import ListedGame
from tiebreak.formats.building.roster import spelling
from tiebreak.formats.figures import read_figure
from tiebreak.formats.game_lists.rows import Lines
from tiebreak.formats.source import Trust
from tiebreak.model.errors import NoGamesError
from tiebreak.model.messages import Message, Phrase, Place, Remedy, Setting
from tiebreak.model.notes import Note
from tiebreak.model.results import Result, Scoring

_TRUST_RESULTS = Setting("trust", "results")


class _Printed(NamedTuple):
    game: ListedGame
    side: int
    score: Decimal
    before: float
    earned: float


def running_score_notes(
    lines: Lines, games: Sequence[ListedGame], scoring: Scoring, trust: Trust | None
) -> list[Note]:
    """The scores may be those before each round, after it, of the game alone, or the last."""
    paired = lines.columns.paired
    columns = paired.get("points") or paired.get("score")
    if not columns or "result" not in lines.columns.single or trust == "results":
        return []
    pay = [float(scoring.points(result)) for result in Result]
    totals: dict[object, float] = {}
    printed, owners = [], []
    for game in sorted(games, key=lambda game: game.round or 0):
        line = lines.all[game.record]
        for side, who in enumerate(game.sides):
            own = who.number or spelling(who.name)
            before, earned = totals.get(own, 0.0), pay[game.results[side]]
            totals[own] = before + earned
            score = read_figure(line.row.cell(columns[who != line.first]))
            if score is not None:
                printed.append(_Printed(game, side, score, before, earned))
                owners.append(own)
    scores = {(each.game.results[each.side], each.score) for each in printed if each.game.black}
    if len(scores) == len(dict(scores)):  # each result has one score, on whatever scale
        alone = dict(scores)
        if not alone.get(Result.LOSS) or alone.get(Result.WIN, 9) > alone[Result.LOSS] <= 1:
            return []
    readings = (
        [each.before for each in printed],
        [each.before + each.earned for each in printed],
        [totals[own] for own in owners],
    )
    wrong = min(
        (
            [each for each, due in zip(printed, own, strict=True) if each.score != due]
            for own in readings
        ),
        key=len,
    )
    if not wrong:
        return []
    if not any(each.before for each in printed) and 2 * len(wrong) >= len(printed):
        told = (
            "only one round is here, but the scores beside the names show earlier ones, and "
            "tie-breaks need them all. Save the crosstable, or a list with every round."
        )
        remedy = Remedy("To rank this round alone, give {}.", _TRUST_RESULTS)
        at = Place(lines.source, wrong[0].game.line)
        raise NoGamesError(Message("single-round", told, at=at, remedy=remedy))
    first = {each.game.sides[each.side].name: each for each in reversed(wrong)}
    names = [
        Phrase("{name} (line {line})", name=each.game.sides[each.side].label, line=each.game.line)
        for each in reversed(first.values())
    ]
    told = (
        "The scores printed beside these names are not what the games add up to: {names}. "
        "Look for a wrong result, or a missing game or bye, before that line."
    )
    remedy = Remedy("If the results are right, give {}.", _TRUST_RESULTS)
    return [Note("running-scores-differ", told, warning=True, remedy=remedy, names=names)]
