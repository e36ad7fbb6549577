"""A team event seen as an event of its players, for board prizes."""

from dataclasses import replace

from tiebreak.model.errors import UsageError
from tiebreak.model.tournament import Tournament


def players_of(event: Tournament) -> Tournament:
    """The players' own tournament, with the notes and origin of the teams'."""
    if not event.teams:
        raise UsageError("--players is for team events, and this is not one. Leave it out.")
    players = event.teams.players
    if players is None:
        raise UsageError(
            "The file gives the matches, but not who played in them. "
            "Use a TRF, a PGN or a list of boards with the players' names."
        )
    notes = tuple(dict.fromkeys((*event.notes, *players.notes)))
    return replace(
        players, of_team_players=True, notes=notes, source=event.source, checksum=event.checksum
    )
