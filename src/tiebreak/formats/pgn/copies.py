"""Files that were joined can overlap: tells a copy of a game from a second game."""

from collections.abc import Sequence

from tiebreak.formats.building.players import ListedGame, with_lines
from tiebreak.formats.pgn import moves
from tiebreak.formats.pgn.records import Record
from tiebreak.model.notes import Note
from tiebreak.model.results import Result

_MOST_COMPARED = 10  # of one pair's games in one round


def each_once(
    games: list[ListedGame], records: Sequence[Record]
) -> tuple[list[ListedGame], list[Note]]:
    """The games less their copies. Without rounds, a repeat may be a second meeting, and stays."""
    if len({(game.round, game.white.name) for game in games}) == len(games):
        return games, []
    meetings: dict[object, list[ListedGame]] = {}
    copies: list[ListedGame] = []
    unfinished: list[ListedGame] = []
    for game in sorted(games, key=lambda game: game.results[0] is Result.PLAYING):
        white, black = game.white, game.black
        key = game.round, white.name, white.fide_id, black and (black.name, black.fide_id)
        earlier = meetings.setdefault(key, [])
        for other in earlier[-_MOST_COMPARED:]:
            same = game.results == other.results
            overtaken = game.round and game.results[0] is Result.PLAYING
            if (same or overtaken) and not _differ(game, other, records):
                (copies if same else unfinished).append(game)
                break
        else:
            earlier.append(game)
    if not (copies or unfinished):
        return games, []
    if not games[0].round:
        told = (
            "These games have the players and result of an earlier one, and count again: "
            "{games:20}. Remove any that is a copy."
        )
        return games, [Note("games-repeated", told, True, games=with_lines(copies))]
    notes = []
    if copies:
        told = "These games are in the file twice, and count once: {games:20}."
        notes.append(Note("games-repeated", told, games=with_lines(copies)))
    if unfinished:
        told = "These unfinished games are also here with a result, which counts: {games:20}."
        notes.append(Note("games-superseded", told, games=with_lines(unfinished)))
    dropped = {game.record for game in (*copies, *unfinished)}
    return [game for game in games if game.record not in dropped], notes


def _differ(game: ListedGame, other: ListedGame, records: Sequence[Record]) -> bool:
    one, two = records[game.record], records[other.record]
    if one.moves == two.moves and moves.is_long(one.moves):
        return False
    # `3` may be a copy of `3.1`, but `3.2` is another game.
    parts = (each.round.strip().split(".")[1:] for each in (one, two))
    if any(a.lstrip("0") != b.lstrip("0") for a, b in zip(*parts, strict=False)):
        return True
    return moves.differ(one.moves, two.moves, game.results[0] is not Result.PLAYING)
