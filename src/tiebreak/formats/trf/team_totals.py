"""Compares the match points and game points in record 310 with the matches."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tiebreak.formats.annotation import annotated
from tiebreak.formats.source import Trust
from tiebreak.formats.trf.team_records import Team
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Place, Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import ZERO, Entry, Result
from tiebreak.model.tournament import Adjustment, Participant, Tournament


class Gap(NamedTuple):
    """A team's match points and game points, as stated and as earned."""

    team: Team
    stated: tuple[Fraction, Fraction]
    earned: tuple[Fraction, Fraction]


def team_totals(team: Participant, rounds: int | None = None) -> tuple[Fraction, Fraction]:
    """Match points and game points, with penalties."""
    parts: tuple[Entry | Adjustment, ...] = (*team.entries[:rounds], *team.adjustments)
    return sum((p.points for p in parts), ZERO), sum((p.game_points or ZERO for p in parts), ZERO)


def gaps(event: Tournament, teams: list[Team]) -> list[Gap]:
    """The teams whose stated totals are wrong. A column that is 0 throughout states nothing."""
    has_match = any(team.match_points for team in teams)
    has_game = any(team.game_points for team in teams)
    last = event.rounds
    in_play = any(who.entry(last).result is Result.PLAYING for who in event.participants)
    found = []
    for team in teams:
        who = event.participant(team.number)
        stated = (team.match_points if has_match else None, team.game_points if has_game else None)
        # A total may or may not have the penalties, a coming bye, or an unfinished round.
        fair = [
            team_totals(each, rounds)
            for each in (who, replace(who, adjustments=()))
            for rounds in (last, None, last - in_play)
        ]
        if who.entry(last).result is Result.PLAYING:
            so_far = sum((points or ZERO for points in who.entry(last).boards), ZERO)
            fair += [(match, game + so_far) for match, game in fair]
        if not any(all(s in (None, f) for s, f in zip(stated, pair, strict=True)) for pair in fair):
            match, game = (fair[0][n] if s is None else s for n, s in enumerate(stated))
            found.append(Gap(team, (match, game), fair[0]))
    return found


def settled(event: Tournament, teams: list[Team], trust: Trust | None) -> Tournament:
    """The event under the results or the totals, as `trust` says. Without it, a refusal."""
    found = gaps(event, teams)
    if trust is None:
        raise InputError(_refusal(gap, event.source) for gap in found)
    if trust == "results":
        code, told = "totals-ignored", "The results were trusted over the stated totals of {teams}."
    else:
        code = "totals-trusted"
        told = "The stated totals of {teams} were trusted. The differences count as adjustments."
        field = {who.number: who for who in event.participants}
        for team, stated, earned in found:
            who = field[team.number]
            rest = Adjustment(stated[0] - earned[0], None, stated[1] - earned[1])
            field[team.number] = replace(who, adjustments=(*who.adjustments, rest))
        event = replace(event, participants=tuple(field.values()))
    names = [gap.team.name for gap in found]
    return annotated(event, [Note(code, told, True, affects=Affects.NOTHING, teams=names)])


def _refusal(gap: Gap, source: str) -> Message:
    ways = Setting("trust", "results"), Setting("trust", "points")
    return Message(
        "team-totals-differ",
        "team {number} ({name}) has {stated_match} match points and {stated_game} game points "
        "stated, but its matches give {match} and {game}.",
        at=Place(source, gap.team.line.number),
        remedy=Remedy("Correct the file, or give {} or {}.", *ways),
        number=gap.team.number,
        name=gap.team.name,
        stated_match=gap.stated[0],
        stated_game=gap.stated[1],
        match=gap.earned[0],
        game=gap.earned[1],
    )
