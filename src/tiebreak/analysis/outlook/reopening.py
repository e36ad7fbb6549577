"""Takes back the results of one round."""

from dataclasses import replace
from fractions import Fraction

from tiebreak.model.endings import GAMES, Stakes
from tiebreak.model.errors import MissingFactError
from tiebreak.model.matches import match_scores
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.notes import Note
from tiebreak.model.participant import with_rounds
from tiebreak.model.results import ZERO, Entry, Result
from tiebreak.model.tournament import Tournament


def reopened(event: Tournament, round: int) -> Tournament:
    """The event with the games of `round` unfinished.

    Forfeits and byes stay, and so does any result that an open game cannot have, such as 0-0.
    """
    if not event.has_rounds:
        sentence = "The file does not give each game's round, so it has no last round to reopen."
        remedy = Remedy("Open single games with {}.", Setting("set", "WHITE:BLACK=*"))
        raise MissingFactError(Message("no-round-to-reopen", sentence, remedy=remedy))
    field, opened, kept = [], 0, 0
    for each in event.participants:
        entry = each.entry(round)
        new = None
        if entry.result.is_game and entry.opponent:
            new = _unfinished(event, entry, event.participant(entry.opponent).entry(round))
            opened, kept = opened + bool(new), kept + (not new)
        field.append(with_rounds(each, {round: new}) if new else each)
    sentence = (
        "Round {round} is reopened: {teams:?{games:# match|# matches}|{games:# game|# games}}. "
        "Forfeits and byes stand{kept:?, as do irregular results such as 0-0 ({kept})|}."
    )
    games, teams = opened // 2, bool(event.teams)
    note = Note("reopened", sentence, True, round=round, teams=teams, games=games, kept=kept // 2)
    return replace(event, participants=tuple(field), notes=(*event.notes, note))


def _unfinished(event: Tournament, own: Entry, theirs: Entry) -> Entry | None:
    pay = event.scoring.points
    if (own.result, theirs.result) not in GAMES:
        return None
    if (own.points, theirs.points) != (pay(own.result), pay(theirs.result)):
        return None
    entry = own._replace(result=Result.PLAYING, points=ZERO)
    if not event.teams:
        return entry
    boards = _open_boards(event.stakes, own, theirs)
    return None if boards is None else entry._replace(game_points=ZERO, boards=boards)


def _open_boards(stakes: Stakes, own: Entry, theirs: Entry) -> tuple[Fraction | None, ...] | None:
    """The boards of a reopened match, or None if no open match could end as this one did."""
    scored, conceded = own.game_points or ZERO, theirs.game_points or ZERO
    if own.result != 1 + (scored < conceded) - (scored > conceded):
        return None
    known = [board for board in stakes.boards_of(own, theirs) if board]
    totals = [sum((board[side] for board in known), ZERO) for side in (0, 1)]
    if len(known) == stakes.boards and [scored, conceded] == totals:
        regular = stakes.board_outcomes
        boards = tuple(None if board in regular else board[0] for board in known)
        return boards if None in boards else None
    return () if (scored, conceded) in match_scores(stakes.game_scoring, stakes.boards) else None
