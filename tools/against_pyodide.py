"""Ask the same questions natively and under Pyodide, whose default integer has only 32 bits."""

import argparse
import base64
import io
import json
import re
import sys
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from tiebreak.engine.registry import criteria
from tiebreak.page.in_browser import answer
from tools.make_site.runtime import ROOT
from tools.make_team_trf import Format, make_team_trf
from tools.make_trf import make_trf
from tools.serving import chromium, hosted

CORPUS = ROOT.parent / "shared" / "corpus"
ANSWERED, REFUSED, DIFFERENT = "the same answer", "the same refusal", "different"
_START = date(2026, 6, 1)
_SWISS_MANAGER = (".tunx", ".turx", ".tutx", ".tumx")
_VARIANTS = (
    "BH/C1,SB/M1,BH/C1@fide-2009,BH/C1@fide-2024,SB@us-chess,PS@us-chess,TPR@papi,ARPO/M1,"
    "TPR@chesspairing,PTP@chesspairing,AOB@chesspairing"
)
_FUND = "fund=999999.99 500000 333333.33 70000 1&method=hort"
_ASK = """async ([address, files]) => {
  const form = new FormData();
  for (const [field, name, content] of files) form.append(field, new File([Uint8Array.fromBase64(content)], name));
  const answer = await (await import("./static/transport.js")).send(address, form);
  return [(await answer.bytes()).toBase64(), Object.fromEntries(answer.headers)];
}"""  # noqa: E501


class Question(NamedTuple):
    """A command with its query, and its files: each a field, a name and the content."""

    address: str
    files: tuple[tuple[str, str, bytes], ...] = ()
    may_be_refused: bool = False

    def __str__(self) -> str:
        return " on ".join([self.address[:120], *(name for _, name, _ in self.files[:1])])


def real_files(folder: Path = CORPUS) -> Iterator[Question]:
    """Python 3.11 reads no Swiss-Manager file, so there they are left out."""
    unread = (".md", *_SWISS_MANAGER * (sys.version_info < (3, 12)))
    for path in sorted(folder.rglob("[!.]*.*")):
        if path.is_file() and path.suffix.lower() not in unread:
            files = (("file", path.name, path.read_bytes()),)
            for asked in ("standings?crosstable=true&", "audit?"):
                yield Question(f"{asked}format=json", files, may_be_refused=True)


def seeded(size: int, rounds: int, system: str = "swiss", teams: bool = False) -> list[str]:
    """An event as TRF, and the same with points so fine that a group's total passes 32 bits."""
    win, draw = ("999.9997", "333.3331") if rounds < 100 else ("9.9997", "3.3331")
    if teams:
        plain = make_team_trf(size, rounds, 1, system, 0.1, _START, Format())
        matches = re.sub("(?m)^362 .*", f"362 TW {win} TD {draw} TL 0.0007", plain)
        return [plain, "XXS W=9.9997 D=3.3331\n" + matches]
    plain = make_trf(size, rounds, 1, system, 0.1, _START)
    return [plain, f"XXS W={win} D={draw} L=0.0007\n" + plain]


def _about(text: str, queries: Iterable[str], *more: tuple[str, str, bytes]) -> Iterator[Question]:
    title = re.findall("(?m)^012 (.*), seed", text)[0].replace("Generated ", "")
    file = ("file", f"{title}{', fine' * text.startswith('XXS')}.trf", text.encode())
    for query in queries:
        format = "" if "format=" in query else "&format=json"
        yield Question(f"{query}&trust=results{format}", (file, *more))


def _codes(text: str) -> str:
    """Every criterion that suits the event. Direct encounter leads, so its groups are large."""
    unsuited = {"ratings", "some ratings"} if "\n310 " in text else {"teams"}
    suited = (each.criterion for each in criteria() if not unsuited & {*each.criterion.needs})
    return ",".join(each.code for each in suited if each.code != "PTS")


def ranking(text: str) -> Iterator[Question]:
    """The standings by every criterion, and with direct encounter among the whole field."""
    lists = (_codes(text) + f",{_VARIANTS}" * ("\n310 " not in text), "DE,PTS,SB")
    yield from _about(text, (f"standings?tiebreaks={each}&lots=1" for each in lists))


def analyses(text: str) -> Iterator[Question]:
    """The commands that read one table, and each kind of download."""
    listed = "tiebreaks=DE,BH/C1,SB,AOB"
    queries = [
        f"explain?{listed}&player=1&versus=2",
        f"compare?{listed}",
        f"prizes?{listed}&{_FUND}",
        "audit?",
        *(f"standings?{listed}&format={each}" for each in ("xlsx", "html", "csv")),
    ]
    if not text.startswith("XXS"):  # a TRF's columns have no room for such points
        queries += [f"convert?{listed}&format={each}" for each in ("trf26", "csv")]
    yield from _about(text, queries)
    if "\n310 " in text:
        yield from _about(text, ["standings?players=true&tiebreaks=PCT,TPR&board=1"])
        return
    names = Counter(line[14:47].strip() for line in text.splitlines() if line.startswith("001"))
    members = (f'"{name}",Club {at % 7}\n' for at, name in enumerate(names) if names[name] == 1)
    clubs = ("club_list", "clubs.csv", "".join(["Name,Club\n", *members]).encode())
    yield from _about(text, [f"standings?{listed}&clubs=4"], clubs)


def searches(text: str) -> Iterator[Question]:
    """Those that try many scenarios. Each has time to finish, so speed decides nothing."""
    listed = "tiebreaks=DE,BH/C1,SB"
    outlook = f"outlook?{listed}&budget=600&top=2"
    queries = [f"compare?{listed}&sensitive=true", f"{outlook}&scenarios=2000&reopen=true"]
    if "Robin" not in text and "ROBIN" not in text:
        rounds = re.findall(r"(?m)^012 .*x(\d+)", text)[0]
        queries.append(f"{outlook}&scenarios=500&total_rounds={int(rounds) + 2}")
    yield from _about(text, queries)


def small() -> Iterator[Question]:
    """Every command, on a Swiss, a double round robin and a team event."""
    for text in (*seeded(24, 5), *seeded(7, 14, "drr"), *seeded(12, 5, teams=True)):
        for questions in (ranking, analyses, searches):
            yield from questions(text)
    for field in ("players=16", "players=6&system=round-robin"):
        yield Question(f"advise?{field}&rounds=5&events=40&format=json")


def large() -> Iterator[Question]:
    """The largest events that a standard TRF holds."""
    for plain, fine in (seeded(9999, 11), seeded(200, 99), seeded(999, 11, teams=True)):
        yield from ranking(fine)
        yield from _about(plain, ["standings?", "convert?format=trf26"])
        yield from analyses(fine)


def limits() -> Iterator[Question]:
    """The most participants with the most results, and the longest round robin."""
    for event in ((20_000, 50), (500, 499, "rr")):
        query = "standings?tiebreaks=DE,BH/C1,SB,AOB,PS,PCT,TPR"
        yield from _about(seeded(*event)[1], [query])


def _meaning(content: bytes) -> Any:
    """A workbook also says when it was made, and zlib's versions pack it differently."""
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            return {name: book.read(name) for name in book.namelist() if "core.xml" not in name}
    return json.loads(content) if content.startswith(b"{") else content.splitlines()


def _first_difference(ours: Any, theirs: Any) -> str:
    if type(ours) is type(theirs) and isinstance(ours, dict | list):
        ours, theirs = (x if isinstance(x, dict) else dict(enumerate(x)) for x in (ours, theirs))
        key = next(k for k in ours | theirs if ours.get(k, ...) != theirs.get(k, ...))
        return f"/{key}{_first_difference(ours.get(key, ...), theirs.get(key, ...))}"
    return f": natively {ours!r:.200}, on the site {theirs!r:.200}"


def compared(page, question: Question) -> tuple[str, str]:
    """What came of a question, and what is wrong, if anything. `page` has the site open."""
    content, headers = answer(question.address, question.files)
    files = [[field, name, base64.b64encode(data).decode()] for field, name, data in question.files]
    sent, their_headers = page.evaluate(_ASK, [question.address, files])
    ours = {"content": _meaning(content), "headers": headers}
    theirs = {"content": _meaning(base64.b64decode(sent)), "headers": their_headers}
    if ours != theirs:
        return DIFFERENT, f"{question}: {_first_difference(ours, theirs)}"
    if "content-disposition" in headers:
        return ANSWERED, ""
    return REFUSED, "" if question.may_be_refused else f"{question}: refused, {content!r:.300}"


PARTS = {"corpus": real_files, "small": small, "large": large, "limits": limits}


def main() -> int:
    """Run the command. The status is 1 if an answer differs, or a seeded event is refused."""
    parser = argparse.ArgumentParser(prog="python -m tools.against_pyodide", description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=ROOT / "build" / "site")
    parser.add_argument("--only", action="append", choices=PARTS, help="may repeat")
    asked, failed = parser.parse_args(), False
    with hosted(asked.site) as url, chromium() as browser:
        page = browser.new_page()
        page.on("console", lambda message: print(message.text, file=sys.stderr))
        page.goto(url)
        for part in asked.only or PARTS:
            counts = Counter[str]()
            for question in PARTS[part]():
                outcome, fault = compared(page, question)
                counts[outcome] += 1
                if fault:
                    print(fault, flush=True)
                    failed = True
            told = ", ".join(f"{counts[each]} {each}" for each in (ANSWERED, REFUSED, DIFFERENT))
            print(f"{part}: {told}", flush=True)
            failed |= not counts[ANSWERED]
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
