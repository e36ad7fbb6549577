"""What the reader of a table should know about the event behind it."""

from collections.abc import Iterator, Sequence

from tiebreak.engine.column import Column
from tiebreak.engine.sheet import Sheet
from tiebreak.model.messages import Phrase, Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.pairings import pairings
from tiebreak.model.results import Result
from tiebreak.model.round_robin import games_missing
from tiebreak.model.tournament import has_supplied_scores


def remarks(sheet: Sheet, columns: Sequence[Column], seed: int | str | None) -> Iterator[Note]:
    """Notes on unfinished play, changed scores, unrated players and unsuitable criteria."""
    yield from _open_games(sheet)
    yield from _rounds_to_come(sheet)
    yield from _scores(sheet)
    yield from _unrated(sheet, columns)
    yield from _unsuitable(sheet, columns)
    yield from _rated_forfeits(sheet, columns)
    if seed is not None:
        yield Note(
            "lots", "Ties left at the end are drawn by lot, from the seed {seed}.", seed=seed
        )


def _has(sheet: Sheet, first: Result, last: Result) -> bool:
    """Whether any result lies in this run of kinds."""
    results = sheet.layers["result"]
    return bool(((results >= int(first)) & (results <= int(last))).any())


def _open_games(sheet: Sheet) -> Iterator[Note]:
    event = sheet.event
    playing = (sheet.layers["result"] == int(Result.PLAYING)).any(axis=(0, 2)).nonzero()[0]
    if not len(playing):
        return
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
    elif event.rounds < (event.planned_rounds or 0) and event.has_rounds:
        sentence = "The event is not over: {paired} of {planned} rounds are paired."
        yield Note("rounds-to-come", sentence, paired=sheet.rounds, planned=event.planned_rounds)
    elif sheet.system == "round-robin" and games_missing(event.participants):
        yield Note("rounds-to-come", "The round robin is not complete: some games are missing.")


def _scores(sheet: Sheet) -> Iterator[Note]:
    changed = [
        Phrase("{name} {bonus:?+|}{amount}", name=each.name, bonus=amount > 0, amount=amount)
        for each in sheet.event.participants
        for adjustment in each.adjustments
        if (amount := adjustment.points or adjustment.game_points)
        and (adjustment.round or 0) <= sheet.rounds
    ]
    if changed:
        yield Note("penalties", "Scores include penalties or bonuses: {changed}.", changed=changed)
    if has_supplied_scores(sheet.event):
        yield Note("scores-supplied", "The scores are those supplied, not the sums of the results.")
    elif sheet.system == "keizer":
        yield Note(
            "keizer-without-scores",
            "No Keizer scores were supplied, so this ranks on game points.",
            warning=True,
            remedy=Remedy(
                "Give them with {}, or use the file's own with {}.",
                "scores",
                Setting("trust", "points"),
            ),
        )


def _unrated(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Note]:
    rated = [column for column in columns if "U" in column.criterion.options]
    names = [each.name for each in sheet.event.participants if not each.rating] if rated else []
    if not names:
        return
    if dropped := [column.key for column in rated if column.is_dropped(sheet)]:
        yield Note(
            "unrated-dropped",
            "{names:3} {names:is|are} unrated, so FIDE's rules drop {dropped} for everybody "
            "(Art. 10).",
            warning=True,
            affects=Affects.COLUMNS,
            remedy=Remedy(
                "If the event announced a rating for the unrated, give it with {}.", "unrated"
            ),
            names=names,
            dropped=dropped,
            columns=[column.key for column in rated if "ratings" in column.criterion.needs],
        )
    kept = [column for column in rated if column.key not in dropped]
    for rating in dict.fromkeys(column.stand_in_rating for column in kept):
        keys = [column.key for column in kept if column.stand_in_rating == rating]
        if rating and not sheet.ratings.any():
            yield Note(
                "ratings-all-stand-in",
                "The file has no ratings, so for {keys} everybody counts as {rating}.",
                warning=True,
                affects=Affects.COLUMNS,
                remedy=Remedy("If the event had ratings, give them with {}.", "ratings"),
                keys=keys,
                columns=[column.key for column in rated],
                rating=rating,
            )
        elif rating:
            sentence = "{names:3} {names:is|are} unrated; for {columns} they count as {rating}."
            yield Note("unrated-stand-in", sentence, names=names, columns=keys, rating=rating)
        else:
            yield Note(
                "unrated-by-rulebook",
                "{names:3} {names:is|are} unrated; {keys} treats them as its rulebook does.",
                warning=True,
                affects=Affects.COLUMNS,
                remedy=Remedy("{} rates them.", "unrated"),
                names=names,
                keys=keys,
                columns=[column.key for column in rated],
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
        yield Note("missed-rounds-unknown", sentence, True, affects=Affects.COLUMNS, columns=keys)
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
        sentence = (
            "Some matches were not played, and the Olympiad's own formulas for them may differ."
        )
        yield Note("olympiad-unplayed", sentence, True, affects=Affects.COLUMNS, columns=keys)


def _rated_forfeits(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Note]:
    """FIDE's text and its checker differ here, so an arbiter may meet either result."""
    keys = [
        column.key
        for column in columns
        if column.rules.rates_round_robin_forfeits
        and column.criterion.rates_opponents
        and not column.is_dropped(sheet)
    ]
    if (
        keys
        and sheet.system == "round-robin"
        and _has(sheet, Result.FORFEIT_WIN, Result.FORFEIT_LOSS)
    ):
        sentence = (
            "Forfeits count as games for {columns}, as Art. 15.2 had it until 2026. FIDE's "
            "checker leaves them out; to do the same, add @fide-2026 to the code."
        )
        yield Note(
            "round-robin-forfeits-rated", sentence, True, affects=Affects.NOTHING, columns=keys
        )
