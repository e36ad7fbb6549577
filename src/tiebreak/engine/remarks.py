"""What the reader of a table should know about the event behind it."""

from collections.abc import Iterator, Sequence

import numpy as np

from tiebreak.engine.column import Column
from tiebreak.engine.sheet import Sheet
from tiebreak.model.notes import Note
from tiebreak.model.results import Result
from tiebreak.model.tournament import has_supplied_scores
from tiebreak.model.words import counted_games, figure, listed


def remarks(sheet: Sheet, columns: Sequence[Column], seed: int | str | None) -> Iterator[Note]:
    """Notes on unfinished play, changed scores, unrated players and unsuitable criteria."""
    yield from _unfinished(sheet)
    yield from _scores(sheet)
    yield from _unrated(sheet, columns)
    yield from _unsuitable(sheet, columns)
    yield from _rated_forfeits(sheet, columns)
    if seed is not None:
        yield Note("lots", f"Ties left at the end are drawn by lot, from the seed {seed}.")


def games_in_play(sheet: Sheet) -> list[tuple[int, int, int]]:
    """Each game without a result, as slot, White's row and Black's row."""
    slots, rows = np.nonzero(sheet.layers["result"][:, :, 0] == int(Result.PLAYING))
    others, colours = sheet.opponents[slots, rows], sheet.colours[slots, rows, 0]
    replies = sheet.colours[slots, others, 0] if sheet.event.has_rounds else -colours
    first = (colours > replies) | ((colours == replies) & (rows < others))
    return list(zip(*(each[first].tolist() for each in (slots, rows, others)), strict=True))


def _unfinished(sheet: Sheet) -> Iterator[Note]:
    event, who = sheet.event, sheet.event.participants
    if games := games_in_play(sheet):
        # Each round is named once, at its first game.
        rounds = {slot: (white, black) for slot, white, black in reversed(games)}
        pairings = listed(
            (
                f"{who[white].name} v {who[black].name}"
                + f" (round {slot + 1})" * (event.has_rounds and rounds[slot] == (white, black))
                for slot, white, black in games
            ),
            most=5,
        )
        count = counted_games(len(games), event.teams)
        text = f"Provisional: {count} without a result, counted nowhere yet: {pairings}."
        yield Note("provisional", text, True)
    if not sheet.rounds:
        yield Note("no-rounds-paired", "No round has been paired yet.", True)
    elif sheet.rounds == event.rounds < (event.planned_rounds or 0) and event.has_rounds:
        text = f"The event is not over: {sheet.rounds} of {event.planned_rounds} rounds are paired."
        yield Note("rounds-to-come", text)
    elif sheet.system == "round-robin" and sheet.rounds == event.rounds:
        games_each = (sheet.opponents >= 0).sum(axis=0)
        games_each = games_each[games_each > 0]
        if games_each.min() < max(games_each.max(), len(games_each) - 1):
            yield Note("rounds-to-come", "The round robin is not complete: some games are missing.")


def _scores(sheet: Sheet) -> Iterator[Note]:
    changed = [
        f"{each.name} {'+' * (amount > 0)}{figure(amount)}"
        for each in sheet.event.participants
        for adjustment in each.adjustments
        if (amount := adjustment.points or adjustment.game_points)
        and (adjustment.round or 0) <= sheet.rounds
    ]
    if changed:
        yield Note("penalties", f"Scores include penalties or bonuses: {listed(changed)}.")
    if has_supplied_scores(sheet.event):
        yield Note("scores-supplied", "The scores are those supplied, not the sums of the results.")
    elif sheet.system == "keizer":
        text = (
            "No Keizer scores were supplied, so this ranks on game points. "
            "Give them with --scores FILE, or use the file's own with --trust points."
        )
        yield Note("keizer-without-scores", text, True)


def _unrated(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Note]:
    rated = [column for column in columns if "U" in column.criterion.options]
    names = [each.name for each in sheet.event.participants if not each.rating] if rated else []
    if not names:
        return
    who = f"{listed(names, most=3)} {'is' if len(names) == 1 else 'are'} unrated"
    if dropped := [column.key for column in rated if column.is_dropped(sheet)]:
        text = (
            f"{who}, so FIDE's rules drop {listed(dropped)} for everybody (Art. 10). "
            "If the event announced a rating for the unrated, give it with --unrated RATING."
        )
        yield Note("unrated-dropped", text, True)
    for rating in dict.fromkeys(c.stand_in_rating for c in rated if not c.is_dropped(sheet)):
        keys = listed(c.key for c in rated if c.stand_in_rating == rating and c.key not in dropped)
        if rating and not sheet.ratings.any():
            text = (
                f"The file has no ratings, so for {keys} everybody counts as {rating}. "
                "If the event had ratings, give them with --ratings FILE."
            )
            yield Note("ratings-all-stand-in", text, True)
        elif rating:
            yield Note("unrated-stand-in", f"{who}; for {keys} they count as {rating}.")
        else:
            text = f"{who}; {keys} treats them as its rulebook does. --unrated RATING rates them."
            yield Note("unrated-by-rulebook", text, True)


def _unsuitable(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Note]:
    buchholz = [column for column in columns if column.criterion.code in ("BH", "AOB", "FB")]
    banned = [column.key for column in buchholz if column.rules.bans_round_robin_buchholz]
    if banned and sheet.system == "round-robin":
        text = f"FIDE does not allow {listed(banned)} in a round robin (Art. 8). Computed anyway."
        yield Note("buchholz-in-round-robin", text, True)
    by_opponents = [column.key for column in columns if "C" in column.criterion.type]
    if by_opponents and sheet.system != "round-robin" and not sheet.event.has_rounds:
        text = (
            f"The file gives no rounds, so rounds missed are unknown: {listed(by_opponents)} "
            "count only what is listed."
        )
        yield Note("missed-rounds-unknown", text, True)
    codes = (column.criterion.code for column in columns)
    first = next((code for code in codes if code in ("BC", "GPTS", "MPvGP")), None)
    if first == "BC" and sheet.primary == "MP":
        text = (
            "BC orders a group only if all its teams have the same game points (Art. 12.1). "
            "To compare those first, put MPvGP before it."
        )
        yield Note("board-count-unequal", text)
    if any(c.rules.name == "olympiad" for c in columns) and _has_unplayed(sheet):
        text = "Some matches were not played, and the Olympiad's own formulas for them may differ."
        yield Note("olympiad-unplayed", text, True)


def _rated_forfeits(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Note]:
    """The text and FIDE's checker differ here, so an arbiter may meet both readings."""
    keys = [
        column.key
        for column in columns
        if column.rules.rates_round_robin_forfeits
        and column.criterion.code in ("ARO", "TPR", "PTP", "APRO", "APPO")
        and not column.is_dropped(sheet)
    ]
    results = sheet.layers["result"]
    forfeits = (results >= int(Result.FORFEIT_WIN)) & (results <= int(Result.FORFEIT_LOSS))
    if keys and sheet.system == "round-robin" and forfeits.any():
        text = (
            f"Forfeits count as games for {listed(keys)}, as Art. 15.2 had it until 2026. FIDE's "
            "checker leaves them out; to do the same, add @fide-2026 to the code."
        )
        yield Note("round-robin-forfeits-rated", text, True)


def _has_unplayed(sheet: Sheet) -> bool:
    results = sheet.layers["result"]
    return bool(((results >= int(Result.FORFEIT_WIN)) & (results <= int(Result.ZERO_BYE))).any())
