"""How a terminal names a setting."""

import re
import shlex

from tiebreak.model.messages import Action, Command, FundKey, Pointer, Typed

SHORT_FLAGS = {"tiebreaks": "-t", "output": "-o"}


def flag(name: str) -> str:
    """The long option of a setting."""
    return "--" + name.replace("_", "-")


def in_terminal(pointer: Pointer) -> str | None:
    """`--trust results`, `-t`, `` `tiebreak list` ``."""
    if isinstance(pointer, Action):
        return None
    if isinstance(pointer, Command):
        return f"`tiebreak {pointer.name}`"
    if isinstance(pointer, FundKey | Typed):
        return pointer.written
    name = SHORT_FLAGS.get(pointer.name) or flag(pointer.name)
    if pointer.value is None or pointer.value is True:
        return name
    return f"{name} {_quoted(str(pointer.value))}"


def _quoted(value: str) -> str:
    """As it must be typed. Double quotes serve on Windows too, but some signs act inside them."""
    if re.search(r'["$`]', value):
        return shlex.quote(value)
    return f'"{value}"' if re.search(r"[ ';&|<>()]", value) else value
