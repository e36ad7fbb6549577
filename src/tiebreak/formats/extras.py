"""How to get the library that a kind of file needs."""

from tiebreak.model.messages import Remedy, Typed


def to_install(library: str, extra: str) -> Remedy:
    """Under pipx or uv, `pip` belongs to another Python."""
    return Remedy(
        "Or run {}; with pipx or uv, install the program again with its extra {}.",
        Typed(f"python -m pip install {library}"),
        Typed(extra),
    )
