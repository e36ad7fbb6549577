"""What the reader of a table should know about the event behind it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tiebreak.engine.arrays import Ints
from tiebreak.engine.column import Column
from tiebreak.engine.grid import Grid
from tiebreak.engine.sheet import Sheet
from tiebreak.model.messages import Phrase, Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import Result
from tiebreak.model.round_robin import games_missing
from tiebreak.model.tournament import has_supplied_scores
from tiebreak.model.words import ordinal
from tiebreak.rules.defaults import Notes

_OTHER_RESULTS = (
    "result-set",
    "result-corrected",
    "results-struck",
    "provisional",
    "scores-supplied",
)


def remarks(sheet: Sheet, columns: Sequence[Column], seed: int | str | None) -> Iterator[Note]:
    """Notes on unfinished play, changed scores, unrated players and unsuitable criteria."""
    yield from _open_games(sheet)
    yield from _rounds_to_come(sheet)
    yield from _last_round_redrawn(sheet, columns)
    yield from _scores(sheet)
    yield from _assumed_boards(sheet, columns)
    yield from _unrated(sheet, columns)
    yield from _unsuitable(sheet, columns)
    yield from _rated_forfeits(sheet, columns)
    yield from _own_doubts(sheet, columns)
    if seed is not None:
        sentence = "Ties left at the end are drawn by lot, from the seed {seed}."
        yield Note("lots", sentence, seed=seed)


def _doubt(code: str, sentence: str, columns: list[str], **rest: Any) -> Note:
    """A warning that the values of `columns` could be otherwise."""
    return Note(code, sentence, warning=True, affects=Affects.COLUMNS, columns=columns, **rest)


def _has(sheet: Sheet, first: Result, last: Result) -> bool:
    """Whether any result lies in this run of kinds."""
    results = sheet.layers["result"]
    return bool(((results >= int(first)) & (results <= int(last))).any())


def _open_games(sheet: Sheet) -> Iterator[Note]:
    event = sheet.event
    playing = (sheet.layers["result"] == int(Result.PLAYING)).any(axis=(0, 2)).nonzero()[0]
    if not len(playing):
        return
    from tiebreak.model.pairings import pairings

    found = pairings(event, sheet.rounds, among=set(playing.tolist()), only_open=True)
    games, last_round = [], None
    for game in sorted(found, key=lambda game: (game.slots[0], game.rows[0])):
        white, black = (event.participants[row].name for row in game.rows)
        # Each round is named once, at its first game.
        round = game.round if event.has_rounds and game.round != last_round else None
        last_round = game.round
        sentence = "{white} v {black}{round:? (round {round})|}"
        games.append(Phrase(sentence, white=white, black=black, round=round))
    yield Note(
        "provisional",
        "Provisional: {teams:?{games:# match|# matches}|{games:# game|# games}} without a result, "
        "counted nowhere yet: {games:5}.",
        warning=True,
        affects=Affects.NOTHING,
        games=games,
        teams=bool(event.teams),
    )


def _rounds_to_come(sheet: Sheet) -> Iterator[Note]:
    event = sheet.event
    if not sheet.rounds:
        yield Note("no-rounds-paired", "No round has been paired yet.", warning=True)
    elif sheet.rounds != event.rounds:
        return
    elif event.rounds < (event.planned_rounds or 0) and (
        event.has_rounds or sheet.system != "round-robin"
    ):
        sentence = "The event is not over: {paired} of {planned} rounds are paired."
        yield Note("rounds-to-come", sentence, paired=sheet.rounds, planned=event.planned_rounds)
    elif sheet.system == "round-robin" and games_missing(event):
        yield Note("rounds-to-come", "The round robin is not complete: some games are missing.")


def _last_round_redrawn(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Note]:
    event = sheet.event
    keys = [c.key for c in columns if c.criterion.code == "FB" or c.tiebreak.modifiers.fore]
    if keys and not event.planned_rounds and sheet.rounds == event.rounds:
        sentence = (
            "The file does not say how long the event is, so {columns} {columns:takes|take} "
            "round {round} as the last, and its games as drawn."
        )
        remedy = Remedy("Give its length with {}.", "total_rounds")
        yield _doubt("fore-round-assumed", sentence, keys, remedy=remedy, round=sheet.rounds)


def _assumed_boards(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Note]:
    keys = [column.key for column in columns if "boards" in column.criterion.needs]
    if keys and sheet.assumed_boards:
        sentence = (
            "A match of {names} was changed without its boards, so for {columns} the change is "
            "taken to be on the lowest ones. To be sure, change a single board or give them all."
        )
        names = dict.fromkeys(sheet.event.participants[row].name for _, row in sheet.assumed_boards)
        yield _doubt("boards-assumed", sentence, keys, names=list(names))


def _scores(sheet: Sheet) -> Iterator[Note]:
    changed = [
        Phrase(
            "{name} {bonus:?+|}{amount}{teams:? {game_points:?GP|MP}|}{round:? in round {round}|}"
            "{reason:? ({reason})|}",
            name=each.name,
            bonus=amount > 0,
            amount=amount,
            teams=bool(sheet.event.teams),
            game_points=not adjustment.points,
            round=adjustment.round,
            reason=adjustment.reason,
        )
        for each in sheet.event.participants
        for adjustment in each.adjustments
        if (amount := adjustment.points or adjustment.game_points)
        and (adjustment.round or 0) <= sheet.rounds
    ]
    if changed:
        yield Note(
            "penalties", "Scores include penalties or bonuses: {changed:and}.", changed=changed
        )
    if has_supplied_scores(sheet.event):
        yield Note("scores-supplied", "The scores are those supplied, not the sums of the results.")
    elif sheet.system == "keizer":
        sentence = "No Keizer scores were supplied, so this ranks on game points."
        trust = Setting("trust", "points")
        remedy = Remedy("Give them with {}, or use the file's own with {}.", "scores", trust)
        yield Note("keizer-without-scores", sentence, warning=True, remedy=remedy)


def _unrated(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Note]:
    rated = [column for column in columns if "U" in column.criterion.options]
    names = [each.name for each in sheet.event.participants if not each.rating] if rated else []
    if not names:
        return
    if dropped := [column.key for column in rated if column.is_dropped(sheet)]:
        sentence = (
            "{names:3} {names:is|are} unrated, so FIDE's rules drop {dropped} for everybody "
            "(Art. 10)."
        )
        remedy = Remedy(
            "If the event announced a rating for the unrated, give it with {}.", "unrated"
        )
        keys = [column.key for column in rated if "ratings" in column.criterion.needs]
        yield _doubt("unrated-dropped", sentence, keys, remedy=remedy, names=names, dropped=dropped)
    kept = [column for column in rated if column.key not in dropped]
    every = [column.key for column in rated]
    for rating in dict.fromkeys(column.stand_in_rating for column in kept):
        keys = [column.key for column in kept if column.stand_in_rating == rating]
        if rating is not None and not sheet.ratings.any():
            sentence = "The file has no ratings, so for {keys} everybody counts as {rating}."
            remedy = Remedy("If the event had ratings, give them with {}.", "ratings")
            yield _doubt(
                "ratings-all-stand-in", sentence, every, remedy=remedy, keys=keys, rating=rating
            )
        elif rating is not None:
            sentence = "{names:3} {names:is|are} unrated; for {columns} they count as {rating}."
            yield Note("unrated-stand-in", sentence, names=names, columns=keys, rating=rating)
        else:
            sentence = "{names:3} {names:is|are} unrated; {keys} treats them as its rulebook does."
            remedy = Remedy("{} rates them.", "unrated")
            yield _doubt(
                "unrated-by-rulebook", sentence, every, remedy=remedy, names=names, keys=keys
            )


def _unsuitable(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Note]:
    round_robin = sheet.system == "round-robin"
    keys = [c.key for c in columns if c.criterion.swiss_only and c.rules.bans_round_robin_buchholz]
    if keys and round_robin:
        sentence = "FIDE does not allow {columns} in a round robin (Art. 8). Computed anyway."
        yield Note("buchholz-in-round-robin", sentence, True, affects=Affects.NOTHING, columns=keys)
    keys = [column.key for column in columns if "C" in column.criterion.type]
    if keys and not round_robin and not sheet.event.has_rounds:
        sentence = (
            "The file gives no rounds, so rounds missed are unknown: {columns} count only what is "
            "listed."
        )
        yield _doubt("missed-rounds-unknown", sentence, keys)
    for column in columns:
        if "GP" in (sheet.primary, column.score(sheet)):
            break
        if column.criterion.only_if_level_on == "GP":
            sentence = (
                "{column} orders a group only if all its teams have the same game points "
                "(Art. 12.1). To compare those first, put MPvGP before it."
            )
            yield Note("board-count-unequal", sentence, column=column.criterion.code)
            break
    keys = [column.key for column in columns if column.rules.name == "olympiad"]
    if keys and _has(sheet, Result.FORFEIT_WIN, Result.ZERO_BYE):
        sentence = "Some matches were not played. The Olympiad's own formulas for them may differ."
        yield _doubt("olympiad-unplayed", sentence, keys)


def _own_doubts(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Note]:
    """What a criterion itself says against its values here."""
    doubted = [c for c in columns if c.criterion.doubts and not c.is_dropped(sheet)]
    if doubted and (doubts := doubted[0].criterion.doubts):
        for why in doubts(Grid(sheet, doubted[0].rules)):
            yield _doubt("field-not-connected", "{why}", [c.key for c in doubted], why=why)


def _rated_forfeits(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Note]:
    """FIDE's text and its checker differ here, so an arbiter may meet either result."""
    if sheet.system != "round-robin" or not _has(sheet, Result.FORFEIT_WIN, Result.FORFEIT_LOSS):
        return
    rated = [c for c in columns if c.criterion.rates_opponents and not c.is_dropped(sheet)]
    if keys := [column.key for column in rated if column.rules.rates_round_robin_forfeits]:
        sentence = (
            "Forfeits count as games for {columns}, as Art. 15.2 had it until 2026. FIDE's "
            "checker leaves them out; to do the same, add @fide-2026 to the code."
        )
        yield Note(
            "round-robin-forfeits-rated", sentence, True, affects=Affects.NOTHING, columns=keys
        )


def printed_order(sheet: Sheet, notes: Notes, ranks: Ints, guessed: bool) -> Iterator[Note]:
    """The file prints other places. That is a warning if the list or the rules were `guessed`."""
    event, table = sheet.event, sheet.event.published
    # Without tie-breaks beside it, a column of places is often in no particular order.
    if not (table and table.columns) or sheet.rounds != event.rounds:
        return
    if any(note.code in _OTHER_RESULTS for note in notes):
        return
    rank_of = dict(zip(sheet.numbers.tolist(), ranks.tolist(), strict=True))
    pairs = sorted(
        (row.rank, rank_of[row.number]) for row in table.rows if row.rank and row.number in rank_of
    )
    if not pairs:
        return
    printed, ours = np.array(pairs).T
    # Only a reversal counts: one table may break a tie that the other leaves.
    passed = ours > np.minimum.accumulate(ours[::-1])[::-1]
    passing = ours < np.maximum.accumulate(ours)
    if not passed.any():
        return
    yield Note(
        "printed-order-differs",
        "The file prints another order for {teams:?{moved:# team|# teams}|{moved:# player|"
        "# players}}, from {place} place down. "
        "An audit finds the tie-breaks and rules that it used.",
        warning=guessed,
        affects=Affects.NOTHING,
        moved=int((passed | passing).sum()),
        teams=bool(event.teams),
        place=ordinal(int(printed[passed][0])),
    )
