"""The formats that are read and written, the keys of an event file, and the limits."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name

from tiebreak.cli.wording import flag
from tiebreak.commands.event_file.keys import event_keys, prize_keys
from tiebreak.commands.options import Option
from tiebreak.commands.table import COMMANDS
from tiebreak.examples import EXAMPLES
from tiebreak.formats.reading import FORMATS
from tiebreak.report.rendering import ALL_FORMATS
from tools.reference.markdown import code, table

# What is counted, and the constant in the package that bounds it.
_LIMITS = {
    "Participants": "model.limits:MAX_PARTICIPANTS",
    "Rounds": "model.limits:MAX_ROUNDS",
    "Participants times rounds": "model.limits:MAX_ENTRIES",
    "Boards in a match": "model.limits:MAX_BOARDS",
    "A rating": "model.limits:MAX_RATING",
    "A score or penalty, with up to four decimals": "model.limits:MAX_POINTS",
    "Tie-breaks in a list": "rules.codes:MAX_TIEBREAKS",
    "Bytes in a file, or in the reply to a link": "model.limits:MAX_FILE_BYTES",
    "Bytes of PGN": "model.limits:MAX_PGN_BYTES",
    "Games of PGN": "formats.pgn.records:MAX_GAMES",
    "PGN files in a folder": "model.limits:MAX_FOLDER_FILES",
    "Lines in a TRF": "formats.trf.records:_MOST_LINES",
    "Players in a TRF that is written": "formats.trf.writing.players:_MOST_PLAYERS",
    "Teams in a TRF26 that is written": "formats.trf.writing.team_writer:_MOST_TEAMS",
    "Values in a JSON file": "model.limits:MAX_JSON_VALUES",
    "Rows of a table": "formats.cells.worksheet:MAX_ROWS",
    "Columns of a table": "formats.cells.worksheet:MAX_COLUMNS",
    "Cells of a table": "formats.cells.worksheet:MAX_CELLS",
    "Characters in a line of text": "formats.cells.text:LONGEST_LINE",
    "Words of headings, in text parted by blanks": "formats.cells.spaced:MAX_HEADING_WORDS",
    "Tags in a web page": "formats.cells.page:MAX_TAGS",
    "Depth of its tags": "formats.cells.page:MAX_DEPTH",
    "Characters in one tag, without pictures (up to twice this may pass)": (
        "formats.cells.page:LONGEST_TAG"
    ),
    "Bytes in a workbook, unpacked": "formats.cells.archive:MAX_UNPACKED_BYTES",
    "Parts of a workbook": "formats.cells.archive:_MAX_PARTS",
    "Bytes in an event file or prize file": "model.toml:MAX_TOML_BYTES",
    "Sections in an event file": "commands.event_file.reading:MAX_SECTIONS",
    "Prize categories": "analysis.prizes.fund_values:MAX_CATEGORIES",
    'Prize lists, once `"each"` is spelt out': "analysis.prizes.preparation:MAX_LISTS",
    "Cash prizes, and likewise trophies": "analysis.prizes.amounts:MAX_PRIZES",
    "One amount, with up to two decimals": "analysis.prizes.amounts:MAX_AMOUNT",
    "Rankings in one comparison": "analysis.compare.variants:MAX_VARIANTS",
    "Columns in an audit": "analysis.audit.auditing:MAX_COLUMNS",
    "Open games or boards in an outlook": "analysis.outlook.position:MAX_OPEN_GAMES",
    "Scenarios in an outlook": "analysis.outlook.inquiry:MAX_SCENARIOS",
    "Players for `advise`": "analysis.advise.model:MOST_PLAYERS",
    "Rounds for `advise`": "analysis.advise.model:MOST_ROUNDS",
    "Events for `advise`": "analysis.advise:MOST_EVENTS",
    "Lists for `advise`": "analysis.advise:MOST_LISTS",
}


def page() -> Iterator[str]:
    """What goes in, what comes out, and how large it may be."""
    yield "# Formats, keys and limits"
    yield "## Formats"
    yield (
        "[Reading](../formats.md) tells the format by itself. `--input-format` takes\n"
        f"{code(*FORMATS)}."
    )
    yield table(
        ["`--format`", "Ending", "Written by"],
        (
            [code(name), code(each.suffix), code(*_writers(name))]
            for name, each in ALL_FORMATS.items()
        ),
    )
    yield "## Made-up events"
    rows = ([code(f"example:{each.name}"), each.description] for each in EXAMPLES)
    yield table(["In place of a file", "What it is"], rows)
    yield "## Keys of an event file"
    yield "These stand for [options](commands.md). [Event file](../event-file.md) has the others."
    keys = (*_keys(event_keys(), ""), *_keys(prize_keys(), "prizes."))
    yield table(["Key", "Option", "Value"], keys)
    yield "## Limits"
    yield "Input past a limit is refused. [The server](../web.md) has lower ones."
    limits = ([what, f"{resolve_name('tiebreak.' + where):,}"] for what, where in _LIMITS.items())
    yield table(["What", "At most"], limits)


def _writers(format: str) -> list[str]:
    return [name for name, command in COMMANDS.items() if format in command.formats]


def _keys(options: Mapping[str, Option], prefix: str) -> Iterator[list[str]]:
    for key, option in options.items():
        typed = {str: "text", int: "a number", float: "a number", bool: "`true` or `false`"}
        kinds = [code(each) for each in option.only] or [typed.get(option.kind)]
        value = " or ".join(filter(None, [*kinds, "a file's name" * option.takes_file]))
        yield [code(prefix + key), code(flag(option.name)), value + ", or a list" * option.repeats]
