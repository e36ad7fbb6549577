"""How a terminal names a setting."""

from tiebreak.model.messages import Command, FundKey, Pointer

SHORT_FLAGS = {"tiebreaks": "-t", "output": "-o"}


def flag(name: str) -> str:
    """The long option of a setting."""
    return "--" + name.replace("_", "-")


def in_terminal(pointer: Pointer) -> str:
    """`--trust results`, `-t`, `` `tiebreak list` ``."""
    if isinstance(pointer, Command):
        return f"`tiebreak {pointer.name}`"
    if isinstance(pointer, FundKey):
        return pointer.written
    name = SHORT_FLAGS.get(pointer.name) or flag(pointer.name)
    if pointer.value is None or pointer.value is True:
        return name
    return f'{name} "{pointer.value}"' if " " in str(pointer.value) else f"{name} {pointer.value}"
