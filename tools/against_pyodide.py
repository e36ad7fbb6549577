"""Ask the same questions natively and under Pyodide, whose default integer has only 32 bits."""

import argparse
import base64
import json
import sys
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

from tiebreak.page.in_browser import answer
from tools.make_site.runtime import ROOT
from tools.make_trf import make_trf
from tools.serving import chromium, hosted

Question = tuple[str, str, bytes]  # the address, a file's name, and its content
CORPUS = ROOT.parent / "shared" / "corpus"
_EVERY_KIND = "BH/C1,SB/C1,AOB,FB,PS,KS,PCT,ARO,TPR,PTP,APPO,OPPPERF,TPR@papi,RP,ARPO/M1,RBH,DE"
_ASK = """async ([address, name, content]) => {
  const form = new FormData();
  form.append("file", new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], name));
  return (await (await import("./static/transport.js")).send(address, form)).text();
}"""


def real_files() -> Iterator[Question]:
    """Those that both sides can read: the site has no Papi, and Python 3.11 no Swiss-Manager."""
    for path in sorted(CORPUS.rglob("*.*")):
        if path.suffix.lower() not in (".papi", ".tunx", ".turx", ".tutx", ".tumx", ".md"):
            for command in ("standings", "audit"):
                yield f"{command}?format=json", path.name, path.read_bytes()


def seeded(players: int, rounds: int) -> Iterator[Question]:
    """A large event, and the same with points of four decimals, whose products pass 32 bits."""
    plain = make_trf(players, rounds, 1, "swiss", 0.1, date(2026, 6, 1))
    fine = "XXS WW=99.9997 BW=99.9997 WD=33.3331 BD=33.3331 WL=0.0007 BL=0.0007\n" + plain
    asked = f"format=json&trust=results&unrated=1400&tiebreaks={_EVERY_KIND}"
    for name, text in (("plain.trf", plain), ("fine.trf", fine)):
        yield f"standings?{asked}", name, text.encode()
        yield f"explain?{asked}&player=1&versus=2", name, text.encode()
        if players <= 100:
            asked_briefly = "format=json&trust=results&tiebreaks=BH/C1,SB,AOB,DE"
            yield f"compare?{asked_briefly}&sensitive=true", name, text.encode()
            outlook = "reopen=true&scenarios=2000&budget=600"
            yield f"outlook?{asked_briefly}&{outlook}", name, text.encode()


def differences(page, questions: Iterable[Question]) -> Iterator[str]:
    """`page` has the site open."""
    for address, name, content in questions:
        native = json.loads(answer(address, [("file", name, content)])[0])
        theirs = page.evaluate(_ASK, [address, name, base64.b64encode(content).decode()])
        if (theirs := json.loads(theirs)) != native:
            yield f"{address} on {name}: {[k for k in native if native[k] != theirs.get(k)]}"


def main() -> int:
    """Run the command. The status is 1 if any answer differs."""
    parser = argparse.ArgumentParser(prog="python -m tools.against_pyodide", description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=ROOT / "build" / "site")
    questions = [*seeded(60, 7), *seeded(9999, 11), *seeded(200, 99), *real_files()]
    with hosted(parser.parse_args().site) as url, chromium() as browser:
        page = browser.new_page()
        page.goto(url)
        found = list(differences(page, questions))
    print(*found, f"{len(questions)} questions, {len(found)} differences", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
