"""Compares the totals that a file states with the results that it holds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from tiebreak.formats.annotation import annotated
from tiebreak.formats.source import Trust
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Phrase, Place, Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.participant import Participant, with_rounds
from tiebreak.model.results import STANDARD, ZERO, Result, Scoring
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import figure

Blanks = Mapping[int, Sequence[int]]
_NO_BLANKS: Blanks = MappingProxyType({})
_KNOWN_SCALES = [
    Scoring(win, draw, loss, pairing_bye=bye)
    for win, draw, loss in ((3, 1, 0), (2, 1, 0), (3, 2, 1))
    for bye in (win, draw)
]
_TRUST_RESULTS = Setting("trust", "results")


class _Gap(NamedTuple):
    """A stated total that the results do not give, and the byes that would close the gap."""

    who: Participant
    stated: Fraction
    earned: Fraction
    byes: dict[int, Result]
    guessed: bool  # other rounds or other byes would close it too


def reconcile(
    event: Tournament,
    stated: Mapping[int, Fraction],
    trust: Trust | None,
    blanks: Blanks = _NO_BLANKS,
) -> Tournament:
    """The event that has the `stated` totals. `blanks` are each participant's empty rounds."""
    gaps = _gaps(event.participants, event.scoring, event.rounds, stated, blanks)
    if not gaps:
        return event
    if not any(stated.values()):
        told = "Every stated total is 0, so the points were added up from the results."
        return annotated(event, [Note("totals-missing", told)])
    if trust == "results":
        told = "The results were trusted over the stated totals of {totals}."
        note = Note("totals-ignored", told, True, affects=Affects.NOTHING, totals=_totals(gaps))
        return annotated(event, [note])
    unexplained = [gap for gap in gaps if not gap.byes]
    if event.system == "keizer" and unexplained:
        return _with_scores(event, stated, gaps)
    if len(unexplained) > 1 and (rescaled := _on_another_scale(event, stated, blanks)):
        return reconcile(rescaled, stated, trust, blanks)
    if unexplained and trust is None:
        teams, numbered = bool(event.teams), event.has_start_numbers
        raise InputError(_refusals(unexplained, event.source, teams, numbered))
    if 2 * len(unexplained) > len(stated):  # another kind of score, so a gap is no sign of a bye
        return _with_scores(event, stated, gaps)
    if len(unexplained) < len(gaps):
        event = _with_byes(event, [gap for gap in gaps if gap.byes])
    scores = {gap.who.number: gap.stated for gap in unexplained}
    return _with_scores(event, scores, unexplained) if scores else event


def total_problems(
    players: Sequence[Participant],
    scoring: Scoring,
    stated: Mapping[int, Fraction],
    blanks: Blanks,
    source: str,
) -> list[Message]:
    """The wrong totals, to report with the other faults of a file that could not be read."""
    rounds = max(
        (n for each in players for n, entry in enumerate(each.entries, 1) if entry.opponent),
        default=0,
    )
    unexplained = [gap for gap in _gaps(players, scoring, rounds, stated, blanks) if not gap.byes]
    if len(unexplained) > max(2, len(stated) // 2):  # another scale, or no totals at all
        return []
    return _refusals(unexplained, source, teams=False, numbered=True)


def _gaps(
    participants: Sequence[Participant],
    scoring: Scoring,
    rounds: int,
    stated: Mapping[int, Fraction],
    blanks: Blanks,
) -> list[_Gap]:
    doubtful = list(_not_adding_up(participants, stated))
    in_play = doubtful and any(who.entry(rounds).result is Result.PLAYING for who in participants)
    gaps = []
    for who in doubtful:
        total = stated[who.number]
        earned = sum((entry.points for entry in who.entries[:rounds]), ZERO)
        adjusted = sum((adjustment.points for adjustment in who.adjustments), ZERO)
        # Programs differ on whether a total has the penalties, and the byes of unfinished rounds.
        ahead = [ZERO, sum((entry.points for entry in who.entries[rounds:]), ZERO)]
        if in_play and who.entry(rounds).result.is_bye:
            ahead.append(-who.entry(rounds).points)
        fair = [earned + bye + extra for bye in ahead for extra in (adjusted, ZERO)]
        if not any(_is_printed_as(points, total) for points in fair):
            empty = [n for n in blanks.get(who.number, ()) if n <= rounds]
            byes, guessed = _byes(who, total - earned - adjusted, empty, scoring)
            gaps.append(_Gap(who, total, earned + adjusted, byes, guessed))
    return gaps


def _not_adding_up(
    participants: Sequence[Participant], stated: Mapping[int, Fraction]
) -> Iterator[Participant]:
    """Those whose total needs an exact look. Floats find them ten times faster than fractions."""
    rough: dict[int, float] = {}  # by id(): the entries share a few fractions, slow to hash
    for who in participants:
        if (total := stated.get(who.number)) is None:
            continue
        try:
            earned = sum([rough[id(entry.points)] for entry in who.entries])
        except KeyError:
            rough |= {id(entry.points): float(entry.points) for entry in who.entries}
            earned = sum(rough[id(entry.points)] for entry in who.entries)
        if abs(earned - total.numerator / total.denominator) > 1e-9:
            yield who


def _is_printed_as(points: Fraction, total: Fraction) -> bool:
    """Equal, or as near as one decimal can show a quarter point."""
    return points == total or (10 % points.denominator != 0 and 20 * abs(points - total) <= 1)


def _byes(
    who: Participant, gap: Fraction, empty: list[int], scoring: Scoring
) -> tuple[dict[int, Result], bool]:
    """Byes worth `gap` in the `empty` rounds, and whether other byes would do as well.

    Half-point byes are preferred to full ones, and early rounds to those after the last game.
    """
    half, full = scoring.half_bye - scoring.zero_bye, scoring.pairing_bye - scoring.zero_bye
    empty = sorted(n for n in empty if who.entry(n).result is Result.ZERO_BYE)
    last_seen = max((n for n, entry in enumerate(who.entries, 1) if entry.opponent), default=0)
    for rounds in ([n for n in empty if n < last_seen], empty):
        for fulls in range(len(rounds) + 1):
            rest = gap - fulls * full
            halves = rest / half if half else ZERO
            whole = halves * half == rest and halves.denominator == 1
            if whole and 0 <= halves <= len(rounds) - fulls:
                kinds = [Result.HALF_BYE] * int(halves) + [Result.PAIRING_BYE] * fulls
                return dict(zip(rounds, kinds, strict=False)), fulls > 0 or len(kinds) < len(empty)
    return {}, False


def _with_byes(event: Tournament, gaps: list[_Gap]) -> Tournament:
    changed = {}
    for gap in gaps:
        byes = {
            round: gap.who.entry(round)._replace(result=bye, points=event.scoring.points(bye))
            for round, bye in gap.byes.items()
        }
        changed[gap.who.number] = with_rounds(gap.who, byes)
    notes = []
    remedy = Remedy("To leave them out, give {}.", _TRUST_RESULTS)
    if sure := [gap for gap in gaps if not gap.guessed]:
        told = "The stated totals show byes in rounds left blank: {byes:40}."
        notes.append(Note("byes-inferred", told, remedy=remedy, byes=_bye_list(sure)))
    if guessed := [gap for gap in gaps if gap.guessed]:
        told = (
            "The stated totals show byes in rounds left blank, but the round or the kind of these "
            "is a guess: {byes:40}. Enter them in the file to be sure."
        )
        notes.append(Note("byes-guessed", told, True, remedy=remedy, byes=_bye_list(guessed)))
    participants = tuple(changed.get(who.number, who) for who in event.participants)
    return replace(event, participants=participants, notes=(*event.notes, *notes))


def _bye_list(gaps: list[_Gap]) -> list[Phrase]:
    told, listed = "{half:?half-point|pairing} bye in round {round}", []
    for gap in gaps:
        byes = [Phrase(told, half=bye is Result.HALF_BYE, round=n) for n, bye in gap.byes.items()]
        listed.append(Phrase("{name} ({byes})", name=gap.who.name, byes=byes))
    return listed


def _with_scores(event: Tournament, scores: Mapping[int, Fraction], gaps: list[_Gap]) -> Tournament:
    told = "The stated totals were trusted over the results of {totals}."
    remedy = Remedy("To add up the results instead, give {}.", _TRUST_RESULTS)
    totals = _totals(gaps)
    note = Note("totals-trusted", told, True, affects=Affects.NOTHING, remedy=remedy, totals=totals)
    participants = tuple(replace(who, score=scores.get(who.number)) for who in event.participants)
    return replace(event, participants=participants, notes=(*event.notes, note))


def _totals(gaps: list[_Gap]) -> list[Phrase]:
    told = "{name} (stated {stated}, results {earned})"
    return [Phrase(told, name=gap.who.name, stated=gap.stated, earned=gap.earned) for gap in gaps]


def _on_another_scale(
    event: Tournament, stated: Mapping[int, Fraction], blanks: Blanks
) -> Tournament | None:
    """The event on a well-known scale that gives every total, if the file declared none."""
    if event.scoring != STANDARD or event.teams:
        return None
    for scoring in _KNOWN_SCALES:
        pay = [scoring.points(result) for result in Result]
        participants = tuple(
            replace(who, entries=tuple(e._replace(points=pay[e.result]) for e in who.entries))
            for who in event.participants
        )
        # A few lines rule out most scales, and cost less than the whole field.
        if not all(g.byes for g in _gaps(participants[:20], scoring, event.rounds, stated, blanks)):
            continue
        gaps = _gaps(participants, scoring, event.rounds, stated, blanks)
        if all(gap.byes for gap in gaps) and 2 * len(gaps) < len(stated):
            told = "The file names no scoring, but its totals fit {scale}, so that was used."
            remedy = Remedy("For 1-½-0, give {}.", _TRUST_RESULTS)
            scale = "-".join(map(figure, pay[:3]))
            notes = (*event.notes, Note("scoring-inferred", told, True, remedy=remedy, scale=scale))
            return replace(event, participants=participants, scoring=scoring, notes=notes)
    return None


def _refusals(gaps: list[_Gap], source: str, teams: bool, numbered: bool) -> list[Message]:
    return [
        Message(
            "total-differs",
            "{numbered:?{teams:?team|player} {number} ({name})|{name}} has "
            "{stated:# point|# points} stated, but the results add up to {earned}.",
            at=Place(source, gap.who.line),
            remedy=Remedy(
                "Correct the file, or give {} or {}.", _TRUST_RESULTS, Setting("trust", "points")
            ),
            numbered=numbered,
            teams=teams,
            number=gap.who.number,
            name=gap.who.name,
            stated=gap.stated,
            earned=gap.earned,
        )
        for gap in gaps
    ]
