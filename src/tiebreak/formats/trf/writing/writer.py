"""Puts a TRF's records together."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from tiebreak.formats.trf.header import GAME_POINTS_FIRST
from tiebreak.formats.trf.organiser import fact_lines
from tiebreak.formats.trf.tiebreaks import list_lines, primary_score
from tiebreak.formats.trf.writing import scoring as scales
from tiebreak.formats.trf.writing.fields import no_room, one_line, total
from tiebreak.formats.trf.writing.players import player_lines
from tiebreak.formats.trf.writing.team_writer import TeamLines
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Place
from tiebreak.model.results import ZERO, Result, Scoring
from tiebreak.model.tournament import Adjustment, Participant, TeamPlay, Tournament

_TYPES = {"swiss": "Swiss-System", "round-robin": "Round Robin", "keizer": "Keizer"}
_LONGEST_NAME = 1_000


def write_trf(event: Tournament, edition: str) -> str:
    """The text of a `trf16` or `trf26` file, padded by characters."""
    new = edition == "trf26"
    try:
        if not event.has_rounds:
            told = "TRF cannot hold games without their rounds, so nothing was written."
            raise no_room("rounds-needed", told)
        if event.teams and not event.teams.players:
            told = "TRF cannot hold matches without their players' games, so nothing was written."
            raise no_room("players-needed", told)
        body = _team_event(event, event.teams, new) if event.teams else _individual(event, new)
        return "".join(f"{line}\n" for line in (*_header(event, new), *body))
    except UsageError as error:
        raise UsageError(each.placed(Place(event.source)) for each in error.messages) from None


def earned(who: Participant, with_adjustments: bool) -> Fraction:
    """The points of every round, and perhaps the penalties and bonuses."""
    extra = [each.points for each in who.adjustments if with_adjustments]
    return sum((entry.points for entry in who.entries), sum(extra, ZERO))


def _header(event: Tournament, new: bool) -> Iterator[str]:
    players = (event.teams and event.teams.players) or event
    yield f"012 {one_line(event.name, _LONGEST_NAME)}".rstrip()
    if day := event.start_date:
        yield f"042 {day.year:04}/{day.month:02}/{day.day:02}"
    yield f"062 {len(players.participants)}"
    yield f"072 {sum(bool(who.rating) for who in players.participants)}"
    yield f"082 {len(event.participants) if event.teams else 0}"
    primary = primary_score(event)
    fixed = event.fixed_pairings if event.system == "round-robin" else None
    words = [fixed.title() if fixed else _TYPES[event.system]] if event.system else []
    if new and event.teams and primary == "GP" and event.system != "swiss":
        words.append(GAME_POINTS_FIRST)
    if words:
        yield f"092 {'Team' if event.teams else 'Individual'}: {', '.join(words)}"
    if event.planned_rounds:
        yield f"{'142' if new else 'XXR'} {max(event.planned_rounds, event.rounds)}"
    if new and event.system in ("swiss", "round-robin"):
        # CUSTOM, because the source does not say whose pairing rules were followed.
        kind = (fixed or event.system).replace("-", "").upper()
        if event.teams and event.system == "swiss":
            kind += f"_{primary}"
        of_teams = event.teams and fixed in (None, "knockout")  # the other two have one code each
        yield f"192 CUSTOM_{'TEAM_' if of_teams else ''}{kind}"
    if new:
        yield from map(one_line, list_lines(event))
        yield from fact_lines(event)


def _individual(event: Tournament, new: bool) -> Iterator[str]:
    field = event.participants
    if new and event.system != "keizer":
        field = tuple(map(_with_score_as_adjustment, field))
    totals = {who.number: earned(who, with_adjustments=new) for who in field}
    if event.system == "keizer":  # whose scores a reader takes from the stated totals
        scores = {who.number: who.score for who in field if who.score is not None}
        if all(total(score).strip() for score in scores.values()):
            totals |= scores
    yield from scales.game_scoring_lines(event.scoring, new, _unknown(event))
    yield from player_lines(event, totals)
    if new:
        yield from _awards(event, field).lines()


def _unknown(event: Tournament) -> Fraction:
    """What a game without a result pays for now."""
    entries = (entry for who in event.participants for entry in who.entries)
    return max((entry.points for entry in entries if entry.result is Result.PLAYING), default=ZERO)


def _with_score_as_adjustment(who: Participant) -> Participant:
    rest = ZERO if who.score is None else who.score - earned(who, with_adjustments=True)
    if not rest or total(rest).isspace():
        return who
    return replace(who, adjustments=(*who.adjustments, Adjustment(rest)))


def _awards(event: Tournament, field: tuple[Participant, ...]) -> scales.Awards:
    awards, scoring = scales.Awards(), event.scoring
    # Record 162 has one figure for an absence and a forfeit loss.
    absent = scoring.zero_bye
    implied = Scoring(scoring.win, scoring.draw, scoring.loss, forfeit_loss=absent, zero_bye=absent)
    implied = replace(implied, pairing_bye=scoring.pairing_bye)
    for kind, points in scales.departures(scoring, implied):
        awards.add(kind, None, points)
    for who in field:
        for round in range(1, max(event.rounds, len(who.entries)) + 1):
            entry = who.entry(round)
            if entry.points != scoring.points(entry.result):
                awards.add(entry.result, None, entry.points, round, who.number)
        for each in who.adjustments:
            awards.add(None, None, each.points, each.round, who.number)
    return awards


def _team_event(event: Tournament, play: TeamPlay, new: bool) -> Iterator[str]:
    assert play.players
    teams = TeamLines(event, play, play.players)
    yield from scales.game_scoring_lines(play.game_scoring, new, _unknown(play.players))
    if new:
        yield teams.colour_line()
        yield scales.match_scoring_line(event.scoring)
    field = play.players.participants
    totals = {who.number: earned(who, with_adjustments=False) for who in field}
    yield from player_lines(play.players, totals)
    yield from teams.lines() if new else teams.old_lines()
