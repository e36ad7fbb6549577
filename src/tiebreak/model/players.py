"""A team event seen as an event of its players, for board prizes."""

from dataclasses import replace

from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Setting
from tiebreak.model.tournament import Tournament


def players_of(event: Tournament) -> Tournament:
    """The players' own tournament, with the notes and origin of the teams'."""
    if not event.teams:
        sentence = "{setting} is for team events, and this is not one. Leave it out."
        raise UsageError(Message("not-a-team-event", sentence, setting=Setting("players")))
    players = event.teams.players
    if players is None:
        sentence = (
            "The file gives the matches, but not who played in them. "
            "Use a TRF, a PGN or a list of boards with the players' names."
        )
        raise UsageError(Message("players-not-given", sentence))
    notes = tuple(dict.fromkeys((*event.notes, *players.notes)))
    return replace(
        players, of_team_players=True, notes=notes, source=event.source, checksum=event.checksum
    )
