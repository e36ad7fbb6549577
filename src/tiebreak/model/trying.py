"""A changed result as a setting, for a button that tries it."""

import re

from tiebreak.model.messages import Setting
from tiebreak.model.tournament import Tournament


def to_try(event: Tournament, change: str) -> Setting:
    """`change` goes by numbers. Where those are only rows, names take their place.

    The page keeps a change, and rows are numbered anew when spellings are merged or players come.
    """
    if event.has_start_numbers:
        return Setting("set", change)
    game, _, result = change.partition("=")
    parts = game.split(":")
    first = int(len(parts) > 2)  # after the round, if there is one
    parts[first : first + 2] = (_called(event, int(n)) for n in parts[first : first + 2])
    return Setting("set", f"{':'.join(parts)}={result}")


def _called(event: Tournament, number: int) -> str:
    name = event.participant(number).name if number else ""
    is_plain = not re.search(r"[:=;]|^\d*$", name)
    return (
        name
        if is_plain and sum(who.name == name for who in event.participants) == 1
        else str(number)
    )
