"""Changed results, entered under the system by which the event will be ranked."""

from collections.abc import Iterable
from dataclasses import replace

from tiebreak.model.changes import Change
from tiebreak.model.tournament import Tournament, with_results
from tiebreak.rules.defaults import choose_system


def what_if(
    event: Tournament, changes: Iterable[Change], system: str | None, official: bool = False
) -> Tournament:
    """A round robin takes games that are not listed yet, and Keizer scores cannot follow a change.

    That holds whether the system is the file's, the user's or a guess.
    """
    chosen, _ = choose_system(event, system)
    if chosen == (event.system or "swiss"):
        return with_results(event, changes, official)
    return replace(
        with_results(replace(event, system=chosen), changes, official), system=event.system
    )
