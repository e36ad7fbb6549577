"""Damages, adds or removes one line of a sound file. The result may never be a quiet other table.

`python -m tools.fuzz.one_line` tries many such changes in every layout, and prints those that fail.
"""

import argparse
import json
import random
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache, partial
from typing import NamedTuple

import tiebreak
from tests.formats.club_night import BOARD_PAIRINGS, BOARDS, HOME_AND_AWAY, MATCHES, ROWS
from tests.formats.crosstables import layouts
from tests.formats.crosstables.saving import save, split
from tests.support import FAULTS, generated, generated_trf, read_text
from tools.fuzz import samples
from tools.make_pgn import pgn
from tools.make_team_trf import Format, make_team_trf

CONTAINERS = ("csv", "html", "markdown", "text", "xlsx")
# A line is its cells. In a file of text it has one.
Lines = list[list[str]]


class Sound(NamedTuple):
    """A good file."""

    lines: Lines
    data: list[int]  # the lines that hold players or results
    container: str | None = None

    def saved(self, lines: Lines) -> bytes:
        if self.container is None:
            return "\n".join(line for (line,) in lines).encode()
        width = max(map(len, lines))
        return save([line + [""] * (width - len(line)) for line in lines], self.container)


def _text(text: str, data: str) -> Sound:
    lines = text.splitlines()
    return Sound([[line] for line in lines], [n for n, s in enumerate(lines) if re.match(data, s)])


def _table(rows: Lines, container: str, headed: bool = True) -> Sound:
    data = [n for n, row in enumerate(rows) if len(row) > 1 and row[0] != "Bo." and n >= headed]
    return Sound(rows, data, container)


def _crosstable(layout: layouts.Layout, container: str) -> Sound:
    shape = (9, 4, 3, "swiss") if layout.diagonal is None else (5, 5, 3, "rr")
    return _table(layouts.printed(layouts.made_up(*shape), layout), container)


def _team_trf() -> str:
    return make_team_trf(6, 3, 3, "swiss", 0.2, date(2026, 6, 1), Format(2, 2, "MP"))


def _swisssys() -> Sound:
    web = json.dumps(json.loads((FAULTS / "swisssys-web.json").read_text()), indent=1)
    return _text(web, r" {5}")


_TAGS = r"\[(Round|White|Black|Result|WhiteElo|BlackElo|WhiteTeam|BlackTeam) "
_LISTS = {
    "games": ROWS,
    "matches": split(MATCHES),
    "boards": split(BOARDS),
    "home and away": split(HOME_AND_AWAY),
    "pairings": split(samples.PAIRINGS),
    "by player": split(samples.BY_PLAYER),
    "team crosstable": split(samples.TEAM_TABLES[0]),
    "team grid": split(samples.TEAM_TABLES[1]),
}
LAYOUTS: dict[str, Callable[[str], Sound]] = {
    "trf": lambda _: _text(generated_trf(9, 4, 3, unplayed=0.3), "001"),
    "team trf": lambda _: _text(_team_trf(), "001|3[0123]0"),
    "pgn": lambda _: _text(pgn(generated(8, 4, 3, unplayed=0), moves=2), _TAGS),
    "team pgn": lambda _: _text(pgn(read_text(_team_trf()), moves=2), _TAGS),
    "swisssys json": lambda _: _swisssys(),
    "swisssys sjson": lambda _: _text(samples.sjson(generated(9, 4, 3, unplayed=0.3)), r" {4}"),
    "typed games": lambda _: _text(samples.TYPED, "(?!Round)"),
    "board pairings": lambda _: _table(split(BOARD_PAIRINGS), "html"),
    "games without headings": partial(_table, ROWS[1:], headed=False),
    **{name: partial(_table, rows) for name, rows in _LISTS.items()},
    **{name: partial(_crosstable, it) for name, it in (layouts.SWISS | layouts.GRIDS).items()},
}


def _garbled(line: list[str], rng: random.Random) -> Lines:
    """One value made unreadable. A slip that gives another good value is beyond any reader."""
    values = [
        (at, found)
        for at, cell in enumerate(line)
        for found in re.finditer(r"[^\s\",;\[\]]*[\d½][^\s\",;\[\]]*", cell)
    ]
    if not values:
        return [line]
    at, found = rng.choice(values)
    old = found[0]
    slip = re.sub(r"[\d½](?!.*[\d½])", "&", old)
    new = rng.choice([slip, "#REF!".rjust(len(old))])
    cell = line[at][: found.start()] + new + line[at][found.end() :]
    return [[*line[:at], cell, *line[at + 1 :]]]


def _cut_short(line: list[str], rng: random.Random) -> Lines:
    if len(line) > 1:
        return [line[: rng.randrange(1, len(line))]]
    blanks = [found.start() for found in re.finditer(r"(?<=\S) ", line[0])]
    return [[line[0][: rng.choice(blanks or [1])]]]


def _cell_lost(line: list[str], rng: random.Random) -> Lines:
    """The cells after it move left."""
    cells = line if len(line) > 1 else re.findall(r"\s*\S+", line[0])
    at = rng.randrange(len(cells))
    rest = cells[:at] + cells[at + 1 :]
    return [rest if len(line) > 1 else ["".join(rest)]]


CHANGES: dict[str, Callable[[list[str], random.Random], Lines]] = {
    "removed": lambda line, rng: [],
    "repeated": lambda line, rng: [line, line],
    "added": lambda line, rng: [line, [rng.choice(["Zed - Yan 1-0", "Zed Yan  7 w 1  8 b 0"])]],
    "garbled": _garbled,
    "cut short": _cut_short,
    "cell lost": _cell_lost,
}


def _table_of(event: tiebreak.Tournament) -> Counter[object]:
    """What places turn on. A name is only a label, so it is left out."""
    table = tiebreak.rank(event, "GPTS EMGSB" if event.teams else "SB WON", system="swiss")
    return Counter((row.points, *row.values.values()) for row in table)


def _warnings(event: tiebreak.Tournament) -> set[str]:
    notes = tiebreak.rank(event, "", system="swiss").notes
    return {note.text for note in notes if note.warning}


@cache
def _sound(layout: str, container: str) -> tuple[Sound, tiebreak.Tournament]:
    sound = LAYOUTS[layout](container)
    return sound, read_text(sound.saved(sound.lines))


def trial(layout: str, seed: int) -> tuple[str, str]:
    """How one change ends: `right`, `warned`, `refused`, `vague` or `quiet`. And the change."""
    rng = random.Random(f"{layout} {seed}")
    sound, before = _sound(layout, CONTAINERS[seed % len(CONTAINERS)])
    change, at = list(CHANGES)[seed % len(CHANGES)], rng.choice(sound.data)
    old = sound.lines[at]
    new = CHANGES[change](old, rng)
    was, now = "|".join(old), "|".join(new[-1] if new else [])
    told = f"{sound.container or 'text'}, line {at + 1} {change}: {was} -> {now}"
    try:
        after = read_text(sound.saved([*sound.lines[:at], *new, *sound.lines[at + 1 :]]))
        warnings, same = _warnings(after) - _warnings(before), _table_of(after) == _table_of(before)
    except tiebreak.TiebreakError:
        return "refused", told
    # A rating may be lost with its cell, but not turn into another.
    ratings = [{who.rating for who in event.participants} for event in (before, after)]
    if same and ratings[1] <= {None, *ratings[0]} and change != "added":
        return "right", told
    if {"Zed", "Yan"} <= {who.name for who in after.participants}:
        return "right", told
    if not warnings:
        return "quiet", told
    # A warning points to the line by its number, its round, or somebody whom it is about.
    names = {who.name for event in (before, after) for who in _everybody(event)}
    said = " ".join(warnings)
    pointed = re.search(r"(?i)\b(line|row|round)s? \d", said) or any(name in said for name in names)
    return "warned" if pointed else "vague", told


def _everybody(event: tiebreak.Tournament) -> Iterator[tiebreak.Participant]:
    yield from event.participants
    if event.teams and event.teams.players:
        yield from event.teams.players.participants


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz.one_line", description=__doc__)
    parser.add_argument("layouts", nargs="*", default=LAYOUTS, metavar="LAYOUT")
    parser.add_argument("--runs", type=int, default=300, help="for each layout")
    options = parser.parse_args()
    endings: Counter[str] = Counter()
    for layout in options.layouts:
        trials = [trial(layout, seed) for seed in range(options.runs)]
        endings.update(ending for ending, _ in trials)
        for ending, told in sorted(set(trials)):
            if ending in ("quiet", "vague"):
                print(f"{ending}: {layout}: {told}")
    print(", ".join(f"{count} {ending}" for ending, count in endings.most_common()))
    return bool(endings["quiet"] or endings["vague"])


if __name__ == "__main__":
    sys.exit(main())
