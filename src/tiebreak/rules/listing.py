"""The rulebooks and the default lists, for programs that offer them."""

from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message
from tiebreak.rules.codes import split_list
from tiebreak.rules.rulebooks import EDITIONS, RULEBOOKS, USUAL_LISTS, Rulebook, rulebook


def rulebooks() -> tuple[Rulebook, ...]:
    """Every named rulebook, with its `name`, its `summary` and, for FIDE's editions, `since`."""
    return tuple(RULEBOOKS.values())


def default_tiebreaks(system: str = "swiss", rules: str | None = None) -> tuple[str, ...]:
    """The list of an event that has none: the rulebook's own, or else our usual guess.

    `system` is `swiss`, `round-robin`, `keizer`, `team` or `team players`.
    """
    if system not in USUAL_LISTS:
        sentence, systems = "Unknown system {asked!r}. There are: {systems}.", list(USUAL_LISTS)
        raise UsageError(Message("system-unknown", sentence, asked=system, systems=systems))
    book = EDITIONS[0] if rules is None else rulebook(rules)
    return tuple(split_list(book.lists.get(system) or USUAL_LISTS[system]))
