"""Reads the printed name of a tie-break: a legend line, a column heading or a program's number."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tiebreak.model.messages import Phrase, Remedy, Setting
from tiebreak.model.names import folded
from tiebreak.model.notes import Affects, Note
from tiebreak.model.tournament import Tournament
from tiebreak.rules import label_words as known
from tiebreak.rules.label_words import Meaning

LONGEST_LABEL = 300

_NUMBER = re.compile(r"swiss.?manager\W*(?:no|nr|number)?\W*(\d{1,3})\b", re.IGNORECASE)
_PREFIX = re.compile(r"^\W*[^\d:()/]{1,30}\d{1,2}\s*:")  # `Tie Break1:`, in any language
_CODE = re.compile(r"([A-Z]+)(:[MG]P)?((?:[/-](?:[CMK]\d{1,2}|U\d{1,4}|L[+-]?\d{1,2}%?|[PFR]))*)")
_EDITIONS = {
    "2026": ("fide-2026",),
    "2024": ("fide-2024",),
    "2023": ("fide-2024", "fide-2023"),  # programs kept this name under the next edition
}
_HIDES_OPTIONS = re.compile(r"variab|paramet|special|modified|\bfine\b|\bwith(?:out)? [^b]|\bless ")
_OPTION = re.compile(
    r"(?P<score>game|match)-? ?points|(?P<cut>cut|median)[ -]?(?P<count>\d)\b|(?P<median>median)"
    r"|(?P<forfeits>forfeit\w* (?:games )?count)|(?P<fore>\bfore\b)|limit ?(?P<limit>\d{1,2})\b"
    r"|(?P<rating>(?<=[(,])\s*(?!202[346]\))\d{3,4}(?=[,)]))"
    r"|forfeits and byes are ignored"
)
_SCORES = ("PTS", "MPTS", "GPTS")


class DecodedLabel(NamedTuple):
    """What a label says."""

    codes: tuple[str, ...]  # what it can mean, likeliest first, with the modifiers it states
    rules: tuple[str, ...] = ()  # the rulebooks it names
    full: bool = False  # it names the criterion and all its options
    manual: bool = False  # a play-off, or another column that was typed in


def decode(label: str, *, teams: bool = False) -> DecodedLabel | None:
    """What `label` says, or None if it names nothing known (`TB1`).

    With `teams`, game points are told from match points: `GPTS` and `BH:GP` for `PTS` and `BH`.
    """
    label = label[:LONGEST_LABEL]
    number = _NUMBER.search(label)
    name = " ".join(_PREFIX.sub("", _NUMBER.sub("", label)).split())
    if not number and (code := _as_code(name)):
        return code
    plain = folded(name)
    heading = None if number else known.HEADINGS.get(re.sub(r"[\W_]", "", plain))
    meaning = known.NUMBERS.get(number[1]) if number else heading or _by_name(name, plain)
    if meaning is None:
        return None
    if not meaning.codes:
        return DecodedLabel((), manual=True)
    options = _Options("" if heading else plain)
    codes = meaning.codes.split()
    if teams and codes == ["PTS"] and not heading:
        codes = ["GPTS"]
    year = re.search(r"\b202[346]\b", name)
    return DecodedLabel(
        codes=tuple(dict.fromkeys(options.applied(code, teams) for code in codes)),
        rules=_EDITIONS[year[0]] if year else tuple(meaning.rules.split()),
        full=meaning.full and bool(number or heading or options.are_all_stated(codes[0])),
    )


def _as_code(name: str) -> DecodedLabel | None:
    """`BH/C1`, `bh-c1`, `BH:MP@fide-2024`."""
    text, _, rules = name.partition("@")
    found = _CODE.fullmatch(text.upper())
    if not found or found[1] not in known.CODES or text in ("Median", "median"):
        return None
    modifiers = re.sub(r"-(?=[A-Z])", "/", found[3])
    code = found[1].replace("MPVGP", "MPvGP") + (found[2] or "") + modifiers
    return DecodedLabel((code,), tuple(rules.lower().split()), full=True)


def _by_name(name: str, plain: str) -> Meaning | None:
    """A code in brackets settles it, unless the words around it say more."""
    stated = [code for code in re.findall(r"\b[A-Z]{2,5}\b", name) if code in known.CODES]
    bracketed = [code for code in stated if re.search(rf"[(,] ?{code}[,)]", name)]
    if bracketed:
        return Meaning(" ".join(bracketed), full=len(bracketed) == 1)
    for pattern, meaning in known.PHRASES:
        if re.search(pattern, plain):
            return meaning
    return Meaning(stated[0], full=False) if stated else None


class _Options:
    """The options at the end of a name: `(Gamepoints, Cut1)`."""

    def __init__(self, plain: str) -> None:
        self.plain = plain
        self.stated = {
            key: value.strip()
            for option in _OPTION.finditer(plain)
            for key, value in option.groupdict().items()
            if value
        }

    def applied(self, code: str, teams: bool) -> str:
        stated, base = self.stated, code
        if not code.isalpha() or code in _SCORES:
            return code
        if "fore" in stated and base == "BH":
            code = "FB"
        if base in known.TAKE_A_SCORE and (score := stated.get("score")):
            code += ":MP" if score == "match" else ":GP" if teams else ""
        if "cut" in stated and stated["count"] != "0":
            code += f"/{stated['cut'][0].upper()}{stated['count']}"
        elif "median" in stated and base in ("BH", "FB", "SB", "ARO"):
            code += "/M1"
        if base == "KS" and stated.get("limit", "50") != "50":
            code += f"/L{stated['limit']}%"
        if "forfeits" in stated and base in known.TAKE_FORFEITS:
            code += "/P"
        if "fore" in stated and base in ("AOB", "SSSC"):
            code += "/F"
        if "rating" in stated and base in known.TAKE_A_RATING:
            code += f"/U{stated['rating']}"
        return code

    def are_all_stated(self, code: str) -> bool:
        """False if the name hints at options that it does not show, or shows unknown ones."""
        if "forfeits" in self.stated and code not in known.TAKE_FORFEITS and code != "WIN":
            return False
        groups = re.findall(r"\(([^()]*)\)", self.plain)
        options = [group for group in groups if _OPTION.search(f"({group})")]
        if options:
            rest = _OPTION.sub("", f"({options[-1]})")
            return not re.search(r"\w", rest.replace(code.lower(), ""))
        if code == "DE":
            return True  # the brackets in its old name hold a description, not options
        unread = _OPTION.sub("", self.plain)
        return not (_HIDES_OPTIONS.search(unread) or re.search(r"\d", unread))


def list_from_labels(
    labels: Sequence[str], *, teams: bool = False
) -> tuple[tuple[str, ...], tuple[Note, ...]]:
    """An event's default list, and what was guessed. It is empty if no label states its options."""
    all_decoded = [(label, decode(label, teams=teams)) for label in labels]
    named = [decoded for _, decoded in all_decoded if decoded and decoded.codes]
    tiebreaks = named[1:] if named and named[0].codes[0] in _SCORES else named
    guesses = _guesses(named)
    if not tiebreaks:
        return (), ()
    if not any(decoded.full for decoded in tiebreaks):
        unused = Note(
            "labels-not-used",
            "The file names its tie-breaks ({labels}) but not their options, so its list is not "
            "used.",
            warning=True,
            affects=Affects.NOTHING,
            remedy=Remedy("It may be {}.", Setting("tiebreaks", " ".join(guesses))),
            labels=[Phrase("{label!r}", label=label) for label in labels],
        )
        return (), (unused,)
    codes = iter(guesses)
    notes = []
    for label, decoded in all_decoded:
        if not (decoded and decoded.codes):
            notes.append(_left_out(label, manual=bool(decoded)))
        elif (code := next(codes)) and not decoded.full:
            notes.append(_hides_options(label, code))
    return tuple(guesses), tuple(notes)


def _left_out(label: str, manual: bool) -> Note:
    return Note(
        "label-left-out",
        "The file's column {label!r} {manual:?was typed in by hand|names no tie-break that is "
        "known here}, so it is left out.",
        warning=True,
        affects=Affects.LIST,
        remedy=Remedy("Give the list with {}.", "tiebreaks"),
        label=label,
        manual=manual,
    )


def _hides_options(label: str, code: str) -> Note:
    return Note(
        "label-hides-options",
        "{label!r} does not state its options. It is taken as {taken}.",
        warning=True,
        affects=Affects.TIEBREAKS,
        remedy=Remedy("{} overrides.", "tiebreaks"),
        label=label,
        taken=code,
    )


def _guesses(all_decoded: list[DecodedLabel]) -> list[str]:
    """The likeliest code of each. Of two plain Buchholz columns, the first is usually Cut-1."""
    codes = [decoded.codes[0] for decoded in all_decoded]
    house = next((r.rules for r in all_decoded if r.rules in (("papi",), ("us-chess",))), ())
    guesses = []
    for position, (code, decoded) in enumerate(zip(codes, all_decoded, strict=True)):
        if code == "BH" and not decoded.full and codes.count(code) > 1:
            code = "BH/C1" if codes.index(code) == position else code
        rules = decoded.rules or (house if code in ("BH", "PS", "TPR") else ())
        guesses.append(f"{code}@{rules[0]}" if rules else code)
    return guesses


def with_codes(event: Tournament) -> Tournament:
    """TRF26 lists tie-breaks by code, where a web page prints their names."""
    if event.tiebreaks or not event.tiebreak_labels:
        return event
    codes, notes = list_from_labels(event.tiebreak_labels, teams=bool(event.teams))
    return replace(event, tiebreaks=codes, tiebreak_labels=(), notes=(*event.notes, *notes))
