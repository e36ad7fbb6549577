"""The page's controls, which are made from the settings, and how a message names one."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader

from tiebreak.commands.inputs import Inputs
from tiebreak.commands.options import options_of
from tiebreak.commands.table import COMMANDS
from tiebreak.engine.registry import criteria, lookup
from tiebreak.examples import EXAMPLES
from tiebreak.model.messages import Command, FundKey, Message, Pointer, Setting, Wording
from tiebreak.page.fund_controls import ENTRIES, editor_button, editor_label, in_editor
from tiebreak.report.html.templating import ASSETS, environment
from tiebreak.report.renderers.printable import printable
from tiebreak.rules.rulebooks import RULEBOOKS
from tiebreak.rules.settings import Ranking

_HERE = Path(__file__).parent
# Not `mimetypes`, which on Windows goes by the registry and may call a script plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def index(upload_bytes: int, served: bool = True) -> str:
    """The page. The settings of the standings stand at its side, and each tab has its own."""
    records = (Ranking, COMMANDS["standings"].module.Settings, Inputs)
    side = {option.name: option for record in records for option in options_of(record)}
    tabs = {
        command: [option for name, option in command.options.items() if name not in side]
        for command in COMMANDS.values()
        if command.tab
    }
    takes = {
        name: {option.name: option.repeats for option in command.options.values()}
        for name, command in COMMANDS.items()
    }
    offered = [
        each
        for tiebreak in criteria()
        for each in (
            tiebreak,
            *(lookup(f"{tiebreak.code}/{cut}") for cut in tiebreak.criterion.usual_cuts),
        )
    ]
    templates = environment().overlay(loader=FileSystemLoader(_HERE / "templates"))
    return templates.get_template("page.html").render(
        examples=EXAMPLES,
        rulebooks=RULEBOOKS,
        tiebreaks=offered,
        side=side,
        fund_entries=ENTRIES,
        tabs=tabs,
        takes=json.dumps(takes),
        upload_bytes=upload_bytes,
        served=served,
    )


def static_files() -> dict[str, tuple[bytes, str]]:
    """The page's scripts and styles by name, each with its media type."""
    return {
        path.name: (path.read_bytes(), _TYPES[path.suffix])
        for folder in (ASSETS, _HERE / "static")
        for path in folder.iterdir()
        if path.suffix in _TYPES
    }


@cache
def on_page(command: str) -> Wording:
    """A setting goes by its control's label, if this view has that control."""
    options = COMMANDS[command].options

    def wording(pointer: Pointer) -> str | None:
        if isinstance(pointer, Command):
            has_tab = pointer.name in COMMANDS and COMMANDS[pointer.name].tab
            return f"“{pointer.name.capitalize()}”" if has_tab else None
        if isinstance(pointer, FundKey) or in_editor(pointer):
            return editor_label(pointer) if command == "prizes" else None
        if pointer.name not in options:
            return None
        about = options[pointer.name].about
        if pointer.value is None or pointer.value is True:
            return f"“{about.label}”"
        return f"“{about.label}: {(about.choices or {}).get(str(pointer.value), pointer.value)}”"

    return wording


def pieces(message: Message, command: str) -> list[Any]:
    """A message for the page's script: text, and a record for each control that it names."""
    wording = on_page(command)
    return [
        printable(piece) if isinstance(piece, str) else _control(piece, wording(piece))
        for piece in message.pieces(wording)
    ]


def _control(pointer: Pointer, label: str | None) -> object:
    if not label:
        return pointer.name.replace("_", " ")
    if isinstance(pointer, FundKey) or in_editor(pointer):
        return {"label": printable(label), **editor_button(pointer)}
    if not isinstance(pointer, Setting):
        return {"label": label, "command": pointer.name}
    return {"label": printable(label), "setting": pointer.name, "value": pointer.value}
