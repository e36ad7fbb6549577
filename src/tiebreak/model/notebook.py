"""What a result's `_repr_html_` calls, so that a notebook shows it as a table."""

from importlib import import_module


def in_notebook(result: object) -> str:
    """A notebook asks the result itself, which knows no reports. So it goes by the front door."""
    html: str = import_module("tiebreak.commands.library").in_notebook(result)
    return html
