"""Builds a team event from the scores of its matches."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.players import Pairing, event_from_pairings
from tiebreak.model.errors import InputError, place
from tiebreak.model.matches import Boards, match_entry
from tiebreak.model.notation import read_bye, read_game_result, write_result
from tiebreak.model.notes import Note
from tiebreak.model.results import STANDARD, STANDARD_MATCH, ZERO, Result, Scoring
from tiebreak.model.tournament import TeamPlay, Tournament
from tiebreak.model.words import counted, figure


class Match(NamedTuple):
    """A pairing of teams. Its `result` is empty for a match that was played out."""

    pairing: Pairing
    scores: tuple[Fraction | None, Fraction | None] = (None, None)
    boards: tuple[Boards, Boards] = ((), ())


def event_from_matches(
    matches: Sequence[Match],
    source: str,
    problems: Iterable[str] = (),
    *,
    boards: int | None = None,
    scoring: Scoring | None = None,
    players: Tournament | None = None,
    **details: Any,
) -> Tournament:
    """Without `boards`, a match is taken to have as many as the largest score needs."""
    problems, notes = list(problems), []
    totals = {_total(match) for match in matches if not match.pairing.result} - {ZERO}
    if boards is None:
        if not totals and not problems:
            raise InputError(
                f"{place(source)}no match has a score, such as 2.5-1.5, so the number of boards "
                "is unknown. Add the scores, or a column headed Boards."
            )
        boards = ceil(max(totals, default=1))
        text = (
            f"A match is taken to have {counted(boards, 'board')}, from the largest score. "
            "A column headed Boards overrides that."
        )
        notes.append(Note("boards-inferred", text, warning=len(totals) > 1))
    if scoring is None:
        text = (
            "The file does not say what a match pays, so it is 2, 1 or 0 match points. "
            "In a list of matches, a column headed Scoring (3 1 0) overrides that."
        )
        notes.append(Note("match-points-assumed", text))
        scoring, bye_notes = _usual_scoring(matches, boards)
        notes += bye_notes
    problems += [
        f"{place(source, match.pairing.line)}the match of {match.pairing.white.name} gives out "
        f"{figure(_total(match))} points on {counted(boards, 'board')}. Correct the score."
        for match in matches
        if _total(match) > boards
    ]
    notes += _unplayed_notes(matches)
    event = event_from_pairings(
        [_as_pairing(match, boards) for match in matches],
        source,
        problems,
        scoring=scoring,
        teams=TeamPlay(boards, players=players),
        **details,
    )
    return annotated(event, notes)


def _usual_scoring(matches: Sequence[Match], boards: int) -> tuple[Scoring, list[Note]]:
    """A pairing bye pays as a win, or as a draw if its game points are a draw's."""
    byes = {match.scores[0] for match in matches if _results(match) == (Result.PAIRING_BYE,) * 2}
    pay = 1 if byes == {Fraction(boards, 2)} else 2
    text = (
        f"A pairing bye is taken to pay {counted(pay, 'match point')}. "
        f"A column headed Scoring (2 1 0 pairing_bye={3 - pay}) overrides that."
    )
    notes = [Note("bye-points-assumed", text, warning=True)] if byes else []
    return Scoring(2, 1, 0, pairing_bye=pay), notes


def _total(match: Match) -> Fraction:
    return sum((score or ZERO for score in match.scores), ZERO)


def _results(match: Match) -> tuple[Result, Result] | None:
    pairing = match.pairing
    if not pairing.black and (bye := read_bye(pairing.result)):
        return bye, bye
    if pairing.result or not pairing.black:
        return read_game_result(pairing.result) if pairing.result else None
    own, theirs = match.scores
    if own is None or theirs is None or None in match.boards[0]:
        return Result.PLAYING, Result.PLAYING
    if not (own or theirs):
        return Result.FORFEIT_LOSS, Result.FORFEIT_LOSS
    first = match_entry(STANDARD_MATCH, 0, own, theirs).result
    return first, Result(Result.LOSS - first)


def _as_pairing(match: Match, boards: int) -> Pairing:
    pairing, results = match.pairing, _results(match)
    if results is None:
        return pairing  # refused, with the other faults
    first, second = (
        {**fields, "game_points": _game_points(result, score, boards), "boards": by_board}
        for fields, result, score, by_board in zip(
            pairing.fields or ({}, {}), results, match.scores, match.boards, strict=True
        )
    )
    return pairing._replace(result=pairing.result or write_result(*results), fields=(first, second))


def _game_points(result: Result, stated: Fraction | None, boards: int) -> Fraction:
    if result is Result.PLAYING or stated is None:
        return STANDARD.points(result) * boards
    return stated


def _unplayed_notes(matches: Sequence[Match]) -> list[Note]:
    notes = []
    for match in matches:
        results = _results(match) or (Result.PLAYING, Result.PLAYING)
        if match.scores[0] is None and any(map(STANDARD.points, results)):
            text = (
                "A bye or a forfeit that has no score counts as that result on every board. "
                "To give other game points, add the columns Home score and Away score."
            )
            notes.append(Note("game-points-inferred", text, warning=True))
        elif not match.pairing.result and results[0] is Result.FORFEIT_LOSS:
            text = "A match that ended 0-0 counts as forfeited by both teams, not as a draw."
            notes.append(Note("forfeits-inferred", text, warning=True))
    return notes
