"""The page's controls, which are made from the settings, and how a message names one."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Self

from jinja2 import FileSystemLoader

from tiebreak.commands.event_file.keys import event_keys, prize_keys
from tiebreak.commands.inputs import Inputs
from tiebreak.commands.options import options_of
from tiebreak.commands.table import COMMANDS
from tiebreak.engine.registry import criteria, lookup
from tiebreak.examples import EXAMPLES
from tiebreak.model.messages import Action, Command, FundKey, Message, Pointer, Setting, Typed
from tiebreak.page.fund_controls import ENTRIES, editor_button, editor_label, in_editor
from tiebreak.report.html.templating import ASSETS, environment
from tiebreak.report.renderers.printable import printable
from tiebreak.rules.rulebooks import RULEBOOKS
from tiebreak.rules.settings import About, Ranking

_HERE = Path(__file__).parent
# Not `mimetypes`, which on Windows goes by the registry and may call a script plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_DOWNLOADS: dict[object, str] = {"trf26": "TRF26", "csv": "List of games", "json": "JSON"}


def index(upload_bytes: int, served: bool = True) -> str:
    """The page. The settings of the standings stand at its side, and each tab has its own."""
    records = (Ranking, COMMANDS["standings"].module.Settings, Inputs)
    side = {option.name: option for record in records for option in options_of(record)}
    tabs = {
        command: [
            option
            for name, option in command.options.items()
            if name not in side or option.about.label != side[name].about.label
        ]
        for command in COMMANDS.values()
        if command.tab
    }
    takes = {name: list(command.options) for name, command in COMMANDS.items()}
    stored = {option.name: key for key, option in event_keys().items()}
    stored |= {name: f"prizes.{name}" for name in prize_keys() if name != "fund"}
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
        stored=stored,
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


class Button(str):
    """Its label, with the `data` from which the page's script knows what it does."""

    data: dict[str, object]

    def __new__(cls, label: str, /, **data: object) -> Self:
        self = super().__new__(cls, printable(label))
        self.data = {key: value for key, value in data.items() if value not in (None, "")}
        return self


@cache
def on_page(command: str) -> Callable[[Pointer], Button | None]:
    """A setting goes by its control's label. The control may be in another tab."""
    tabs = (each for each in reversed(COMMANDS.values()) if each.tab)
    options = {k: v for each in (*tabs, COMMANDS[command]) for k, v in each.options.items()}

    def wording(pointer: Pointer) -> Button | None:
        if isinstance(pointer, Action):
            first, *also = ([each.name, each.value] for each in pointer.settings)
            data = {"setting": first[0], "value": first[1], "also": json.dumps(also)}
            return Button(pointer.name, command=pointer.command, **data)
        if pointer == Command("list"):  # the editor of the list offers every tie-break
            return wording(Setting("tiebreaks"))
        if isinstance(pointer, Command):
            has_tab = pointer.name in COMMANDS and COMMANDS[pointer.name].tab
            label = f"“{pointer.name.capitalize()}”"
            return Button(label, command=pointer.name) if has_tab else None
        if isinstance(pointer, FundKey) or in_editor(pointer):
            called = editor_label(pointer) if command == "prizes" else None
            return Button(called, **editor_button(pointer)) if called else None
        if isinstance(pointer, Typed):
            return None
        if pointer.name == "format" and pointer.value in _DOWNLOADS:
            return Button(f"“{_DOWNLOADS[pointer.value]}”", setting="format", value=pointer.value)
        return (
            _to_control(pointer, options[pointer.name].about) if pointer.name in options else None
        )

    return wording


def _to_control(setting: Setting, about: About) -> Button:
    """A value such as `7:1:2=1-0` is for those who type. Only an `Action` gives one."""
    value = None if "=" in about.metavar else setting.value
    if value is None or value is True:
        return Button(f"“{about.label}”", setting=setting.name, value=value)
    shown = (about.choices or {}).get(str(value), value)
    return Button(f"“{about.label}: {shown}”", setting=setting.name, value=value)


def pieces(message: Message, command: str) -> list[Any]:
    """A message for the page's script: text, and a record for each control or link."""
    wording = on_page(command)
    to_save = message.facts.get("to_save")  # an address that we made: a user's text is no link

    def drawn(piece: str | Pointer) -> object:
        if isinstance(piece, str):
            return {"label": piece, "href": piece} if piece == to_save else printable(piece)
        button = wording(piece)
        return {"label": button, **button.data} if button else piece.name.replace("_", " ")

    return list(map(drawn, message.pieces(wording)))
