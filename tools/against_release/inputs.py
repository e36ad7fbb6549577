"""The folder in which both sides run: real files, and made-up events, tables and funds."""

import shutil
from datetime import date
from pathlib import Path

from tools.against_release.release import ROOT, Release
from tools.make_team_trf import Format, make_team_trf
from tools.make_trf import make_trf

CORPUS = ROOT.parent / "shared" / "corpus"
# One date under each edition of FIDE's rules.
_DATES = (date(2026, 6, 1), date(2025, 2, 1), date(2023, 10, 1), date(2019, 5, 1))
_INDIVIDUAL = (("swiss", 14, 5), ("swiss", 31, 7), ("rr", 7, 7), ("drr", 4, 6), ("swiss", 9, 4))
_TEAM = (
    ("swiss", 9, 4, Format()),
    ("rr", 6, 5, Format(boards=3, match_win=3)),
    ("swiss", 12, 5, Format(primary="GP", bye_is_a_draw=True)),
    ("drr", 4, 6, Format(boards=2)),
)

_FUND = """currency = "{currency}"
places = [300, 200, 100.50, 50]
trophies = 2
age_on = 2026-01-01

[[category]]
name = "{junior}"
age_under = 18
prizes = [60, 30]
trophies = 1

[[category]]
name = "{woman}"
sex = "f"
prizes = [75]
"""
_WESTERN = _FUND.format(currency="€", junior="Jugend bis 18 (Schüler)", woman="Première féminine")
_CYRILLIC = _FUND.format(currency="руб", junior="Юноши до 18 лет", woman="Лучшая женщина")
_PLAIN = _FUND.format(currency="EUR", junior="Under 18", woman="Best woman")
_EVERY_KEY = """places = "300 200 2x50"
trophies = ["Cup", "Plate"]
declined = ["Avocet"]
exclude = [5]
play_off = ["Plover", "Heron"]
accept = ["rounds-to-come"]
hort_shares = "prize-places"
one_trophy_each = false

[[category]]
name = "Band"
rating_from = 1500
rating_under = 2000
unrated = true
min_games = 5
prizes = "40 20"

[[category]]
name = "Veterans"
age_from = 50
age_on = 2025-12-31
if_unknown = "exclude"
exclude = ["Heron"]
prizes = [25]

[[category]]
name = "Home"
federation = ["ENG", "IRL"]
if_unknown = "include"
trophies = 1

[[category]]
name = "Guests"
include = ["Wagtail", 14]
prizes = [10]
"""
FUNDS = {
    "ascii.toml": _PLAIN.encode(),
    "every-key.toml": _EVERY_KEY.encode(),
    **{
        f"{language}-{encoding}.toml": text.encode(encoding)
        for language, text, windows in (
            ("western", _WESTERN, "cp1252"),
            ("cyrillic", _CYRILLIC, "cp1251"),
        )
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", windows)
    },
    "utf-16-be-marked.toml": f"\ufeff{_WESTERN}".encode("utf-16-be"),
    "only-a-euro-cp1252.toml": _PLAIN.replace("EUR", "€").encode("cp1252"),
    "only-a-pound-cp1252.toml": _PLAIN.replace("EUR", "£").encode("cp1252"),
    "one-accent-cp1252.toml": _PLAIN.replace("Best woman", "Féminine").encode("cp1252"),
    "one-word-cp1251.toml": _PLAIN.replace("Best woman", "Дамы").encode("cp1251"),
    "curly-quotes-cp1252.toml": _PLAIN.replace('= "', "= “").replace('"', "”").encode("cp1252"),
    "windows-lines.toml": _WESTERN.replace("\n", "\r\n").encode() + b"\x1a",
    "old-mac-lines.toml": _WESTERN.replace("\n", "\r").encode(),
    "from-markdown.toml": f"```toml\n{_WESTERN}```\n".encode(),
    "amounts.txt": b"# the main prizes\n1.000,50\n500\n3x50\n",
    "amounts-cp1252.txt": "€300 €200 €100".encode("cp1252"),
    "amounts-utf-16.txt": "£300 £200 £100".encode("utf-16"),
}
_OTHER_FUNDS = {
    "club.toml": 'places = [100]\n[[category]]\nname = "Local"\nclub = "North"\nprizes = [30]\n',
    "boards.toml": 'places = [100, 50]\nboard_tiebreaks = "PCT GAMES TPN"\n'
    '[[category]]\nname = "Top board"\nboard = 1\nprizes = [30]\ntrophies = 1\n',
}


def lay_out(folder: Path, release: Release) -> None:
    """Fill `folder`. Its layout gives each input the same name on every machine."""
    if CORPUS.is_dir():
        (folder / "corpus").symlink_to(CORPUS, target_is_directory=True)
    shutil.copytree(ROOT / "tests" / "cases", folder / "cases")
    shutil.copytree(release.files / "docs", folder / "manual")
    shutil.copytree(release.files / "src" / "tiebreak" / "examples", folder / "examples")
    files = {
        **{f"seeded/{name}": text for name, text in _seeded()},
        **{f"funds/{name}": data for name, data in (FUNDS | _OTHER_FUNDS).items()},
        **{f"lists/{name}": text for name, text in _lists(folder / "examples" / "open.trf")},
    }
    for name, content in files.items():
        write(folder / name, content)


def write(path: Path, content: str | bytes) -> None:
    """Text is written as UTF-8, with its line ends as they are."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def _seeded():
    for seed in range(20):
        system, players, rounds = _INDIVIDUAL[seed % len(_INDIVIDUAL)]
        text = make_trf(players, rounds, seed, system, seed % 3 * 0.15, _DATES[seed % 4])
        yield f"{system}-{seed}.trf", text
    for seed in range(12):
        system, teams, rounds, format = _TEAM[seed % len(_TEAM)]
        text = make_team_trf(teams, rounds, seed, system, seed % 3 * 0.15, _DATES[seed % 3], format)
        yield f"team-{system}-{seed}.trf", text


def _lists(event: Path):
    """Second files about the players of the example."""
    lines = event.read_text("utf-8").splitlines()
    names = [line[14:47].strip() for line in lines if line.startswith("001")]
    for heading, value in (
        ("Score", lambda n: n * 7 % 11),
        ("Club", lambda n: ("North", "South", "East", "West", "Hill")[n * n % 7 % 5]),
        ("Rating", lambda n: 1400 + n * 137 % 900),
    ):
        rows = "".join(f"{name},{value(n)}\n" for n, name in enumerate(names))
        yield f"{heading.lower()}s.csv", f"Name,{heading}\n{rows}"
