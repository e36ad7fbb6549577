"""The options that commands share. Their values reach a command as the mapping `Given`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import click

from tiebreak.model.errors import UsageError
from tiebreak.report.rendering import FORMATS

Given = Mapping[str, Any]
Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]

ABOUT_FILE = (
    "FILE is a TRF, a saved page, a spreadsheet, a list of games, PGN, Papi or Swiss-Manager. "
    "example:open is a made-up event, and - is standard input."
)


class _Count(click.types.IntParamType):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        count: int = super().convert(value, param, ctx)
        if count < 1 and param:
            raise UsageError(f"{param.opts[0]} takes a whole number from 1 up.")
        return count


COUNT = _Count()

_READING: dict[str, Decorator] = {
    "input_format": click.option(
        "--input-format",
        metavar="FORMAT",
        help="trf, csv, html, xlsx, markdown, text, pgn, swiss-manager or papi. "
        "By default it is told from the content.",
    ),
    "encoding": click.option(
        "--encoding", metavar="NAME", help="The file's encoding, such as cp1251."
    ),
    "trust": click.option(
        "--trust",
        type=click.Choice(["results", "points"], case_sensitive=False),
        help="Which to believe where the stated points differ from the results.",
    ),
    "ratings": click.option(
        "--ratings", metavar="FILE", help="A second file that supplies the ratings."
    ),
    "players": click.option(
        "--players", is_flag=True, help="In a team event, take the players and not the teams."
    ),
}
club_list: Decorator = click.option(
    "--club-list", metavar="FILE", help="A table that gives each player's club or school."
)
_RANKING: dict[str, Decorator] = {
    "tiebreaks": click.option(
        "-t",
        "--tiebreaks",
        metavar="LIST",
        multiple=True,
        help='Codes in order, such as "BH/C1 BH SB DE". `tiebreak list` shows them all.',
    ),
    "rules": click.option(
        "--rules",
        metavar="NAME",
        multiple=True,
        help="The rulebook, such as fide-2024. By default FIDE's for the start date.",
    ),
    "round": click.option(
        "--round", type=int, metavar="N", help="Rank after this round. By default the last."
    ),
    "system": click.option(
        "--system",
        metavar="NAME",
        help="swiss, round-robin or keizer. By default it is told from the file.",
    ),
    "unrated": click.option(
        "--unrated", type=int, metavar="RATING", help="The rating that the unrated count as."
    ),
    "set": click.option(
        "--set",
        metavar="ROUND:WHITE:BLACK=RESULT",
        multiple=True,
        help="Change a result, but not the file: --set 9:4:1=1-0. May repeat.",
    ),
    "lots": click.option(
        "--lots", metavar="SEED", help="Draw lots from this seed for the ties that are left."
    ),
    "scores": click.option(
        "--scores", metavar="FILE", help="A table of names and scores that replace the points."
    ),
    "primary": click.option(
        "--primary", metavar="MP|GP", help="For teams: rank on match points or on game points."
    ),
}


def _together(decorators: Sequence[Decorator]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def reading() -> Callable[[Command], Command]:
    """How the file is read."""
    return _together(list(_READING.values()))


def ranking(*, without: Sequence[str] = ()) -> Callable[[Command], Command]:
    """How the event is ranked."""
    return _together([each for name, each in _RANKING.items() if name not in without])


def output(formats: Sequence[str] = tuple(FORMATS)) -> Callable[[Command], Command]:
    """Where the result goes, and in what format. `output.show` applies them."""
    return _together(
        [
            click.option(
                "--format",
                type=_Format(formats, case_sensitive=False),
                help="By default it follows the name given to -o.",
            ),
            click.option("-o", "--output", metavar="FILE", help="Write to this file."),
        ]
    )


class _Format(click.Choice[str]):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        spelt = {"text": "table", "md": "markdown"}.get(str(value).lower(), value)
        return super().convert(spelt, param, ctx)
