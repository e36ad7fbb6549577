"""The questions that both sides are asked."""

import shlex
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tools.against_release.inputs import FUNDS

COMMANDS = ("standings", "explain", "audit", "compare", "outlook", "prizes", "list", "convert")
AREAS = (*COMMANDS, "options", "library", "routes", "funds", "stored")
_QUICK_SHARE = 16  # of the cases that are not always run, one in this many


class Case(NamedTuple):
    """`kind` is cli, library or http. The `arguments` are a command line, a call or a request."""

    area: str
    kind: str
    arguments: tuple[str, ...]
    always: bool = False

    @property
    def name(self) -> str:
        """What reports show and corrections match. It starts with the area."""
        words = self.arguments[self.arguments[0] == self.area :]
        if self.kind == "library":
            words = words[::-1]
        return " ".join((self.area, *words)).replace(" --format json", "")

    @property
    def quick(self) -> bool:
        """Whether it is in the share that the tests run."""
        return self.always or zlib.crc32(self.name.encode()) % _QUICK_SHARE == 0


_RULEBOOKS = (
    "fide-2026 fide-2024 fide-2023 fide-2009 real-points unplayed-as-draws draw-against-self "
    "forfeit-dummy bye-as-draw unplayed-cut us-chess papi lichess olympiad chesspairing"
).split()
_LISTS = (
    "'DE WIN WON REP STD GAMES PCT BH BH/C1 BH/M1 AOB SB SB/C1 KS MM MEDIAN KASHDAN BRAZIL SBH'",
    "'BPG BWG PS PS/C1 FB FB/C2 OPPCUM DE/P TPN'",
    "'ARO ARO/C1 TPR PTP APRO APPO OPPPERF RTNG' --unrated 1400",
)
_TEAM_LISTS = (
    "'MPvGP EMMSB EMGSB EGMSB EGGSB EMMSB/C1 EDE SSSC USAT BH:GP'",
    "'EDEBT BC TBR BBE BERLIN EDEBB EDET EDEB' --primary GP",
)
# With a fixed sample and a budget that is never used up, an outlook does not depend on the clock.
_STEADY = "--scenarios 300 --budget 3000"

_ON_EVERY_FILE = (
    *(f"standings {{}} -t {codes} --rules fide-2026" for codes in _LISTS),
    "standings {} --round 3 -t 'BH SB DE' --rules fide-2024 --lots 7",
    "standings {} --clubs 3",
    "standings {} --trust results --system swiss",
    "explain {} 1 --versus 2",
    "explain {} 4 -t 'BH/C1 SB DE WIN' --rules fide-2023",
    "audit {}",
    "audit {} --strict --rules fide-2024",
    "compare {} -t 'BH SB' -t 'SB DE' --rules fide-2026",
    "prizes {} --fund '300 200 100 50' --method equal",
    "prizes {} --fund '300 200 100' --method hort -t 'BH SB WIN' --rules fide-2026",
    "prizes {} --fund '300 200 100' --method tiebreak",
)
_ON_SMALL_FILES = ("compare {}", "compare {} --sensitive --top 2")
_ON_TEAM_FILES = (
    *(f"standings {{}} -t {codes}" for codes in _TEAM_LISTS),
    "standings {} --players",
    "standings {} --players --board 1 --min-games 2",
    "prizes {} --fund funds/boards.toml --method equal",
)
_ON_SEEDED_FILES = (
    f"outlook {{}} --reopen {_STEADY}",
    f"outlook {{}} --reopen --top 2 --player 2 --odds equal {_STEADY}",
    "standings {} --set 1:1:2=0-1",
)
_SMALL = 12_000  # bytes

# Between them, these really run every option of every command.
_READING = "--input-format trf --encoding utf-8 --trust results --ratings lists/ratings.csv"
_JUDGING = "--rules fide-2024 --round 7 --system swiss --unrated 1400"
_CHANGES = "--set 7:1:2=1/2-1/2 --set 7:3:6=0-1"
_RANKING = "--tiebreaks 'ARO BH' --lots 3"
_OWN_OPTIONS = {
    "standings {}": "--crosstable",
    "explain {} 2": "--versus 1",
    "audit {}": "--strict",
    "compare {}": "--top 2",
    f"outlook {{}} --reopen {_STEADY}": "--top 2 --player 3 --odds equal --seed 5",
    "prizes {} --fund '300 200' --method hort": "--accept rounds-to-come",
}
_ONCE = (
    "standings example:open --clubs 3 --club-minimum 2 --club-list lists/clubs.csv",
    "standings example:league --players --board 2 --min-games 3",
    "standings example:open --system keizer",
    "standings example:open --trust points",
    "standings example:open -t NONSENSE",
    "standings example:open --round 99",
    "standings example:open --no-such-option",
    "standings example:nothing",
    "standings no-such-file.trf",
    "explain example:open Avocet --versus Heron",
    "explain example:open Nobody",
    "audit example:published",
    "audit cases",
    "audit cases/walkover.trf cases/classroom.trf",
    "audit cases/walkover.trf --published cases/walkover.published.csv",
    "compare example:open --rules fide-2026 --rules fide-2009 --rules us-chess",
    "compare example:league --sensitive",
    f"outlook example:last-round {_STEADY}",
    f"outlook example:last-round --player Heron --top 3 {_STEADY}",
    "prizes example:last-round --fund '300 200' --method equal",
    "prizes example:open --fund '300 200'",
    "prizes example:open --fund funds/club.toml --method equal --club-list lists/clubs.csv",
    "prizes example:league --fund funds/boards.toml --method equal",
    "list",
    "list BH/C1 sb",
    "list NONSENSE",
)
_AMOUNTS = (
    "300, 200; 100|1,000.50 500|1.000,50 500|1'000.50|€300 200€|CHF 300.-|100 3x50|300,200|2k"
).split("|")

_CALLS_ON_EVERY_FILE = ("read(file)", "read_published(file)", "audit(event)")
_CALLS = (
    "rank(event)",
    "rank(event, ['SB', 'DE'], rules='fide-2024', round=3, system='swiss', unrated=1400, lots=1)",
    "rank(event, 'BH', primary='GP').row(2)",
    "explain(rank(event), 1, versus=2)",
    "compare(event, rules=['fide-2026', 'fide-2009'], top=2, round=4, unrated=1400)",
    "compare(event, ['BH SB', 'SB BH'], lots=2, system='swiss')",
    "compare(event, sensitive=True, top=1)",
    "outlook(event, 'SB', reopen=True, player=2, scenarios=300, budget=3000, rules='fide-2026')",
    "prizes(event, [100, 50, 50], method='hort', tiebreaks='SB', rules='fide-2026', lots=1)",
    "prizes(event, {'places': [90], 'trophies': 1}, method='equal', accept=['rounds-to-come'])",
)
_GAMES = "[(1, 'Ash', 'Elm', '1-0'), (1, 'Fir', None, 'bye'), (2, 'Fir', 'Ash', '1/2-1/2')]"
_CALLS_ONCE = (
    "{each.code: each for each in criteria()}",  # their order went by what was imported
    "lookup('buchholz-cut1')",
    "lookup('nonsense')",
    "Adjustment(Fraction(-1, 2), round=2)",
    "rank(event.with_result(7, 1, 2, '1/2-1/2'))",
    "rank(event, scores={n: Fraction(n % 5, 2) for n in range(1, 25)})",
    "read(io.BytesIO(Path(file).read_bytes()), format='trf', encoding='utf-8', trust='results')",
    "read(file, ratings='lists/ratings.csv')",
    "read('examples/league.trf', players=True)",
    "audit(None, read_published('examples/published.csv'))",
    "prizes(event, Path('funds/ascii.toml'), method='us-chess')",
    "prizes(event, Path('funds/western-cp1252.toml').read_bytes(), method='tiebreak')",
    f"Tournament.from_games({_GAMES}, scoring=Scoring(3, 1, 0), ratings={{'Ash': 1500}})",
    f"club_standings(rank(Tournament.from_games({_GAMES}, [Participant(1, 'Ash', club='A', "
    "adjustments=(Adjustment(Fraction(-1, 2), round=2),)), Participant(2, 'Elm', club='B'), "
    "Participant(3, 'Fir', club='A')])), 2)",
    "Tournament.from_games([(1, 'Ash', 'Ash', '1-0')])",
)
# A word FIELD=@FILE is a field of a form, and @FILE is the body.
_REQUESTS = (
    "GET openapi.json",
    "GET list",
    "POST standings?tiebreaks=BH/C1,SB&rules=fide-2024&crosstable=true&name=a.trf @{}",
    "POST standings?round=7&system=swiss&unrated=1400&lots=3&set=7:1:2=0-1&set=7:3:6=0-1 @{}",
    "POST standings?input_format=trf&encoding=utf-8&trust=results&format=csv @{}",
    "POST standings?tiebreaks=ARO file=@{} ratings=@lists/ratings.csv scores=@lists/scores.csv",
    "POST standings?clubs=3&club_minimum=2 file=@{} club_list=@lists/clubs.csv",
    "POST standings?example=league&players=true&board=1&min_games=2",
    "POST standings?example=league&primary=GP",
    *(f"POST standings?example=open&format={f}" for f in ("html", "xlsx", "markdown", "table")),
    "POST explain?example=open&player=Avocet&versus=Heron",
    "POST audit?example=published&strict=true",
    "POST audit file=@cases/walkover.trf published=@cases/walkover.published.csv",
    "POST compare?example=open&rules=fide-2026&rules=fide-2024&top=2",
    "POST compare?example=open&tiebreaks=BH,SB&tiebreaks=SB,BH",
    "POST compare?example=league&sensitive=true",
    "POST outlook?example=league&reopen=true&top=2&player=2&odds=equal&scenarios=300&seed=1"
    "&budget=30",
    "POST prizes?example=open&fund=300+200+100&method=hort&accept=rounds-to-come",
    "POST prizes?method=us-chess file=@{} fund=@funds/western-cp1252.toml",
    *(f"POST convert?example=league&format={f}" for f in ("trf26", "trf16", "csv")),
    "POST convert?example=open",
    "POST explain?example=open",
    "POST standings",
    "POST standings @lists/clubs.csv",
    "POST standings file=@{} nonsense=@{}",
    "POST standings?example=open&nonsense=1",
    "POST standings?example=open&round=x",
    "POST standings?example=open&round=1&round=2",
    "POST outlook?example=last-round&budget=31",
    "GET standings",
    "GET nonsense",
)


def cases(folder: Path) -> Iterator[Case]:
    """All but those on files that the release writes, for which see `on_stored`."""
    yield from _options()
    for line in _ONCE:
        yield _command(line, always=True)
    for rules in _RULEBOOKS:
        for file in ("example:open", "seeded/swiss-1.trf", "seeded/rr-2.trf", "example:league"):
            yield _command(f"standings {file} -t {_LISTS[0]} --rules {rules}")
    yield from _funds()
    for path in _events(folder):
        yield from _on_file(path.relative_to(folder).as_posix(), path.stat().st_size < _SMALL)
    yield from _library()
    for request in _REQUESTS:
        words = request.replace("{}", "examples/open.trf").split()
        yield Case("routes", "http", tuple(words), always=True)


def on_stored(file: str) -> Iterator[Case]:
    """Read a file that the release's `convert` wrote."""
    always = file.startswith("stored/examples/")
    yield Case("stored", "library", ("read(file)", file), always)
    yield _command(f"standings {file} --crosstable", "stored", always)


def _command(line: str, area: str = "", always: bool = False) -> Case:
    words = shlex.split(line)
    as_json = () if {"--format", "--help", "-h", "-o", "--output"} & {*words} else _JSON
    return Case(area or words[0], "cli", (*words, *as_json), always)


_JSON = ("--format", "json")


def _events(folder: Path) -> list[Path]:
    found = (
        path
        for name in ("examples", "cases", "seeded", "corpus")
        for path in (folder / name).rglob("*.*")
        if path.is_file() and path.suffix != ".py" and path.name[0] != "."
    )
    return sorted(p for p in found if p.name != "README.md" and ".published." not in p.name)


def _on_file(file: str, small: bool) -> Iterator[Case]:
    teams = any(word in file for word in ("team", "league", "-cup-"))
    lines = (
        *_ON_EVERY_FILE,
        *_ON_SMALL_FILES * small,
        *_ON_TEAM_FILES * teams,
        *_ON_SEEDED_FILES * file.startswith("seeded/"),
    )
    yield _command(f"standings {shlex.quote(file)} --crosstable", always=small)
    for line in lines:
        yield _command(line.format(shlex.quote(file)))
    for target in ("trf26", "trf16", "csv"):
        always = file.startswith("examples/")
        yield _command(f"convert {shlex.quote(file)} --format {target}", always=always)
    for call in _CALLS_ON_EVERY_FILE:
        yield Case("library", "library", (call, file), file.startswith(("examples/", "cases/")))


def _options() -> Iterator[Case]:
    lines = ["--help", "-h", *(f"{name} --help" for name in (*COMMANDS, "serve"))]
    for start, own in _OWN_OPTIONS.items():
        ranks = not start.startswith("audit")
        single = start.format("example:open")
        lines += [
            f"{single} {own} {_READING} {_JUDGING} {_CHANGES} {_RANKING * ranks}",
            f"{start.format('example:league')} --primary GP -o out.json",
            f"{start.format('seeded/team-drr-3.trf')} --players --output out.json",
            *[f"{single} --scores lists/scores.csv -t WIN"] * ranks,
        ]
    lines += [
        *(f"standings example:open --format {f}" for f in "table csv markdown xlsx html".split()),
        "prizes example:league --fund 300 --method equal --players --output out.json",
        "list BH -o out.json",
        "list BH --output out.json",
        f"convert example:open {_READING} -o out.trf",
        "convert example:league --players --output out.csv",
    ]
    for line in lines:
        yield _command(line, "options", always=True)


def _funds() -> Iterator[Case]:
    for fund in (*(f"funds/{name}" for name in FUNDS), *_AMOUNTS):
        for method in ("us-chess", "hort", "equal", "tiebreak"):
            line = f"prizes example:open --fund {shlex.quote(fund)} --method {method}"
            yield _command(line, "funds", always=method == "us-chess")


def _library() -> Iterator[Case]:
    yield Case("library", "library", ("names",), always=True)
    for file in ("examples/open.trf", "examples/league.trf", "seeded/rr-2.trf"):
        for call in _CALLS:
            yield Case("library", "library", (call, file), file.startswith("examples/"))
    # The last adds to the registry, so it is asked after everything else.
    for call in (*_CALLS_ONCE, "own_criterion(event)"):
        yield Case("library", "library", (call, "examples/open.trf"), always=True)
