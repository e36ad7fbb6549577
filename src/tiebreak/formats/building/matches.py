"""Builds a team event from the scores of its matches."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.players import ListedGame, event_from_games
from tiebreak.model.building import TeamScore
from tiebreak.model.errors import InputError
from tiebreak.model.matches import Boards, match_entry
from tiebreak.model.messages import Message, Place
from tiebreak.model.notation import Results
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import STANDARD, STANDARD_MATCH, ZERO, Result, Scoring
from tiebreak.model.tournament import TeamPlay, Tournament


class Match(NamedTuple):
    """A pairing of teams, with as much of its score as the file gives."""

    pairing: ListedGame
    scores: tuple[Fraction | None, Fraction | None]
    boards: tuple[Boards, Boards] = ((), ())
    by_score: bool = False  # the file states no bye or forfeit, so the score gave the result

    @property
    def total(self) -> Fraction:
        """The game points of both teams."""
        return sum((score or ZERO for score in self.scores), ZERO)


def results_by_score(own: Fraction | None, theirs: Fraction | None, boards: Boards) -> Results:
    """Who won, from the game points. `boards` are the first team's."""
    if own is None or theirs is None or None in boards:
        return Result.PLAYING, Result.PLAYING
    if not (own or theirs):
        return Result.FORFEIT_LOSS, Result.FORFEIT_LOSS
    first = match_entry(STANDARD_MATCH, 0, own, theirs).result
    return first, Result(Result.LOSS - first)


def event_from_matches(
    matches: Sequence[Match],
    source: str,
    problems: Iterable[Message] = (),
    *,
    boards: int | None = None,
    scoring: Scoring | None = None,
    **details: Any,
) -> Tournament:
    """Without `boards`, a match is taken to have as many as the largest score needs."""
    problems, notes = list(problems), []
    totals = {match.total for match in matches if match.by_score} - {ZERO}
    if boards is None:
        if not totals and not problems:
            told = (
                "no match has a score, such as 2.5-1.5, so the number of boards is unknown. "
                "Add the scores, or a column headed Boards."
            )
            raise InputError(Message("boards-unknown", told, at=Place(source)))
        boards = ceil(max(totals, default=1))
        told = (
            "A match is taken to have {boards:# board|# boards}, from the largest score. "
            "A column headed Boards overrides that."
        )
        unsure = len(totals) > 1
        affects = Affects.TEAM_POINTS if unsure else None
        notes.append(Note("boards-inferred", told, unsure, affects=affects, boards=boards))
    if scoring is None:
        told = (
            "The file does not say what a match pays, so it is 2, 1 or 0 match points. "
            "In a list of matches, a column headed Scoring (3 1 0) overrides that."
        )
        scoring, bye_notes = _usual_scoring(matches, boards)
        notes += [Note("match-points-assumed", told), *bye_notes]
    problems += [
        Message(
            "match-score-too-large",
            "the match of {team} gives out {points} points on {boards:# board|# boards}. "
            "Correct the score.",
            at=Place(source, match.pairing.line),
            team=match.pairing.white.name,
            points=match.total,
            boards=boards,
        )
        for match in matches
        if match.total > boards
    ]
    games = [_with_scores(match, boards) for match in matches]
    details |= {"scoring": scoring, "teams": TeamPlay(boards)}
    event = event_from_games(games, source, problems, **details)
    # Of notes that read alike the first is kept, and a forfeit's holds under any rules.
    forfeits_first = sorted(matches, key=lambda m: m.pairing.results[0] is Result.PAIRING_BYE)
    return annotated(event, [*notes, *_unplayed_notes(forfeits_first)])


def _usual_scoring(matches: Sequence[Match], boards: int) -> tuple[Scoring, list[Note]]:
    """A pairing bye pays as a win, or as a draw if its game points are a draw's."""
    byes = {match.scores[0] for match in matches if Result.PAIRING_BYE in match.pairing.results}
    pay = 1 if byes == {Fraction(boards, 2)} else 2
    told = (
        "A pairing bye is taken to pay {pay:# match point|# match points}. "
        "A column headed Scoring (2 1 0 pairing_bye={other}) overrides that."
    )
    facts: dict[str, Any] = {"pay": pay, "other": 3 - pay, "scored": None not in byes}
    notes = [Note("bye-points-assumed", told, True, **facts)] if byes else []
    return Scoring(2, 1, 0, pairing_bye=pay), notes


def _with_scores(match: Match, boards: int) -> ListedGame:
    def score(result: Result, stated: Fraction | None, by_board: Boards) -> TeamScore:
        if result is Result.PLAYING or stated is None:
            return TeamScore(STANDARD.points(result) * boards, by_board)
        return TeamScore(stated, by_board)

    first, second = map(score, match.pairing.results, match.scores, match.boards)
    return match.pairing._replace(scores=(first, second))


def _unplayed_notes(matches: Sequence[Match]) -> Iterator[Note]:
    for match in matches:
        results = match.pairing.results
        lone_forfeit = results[0].is_forfeit and not match.pairing.black
        if match.scores[0] is None and (lone_forfeit or any(map(STANDARD.points, results))):
            told = (
                "A bye or a forfeit that has no score counts as that result on every board. "
                "To give other game points, add the columns Home score and Away score."
            )
            bye, affects = results[0] is Result.PAIRING_BYE, Affects.TEAM_POINTS
            yield Note("game-points-inferred", told, True, affects=affects, of_bye=bye)
        elif match.by_score and results[0] is Result.FORFEIT_LOSS:
            told = "A match that ended 0-0 counts as forfeited by both teams, not as a draw."
            yield Note("forfeits-inferred", told, warning=True)
