"""Reads an event file into each section's settings, and reports every fault at once."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from tiebreak.commands.event_file import VERSION
from tiebreak.commands.event_file.keys import (
    OF_ONE_SECTION,
    event_keys,
    key_of,
    nearest,
    prize_keys,
    tidy,
    value_of,
)
from tiebreak.commands.inputs import File
from tiebreak.commands.options import Option
from tiebreak.formats.source import Source
from tiebreak.model.errors import InputError, TiebreakError
from tiebreak.model.messages import Message, Phrase, Place
from tiebreak.model.notes import Note
from tiebreak.model.toml import MAX_TOML_BYTES, NotTomlError, parse_toml
from tiebreak.rules.settings import About, Penalty

MAX_SECTIONS = 100
_NAME = Option("name", About("", ""))
_OF_A_PENALTY = {name: Option(name, About("", "")) for name in Penalty._fields}
_OF_A_PENALTY["round"] = Option("round", About("", "", least=1), int)
_PRIZES_OF_ONE_SECTION = ("exclude", "declined", "play_off")


class Section(NamedTuple):
    """The settings of one tournament, by their names. An event without sections has one."""

    name: str
    event: str  # the name of the whole event, if the file gives one
    values: Mapping[str, Any]
    prizes: Mapping[str, Any]  # the settings of that command


def read_sections(file: File) -> tuple[list[Section], list[Note]]:
    """Every section, with what it inherits from the top of the file."""
    with Source(file.open(), name=file.name) as source:
        if len(source.data) > MAX_TOML_BYTES:
            sentence = "this is past an event file's limit of {kb} kB. Check that it is the one."
            raise source.refusal("event-file-too-long", sentence, kb=MAX_TOML_BYTES // 1000)
        reader = _Reader(file.name, source.text)
    sections = list(reader.sections())
    if reader.faults:
        raise InputError({(each.code, repr(each)): each for each in reader.faults}.values())
    return sections, source.notes


def _inherited(shared: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A section's prizes, key by key, except that a `fund` is a whole."""
    if "fund" in own or ("fund" in shared and own.keys() - prize_keys().keys()):
        shared = {key: v for key, v in shared.items() if key in prize_keys() and key != "fund"}
    return shared | own


class _Reader:
    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, text
        self.faults: list[Message] = []

    def sections(self) -> Iterator[Section]:
        keys = self._table(self._parsed())
        self._check_version(keys.pop("version", VERSION))
        tables = keys.pop("section") if isinstance(keys.get("section"), list | dict) else []
        top, prizes = self._settings(keys, "version")
        event = top.pop("name", "")
        if not tables:
            yield self._section("", event, top, prizes)
            return
        if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
            sentence = 'start each section with a line [[section]], and then name = "Open".'
            self._refuse("section", "not-a-section", sentence)
            return
        if len(tables) > MAX_SECTIONS:
            sentence = "the limit is {most} sections. Split the file."
            self._refuse("", "too-many-sections", sentence, most=MAX_SECTIONS)
            return
        personal = [key_of(name) for name in OF_ONE_SECTION if top.get(name)]
        for key in personal + [key for key in _PRIZES_OF_ONE_SECTION if prizes.get(key)]:
            sentence = "{key} belongs to one section. Move it below that section's [[section]]."
            self._refuse(key, "key-of-section", sentence, key=key)
        names: set[str] = set()
        for table in tables:
            own, own_prizes = self._settings(self._table(table))
            name = " ".join(own.pop("name", "").split())
            if not name or name.casefold() in names:
                sentence = 'give each [[section]] a name of its own, such as name = "Open".'
                self._refuse("", "section-unnamed", sentence)
            names.add(name.casefold())
            # Sections that share a results file are told apart in it by their names.
            picked = {} if "results" in own else {"section": name}
            yield self._section(name, event, top | picked | own, _inherited(prizes, own_prizes))

    def _parsed(self) -> dict[str, Any]:
        try:
            return parse_toml(self.text)
        except NotTomlError as error:
            at = Place(self.name, error.line)
            text = error.text[:60]
            if not error.line:
                sentence = "this is not an event file. Check that it is the right file."
            elif error.repeats_a_key:
                sentence = (
                    "{text!r} is not valid TOML. Give each key once. Below a "
                    "[[section]], its headings are [section.prizes] and [[section.penalty]]."
                )
            else:
                sentence = (
                    "{text!r} is not valid TOML. Put words in quotes and lists in "
                    'brackets, as in ["Ann", "Bob"], and write / between folders.'
                )
            raise InputError(Message("event-file-not-toml", sentence, at=at, text=text)) from None

    def _check_version(self, version: object) -> None:
        """Before any key, since a later version may have others."""
        if str(version) != str(VERSION):
            sentence = (
                "the file is of version {version}, and this release reads version {known}. "
                "Update tiebreak, or correct the number."
            )
            at, version = self._place("version"), str(version)[:20]
            raise InputError(
                Message("event-file-version", sentence, at=at, version=version, known=VERSION)
            )

    def _settings(self, keys: dict[str, Any], *more: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """The values of one level of the file, and its prizes as they are written."""
        prizes = keys.pop("prizes", {})
        if not isinstance(prizes, dict):
            prizes = {"places" if isinstance(prizes, list) else "fund": prizes}
        penalties = keys.pop("penalty", [])
        values = self._values(keys, {**event_keys(), "name": _NAME}, ("prizes", *more))
        for given in penalties if isinstance(penalties, list) else [penalties]:
            values["penalty"] = (*values.get("penalty", ()), *self._penalty(given))
        return values, self._table(prizes)

    def _penalty(self, given: Any) -> Iterator[Penalty | str]:
        if not isinstance(given, dict):
            yield from self._values({"penalty": [given]}, event_keys()).get("penalty", ())
            return
        before = len(self.faults)
        values = self._values(self._table(given), _OF_A_PENALTY)
        if {"player", "points"} <= values.keys():
            yield Penalty(**values)
        elif len(self.faults) == before:
            sentence = 'a [[penalty]] needs a player and points: player = "Teal", points = 0.5.'
            self._refuse("penalty", "penalty-incomplete", sentence)

    def _section(
        self, name: str, event: str, values: dict[str, Any], fund: dict[str, Any]
    ) -> Section:
        if not fund:
            return Section(name, event, values, {})
        if "play_off" in fund:  # it decides the places too, or the two outputs would disagree
            order = self._values({"play_off": fund.pop("play_off")}, event_keys())
            if values.setdefault("play_off", order.get("play_off")) != order.get("play_off"):
                self._refuse("play_off", "key-twice", "{key} is given twice.", key="play_off")
        self._stray(fund)
        plain = [key for key in prize_keys() if not isinstance(fund.get(key, {}), dict)]
        own = {key: fund.pop(key) for key in plain}
        prizes = self._values(own, prize_keys())
        if fund and "fund" in prizes:
            sentence = "give the prizes in fund or in {keys:3}, but not in both."
            self._refuse("fund", "fund-twice", sentence, keys=list(fund))
        elif fund and self._has_prizes(fund):
            prizes["fund"] = fund
        return Section(name, event, values, prizes)

    def _stray(self, fund: dict[str, Any]) -> None:
        """TOML puts a key of the event among the prizes, if it comes after their heading."""
        from tiebreak.analysis.prizes.fund import Fund

        for key in sorted((fund.keys() & event_keys().keys()) - {*prize_keys(), *Fund._fields}):
            self._misplaced(key)
            del fund[key]

    def _has_prizes(self, fund: dict[str, Any]) -> bool:
        """A section may inherit only a currency, say, and have nothing to award."""
        from tiebreak.analysis.prizes.fund_keys import read_fund

        try:
            read_fund(fund)
        except InputError as error:
            faults = [each for each in error.messages if each.code != "no-prizes"]
            self.faults += [each.placed(Place(f"{self.name}, [prizes]")) for each in faults]
            return False
        return True

    def _table(self, table: Mapping[str, Any]) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        for written, value in table.items():
            if tidy(written) in keys:
                self._refuse(written, "key-twice", "{key} is given twice.", key=tidy(written)[:60])
            keys[tidy(written)] = value
        return keys

    def _values(
        self, keys: Mapping[str, Any], options: Mapping[str, Option], more: Collection[str] = ()
    ) -> dict[str, Any]:
        values = {}
        for key, given in keys.items():
            if key not in options:
                self._unknown(key, [*options, *more])
                continue
            try:
                values[options[key].name] = value_of(options[key], given)
            except TiebreakError as error:
                (fault,) = error.messages
                self._refuse(key, fault.code, fault.sentence, **{**fault.facts, "it": key})
        return values

    def _unknown(self, key: str, known: Collection[str]) -> None:
        if key in event_keys() or key == "version":
            return self._misplaced(key)
        advice = nearest(key, known)
        if key in ("places", "method", "category", "trophies", "currency"):
            advice = Phrase("It belongs below a line [prizes].")
        sentence = "{key!r} is not a known key. {advice}"
        return self._refuse(key, "unknown-key", sentence, key=key[:60], advice=advice)

    def _misplaced(self, key: str) -> None:
        sentence = "{key} comes after a heading in brackets, and is read as part of it. Move it up."
        self._refuse(key, "key-misplaced", sentence, key=key)

    def _refuse(self, where: str, code: str, sentence: str, **facts: Any) -> None:
        if len(self.faults) < MAX_SECTIONS:
            self.faults.append(Message(code, sentence, at=self._place(where), **facts))

    def _place(self, key: str) -> Place:
        """The parser keeps no lines, so a key has one only if it is written just once."""
        word = "[-_ ]".join(map(re.escape, key[:60].split("_")))
        found = list(re.finditer(rf"(?im)^[ \t\[\"]*+(?:section\.)?{word}[ \t\"]*[=\]]", self.text))
        once = key and len(found) == 1
        return Place(self.name, self.text.count("\n", 0, found[0].start()) + 1 if once else None)
