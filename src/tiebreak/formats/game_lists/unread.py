"""Says why a sheet that holds games could not be read as a list of them."""

from tiebreak.formats.cells.worksheet import Worksheet
from tiebreak.formats.game_lists.layout import MOST_ROWS_ABOVE
from tiebreak.formats.game_lists.typed_lines import looks_like_a_game
from tiebreak.formats.list_headings import meaning
from tiebreak.model.messages import Message, Place

_MOST_HEADINGS = 20


def why_no_list(sheet: Worksheet, source: str) -> Message | None:
    """The message, if the cause can be seen."""
    rows = sheet.rows[:MOST_ROWS_ABOVE]
    for row in rows:
        headings = row.cells if len(row.cells) > 1 else row.text.split()
        if {"winner", "loser"} <= {meaning(text)[1] for text in headings[:_MOST_HEADINGS]}:
            told = (
                "a list of winners and losers does not say which games were drawn. Head the names "
                "Player 1 and Player 2, and add a column Result with 1-0, or 1/2-1/2 for a draw."
            )
            return Message("winners-and-losers", told, at=Place(source, row.line))
    games = [row for row in rows if looks_like_a_game(row.text)]
    if len(games) < 2:
        return None
    at = Place(source, games[0].line)
    if all(row.loose or len(row.cells) == 1 for row in games):
        told = (
            "this looks like a game, but single blanks do not show where one name ends. "
            "Part the cells with tabs or commas, or write each game as Ann - Bob 1-0."
        )
        return Message("names-not-parted", told, at=at)
    told = (
        "this looks like a game, but its columns have no known headings. "
        "Head them Round, White, Black and Result."
    )
    return Message("headings-unknown", told, at=at)
