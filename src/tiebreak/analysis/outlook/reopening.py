"""Takes back the results of one round."""

from dataclasses import replace
from fractions import Fraction

from tiebreak.analysis.outlook.fixtures import boards_of
from tiebreak.model.errors import MissingFactError
from tiebreak.model.matches import match_scores
from tiebreak.model.notes import Note
from tiebreak.model.results import ZERO, Entry, Result
from tiebreak.model.tournament import TeamPlay, Tournament, with_rounds
from tiebreak.model.words import counted_games


def reopened(event: Tournament, round: int) -> Tournament:
    """The event with the games of `round` unfinished.

    Forfeits and byes stay, and so does any result that an open game cannot have, such as 0-0.
    """
    if not event.has_rounds:
        raise MissingFactError(
            "The file does not give the round of each game, so it has no last round to reopen. "
            "Open single games with --set WHITE:BLACK=*."
        )
    field, opened, kept = [], 0, 0
    for each in event.participants:
        entry = each.entry(round)
        new = None
        if entry.result.is_game and entry.opponent:
            new = _unfinished(event, entry, event.participant(entry.opponent).entry(round))
            opened, kept = opened + bool(new), kept + (not new)
        field.append(with_rounds(each, {round: new}) if new else each)
    games = counted_games(opened // 2, event.teams)
    text = f"Round {round} is reopened: {games}. Forfeits and byes stand"
    text += f", as do irregular results such as 0-0 ({kept // 2})." if kept else "."
    notes = (*event.notes, Note("reopened", text, True))
    return replace(event, participants=tuple(field), notes=notes)


def _unfinished(event: Tournament, own: Entry, theirs: Entry) -> Entry | None:
    pay = event.scoring.points
    if own.result + theirs.result != Result.WIN + Result.LOSS:
        return None
    if (own.points, theirs.points) != (pay(own.result), pay(theirs.result)):
        return None
    entry = own._replace(result=Result.PLAYING, points=ZERO)
    if not event.teams:
        return entry
    boards = _open_boards(event.teams, own, theirs)
    return None if boards is None else entry._replace(game_points=ZERO, boards=boards)


def _open_boards(teams: TeamPlay, own: Entry, theirs: Entry) -> tuple[Fraction | None, ...] | None:
    """The boards of a reopened match, or None if no open match could end as this one did."""
    scoring = teams.game_scoring
    scored, conceded = own.game_points or ZERO, theirs.game_points or ZERO
    if own.result != 1 + (scored < conceded) - (scored > conceded):
        return None
    known = [board for board in boards_of(teams, own, theirs) if board]
    totals = [sum((board[side] for board in known), ZERO) for side in (0, 1)]
    if len(known) == teams.boards and [scored, conceded] == totals:
        regular = match_scores(scoring, 1)
        boards = tuple(None if board in regular else board[0] for board in known)
        return boards if None in boards else None
    return () if (scored, conceded) in match_scores(scoring, teams.boards) else None
