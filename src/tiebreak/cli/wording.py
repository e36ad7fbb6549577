"""How a terminal names a setting."""

from tiebreak.model.messages import Command, Pointer


def in_terminal(pointer: Pointer) -> str:
    """`--trust results`, `-t`, `` `tiebreak list` ``."""
    if isinstance(pointer, Command):
        return f"`tiebreak {pointer.name}`"
    flag = {"tiebreaks": "-t", "output": "-o"}.get(pointer.name)
    flag = flag or "--" + pointer.name.replace("_", "-")
    if pointer.value is None or pointer.value is True:
        return flag
    return f'{flag} "{pointer.value}"' if " " in str(pointer.value) else f"{flag} {pointer.value}"
