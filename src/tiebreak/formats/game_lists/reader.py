"""Reads a table with one game, or one match, to a row."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.board_games import event_from_board_games, teams_as_clubs
from tiebreak.formats.building.matches import event_from_matches
from tiebreak.formats.building.players import ListedGame, event_from_games
from tiebreak.formats.building.sections import one_section, with_section
from tiebreak.formats.cells.worksheet import Worksheet
from tiebreak.formats.game_lists.board_pairings import board_layout
from tiebreak.formats.game_lists.columns import Columns
from tiebreak.formats.game_lists.facts import event_details, stated_boards
from tiebreak.formats.game_lists.games import listed_game, read_games, scores_three_for_a_win
from tiebreak.formats.game_lists.layout import Layout, find_layout
from tiebreak.formats.game_lists.line_ups import settle_teams
from tiebreak.formats.game_lists.matches import lists_matches, read_matches, team_numbers
from tiebreak.formats.game_lists.rows import Lines
from tiebreak.formats.game_lists.running_scores import running_score_notes
from tiebreak.formats.game_lists.sheets import joined, sheets_left
from tiebreak.formats.game_lists.sides import from_text
from tiebreak.formats.sections import pick_section
from tiebreak.formats.source import Source, Trust
from tiebreak.model.errors import InputError, NoGamesError
from tiebreak.model.messages import Message, Place
from tiebreak.model.notes import Note
from tiebreak.model.results import Result, Scoring
from tiebreak.model.tournament import Tournament

if TYPE_CHECKING:
    from tiebreak.formats.spellings import Spellings


def read_list(
    sheet: Worksheet,
    source: Source,
    later: Sequence[Worksheet] = (),
    same: "Spellings | None" = None,
) -> Tournament | None:
    """The event, or None if `sheet` has another layout. `later` sheets may hold more rounds."""
    layout = board_layout(sheet.rows, source.name, source.trust != "results")
    layout = layout or find_layout(sheet.rows)
    if layout is None:
        return None
    _check_heading(layout, source.name)
    layout, notes, left = joined(layout, sheet, later)
    if left and source.section is not None:
        if chosen := pick_section(source, [each.name for each in (sheet, *left)]):
            sheet, *later = left[chosen - 1 :]
            layout, notes, _ = joined(find_layout(sheet.rows) or layout, sheet, later)
    elif left:
        notes.append(sheets_left(sheet, left))
    if turned := _left_to_right(layout.columns):
        layout = layout._replace(columns=turned)
        told = (
            "The second side's column stands before the first's, and each result is read from "
            "left to right. If the home side's score comes first, swap the two columns."
        )
        notes.append(Note("away-first", told, warning=True))
    lines = Lines(layout, source.name)
    notes += lines.leftovers(sections=source.section is not None)
    picked = left and source.section is not None
    section = sheet.name if picked else _keep_one_section(lines, source)
    notes += _events_pooled(lines)
    details = event_details(layout, lines)
    details["name"] = with_section(details["name"], section)
    event = _event(lines, details, source.trust, same)
    if event.has_rounds and event.rounds == 1 and "round" not in layout.columns.single:
        told = "Only round 1 is in this file. If more were played, save a page with every round."
        notes.append(Note("one-round-only", told, warning=True))
    return annotated(event, (*notes, *lines.notes))


def _keep_one_section(lines: Lines, source: Source) -> str:
    """Leaves in `lines` the section that was asked for, and gives its name if there are several."""
    if source.section is None and len({line.section for line in lines.all}) < 2:
        return ""
    kept, section, notes = one_section(_pairings(lines), source, lines.captions.stated)
    lines.all = [lines.all[game.record] for game in kept]
    lines.notes += notes
    if section:
        teams = {side.club for side in lines.everybody()}
        lines.team_byes = [bye for bye in lines.team_byes if bye[0] in teams]
    return section


def _pairings(lines: Lines) -> list[ListedGame]:
    """Who meets whom, before any result is read."""
    unread = Result.PLAYING, Result.PLAYING
    return [listed_game(lines, line, unread, at) for at, line in enumerate(lines.all)]


def _settle_names(lines: Lines, of_boards: bool, same: "Spellings | None") -> None:
    """Each player's team, and one spelling for those who were said to be the same."""
    if same:
        teams = (from_text(line.row.cell(at)) for line in lines.all for at in lines.team_columns)
        same.find_clubs([*teams, *(team for team, _, _ in lines.team_byes)] * of_boards)
    if of_boards:
        settle_teams(lines, same.club if same else str)
    if same:
        lines.rename(same.merged_sides(_pairings(lines)))
        lines.team_byes = [(same.club(team), round, bye) for team, round, bye in lines.team_byes]


def _events_pooled(lines: Lines) -> list[Note]:
    """A club's events share its players, so they are not told apart as sections are."""
    if "event" not in lines.columns.single:
        return []
    seats = Counter((line.section, side) for line in lines.all for side in line.sides)
    # A name under which nobody plays twice may be that of a round.
    events = list(dict.fromkeys(event for (event, _), games in seats.items() if games > 1))
    told = (
        "The games of several events are ranked as one, since they share players: {events}. "
        "Keep one event's rows, or if these are one event, give them one name."
    )
    return [Note("events-pooled", told, warning=True, events=events)] if len(events) > 1 else []


def _left_to_right(columns: Columns) -> Columns | None:
    """Under `Away, Home, Score`, `3-1` is a win for the visitors."""
    if columns.coloured or columns.by_player or "result" not in columns.single:
        return None
    paired = columns.paired
    first, second = paired.get("name") or paired.get("side") or paired.get("team") or (0, 1)
    if first < second or "score" in paired:
        return None
    return columns._replace(paired={field: (b, a) for field, (a, b) in paired.items()})


def _check_heading(layout: Layout, source: str) -> None:
    if not layout.heading:
        return
    at = Place(source, layout.heading.line)
    if layout.columns.side_by_side:
        told = (
            "several lists of games stand side by side. "
            "Put them one below the other, with a column headed Round."
        )
        raise InputError(Message("lists-side-by-side", told, at=at))
    if not layout.columns.has_results:
        told = "the pairings have no results. Add a column headed Result."
        raise NoGamesError(Message("results-missing", told, at=at))


def _event(
    lines: Lines, details: dict[str, Any], trust: Trust | None, same: "Spellings | None"
) -> Tournament:
    source, problems = lines.source, lines.problems
    of_matches = lists_matches(lines)
    _settle_names(lines, bool(lines.team_columns) and not of_matches, same)
    if of_matches:
        matches = read_matches(lines)
        return event_from_matches(matches, source, problems, boards=stated_boards(lines), **details)
    if "scoring" not in details and not lines.team_columns and scores_three_for_a_win(lines):
        details["scoring"] = Scoring(3, 1, 0)
        told = "The results were read as 3 for a win, 1 for a draw and 0 for a loss."
        lines.notes.append(Note("scoring-from-cells", told))
    games = read_games(lines, three=details.get("scoring") == Scoring(3, 1, 0))
    if lines.team_columns:
        if not (as_clubs := teams_as_clubs(games)):
            boards = stated_boards(lines)
            details |= {"byes": lines.team_byes, "numbers": team_numbers(lines)}
            return event_from_board_games(games, source, problems, boards=boards, **details)
        lines.notes.append(as_clubs)
    event = event_from_games(games, source, problems, **details)
    return annotated(event, running_score_notes(lines, games, event.scoring, trust))
