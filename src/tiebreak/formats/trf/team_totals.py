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
    found = {gap.team.number: gap for gap in gaps(event, teams)}
    if trust is None:
        raise InputError(
            Message(
                "team-totals-differ",
                "team {number} ({name}) has {stated_match} match points and {stated_game} game "
                "points stated, but its matches give {match} and {game}.",
                at=Place(event.source, gap.team.line.number),
                remedy=Remedy(
                    "Correct the file, or give {} or {}.",
                    Setting("trust", "results"),
                    Setting("trust", "points"),
                ),
                number=number,
                name=gap.team.name,
                stated_match=gap.stated[0],
                stated_game=gap.stated[1],
                match=gap.earned[0],
                game=gap.earned[1],
            )
            for number, gap in found.items()
        )
    names = [gap.team.name for gap in found.values()]
    if trust == "results":
        note = Note(
            "totals-ignored",
            "The results were trusted over the stated totals of {teams}.",
            warning=True,
            affects=Affects.NOTHING,
            teams=names,
        )
        return annotated(event, [note])
    participants = tuple(
        replace(who, adjustments=(*who.adjustments, _difference(found[who.number])))
        if who.number in found
        else who
        for who in event.participants
    )
    note = Note(
        "totals-trusted",
        "The stated totals of {teams} were trusted, and the differences count as adjustments.",
        warning=True,
        affects=Affects.NOTHING,
        teams=names,
    )
    return replace(event, participants=participants, notes=(*event.notes, note))


def _difference(gap: Gap) -> Adjustment:
    return Adjustment(gap.stated[0] - gap.earned[0], None, gap.stated[1] - gap.earned[1])
