"""The grammar of tie-break codes: `NAME[:MP|:GP][/OPTION]...[@RULEBOOK]`."""

import re
from collections.abc import Container, Iterable
from typing import Any, NamedTuple

from tiebreak.model.errors import UsageError
from tiebreak.model.limits import MAX_RATING
from tiebreak.model.messages import Message
from tiebreak.model.tournament import Score
from tiebreak.rules.rulebooks import OLYMPIAD_LIST, rulebook

MAX_TIEBREAKS = 100
MAX_CODE_LENGTH = 300
PRESETS = {"olympiad": OLYMPIAD_LIST}

# Names that stand for a criterion together with modifiers or a rulebook.
SHORTHANDS = {
    "median-buchholz": "BH/M1",
    "buc1": "BH/C1",
    "aroc1": "ARO/C1",
    "esb:mm": "EMMSB",
    "esb:mg": "EMGSB",
    "esb:gm": "EGMSB",
    "esb:gg": "EGGSB",
    "pts:mp": "MPTS",
    "pts:gp": "GPTS",
    "other-papi-buchholz-standard": "BH@papi",
    "other-papi-buchholz-cut": "BRAZIL@papi",
    "other-papi-buchholz-median": "MEDIAN@papi",
    "other-papi-buchholz-sum": "SBH@papi",
    "other-papi-performance": "TPR@papi",
    "other-papi-kashdan": "KASHDAN@papi",
}
_FAULTS = {
    "no-rulebook": "{typed} names no rulebook. Add one, as in BH@fide-2024, or drop the @.",
    "two-rulebooks": "{typed} names two rulebooks. Keep one of the two.",
    "modifier-twice": "{typed} gives one option twice. Keep one of the two.",
    "cut-and-median": "{typed} has both a cut and a median. Keep one of the two.",
    "limit-ambiguous": "{typed} can be read in two ways. Write /L+{number} or /L-{number} for half "
    "points, or a share such as /L40%.",
    "unknown-modifier": "{typed} has an unknown option, {option}. There are /C1, /C2, /M1, /M2, "
    "/P, /F, /R, /L+1, /L-1, /K3, /U1400, /W1+1+0.4+0.6+0, :MP and :GP.",
}


class Modifiers(NamedTuple):
    """Everything that a code can say beyond its criterion and rulebook."""

    score: Score | None = None
    cut: int = 0
    median: int = 0
    fore: bool = False
    forfeits: bool = False  # forfeits count as games
    limit: int = 0  # Koya's line, moved in half points
    percent: int | None = None  # or put at this share of the highest score
    divisor: int | None = None
    unrated: int | None = None
    worth: tuple[str, ...] = ()  # of a win with White and with Black, of the draws, and of a loss
    reverse: bool = False

    def options(self) -> list[tuple[str, str]]:
        """Each option in use: as a code spells it, and in words."""
        limit = f"{self.limit:+}"
        every = (
            (self.cut, f"C{self.cut}", f"Cut-{self.cut}"),
            (self.median, f"M{self.median}", f"Median-{self.median}"),
            (self.fore, "F", "on Fore Buchholz"),
            (self.limit, f"L{limit}", f"limit {limit}/2"),
            (self.percent is not None, f"L{self.percent}%", f"limit {self.percent}%"),
            (self.divisor, f"K{self.divisor}", f"divisor {self.divisor}"),
            (self.forfeits, "P", "forfeits as games"),
            (self.worth, "W" + "+".join(self.worth), " - ".join(self.worth)),
            (self.unrated is not None, f"U{self.unrated}", f"unrated as {self.unrated}"),
            (self.reverse, "R", "reversed"),
        )
        return [(code, words) for used, code, words in every if used]


class Code(NamedTuple):
    """A code taken apart. `name` is None if no known name begins it."""

    name: str | None
    modifiers: Modifiers = Modifiers()
    rules: str | None = None


def split_list(tiebreaks: str | Iterable[str]) -> list[str]:
    """The codes of a list typed with spaces or commas, presets spelt out."""
    parts = [tiebreaks] if isinstance(tiebreaks, str) else tiebreaks
    words = [word for part in parts for word in re.split(r"[\s,;]+", part) if word]
    codes = [code for word in words for code in PRESETS.get(word.lower(), word).split()]
    if len(codes) > MAX_TIEBREAKS:
        sentence = "The list has {count} tie-breaks. Give at most {most}."
        raise UsageError(Message("list-too-long", sentence, count=len(codes), most=MAX_TIEBREAKS))
    return codes


def plain_name(name: str) -> str:
    """The spelling under which names are looked up."""
    return name.strip().lower().replace("_", "-")


def read_code(text: str, names: Container[str]) -> Code:
    """Take `text` apart. A name may hold hyphens, so the longest of `names` that fits wins."""
    if len(text) > MAX_CODE_LENGTH:
        return Code(None)
    body, at, rules = plain_name(text).partition("@")
    if at and not rules:
        raise _bad_code("no-rulebook", text)
    ends = [len(body), *(i for i in range(len(body) - 1, 0, -1) if body[i] in "-/:")]
    for end in ends:
        name, rest = body[:end], body[end:]
        if name in names:
            return _read_options(text, Code(name), rest, rules)
        if name in SHORTHANDS:
            return _read_options(text, read_code(SHORTHANDS[name], names), rest, rules)
    return Code(None)


def _read_options(text: str, code: Code, options: str, rules: str) -> Code:
    modifiers = code.modifiers
    # A hyphen parts options, except as the sign in `L-1` and inside `cut-1`.
    for option in re.findall(r"(?:l|cut|median)-\d+|[^-/:]+", options):
        if re.fullmatch(r"v20\d\d", option):
            if rules and rulebook(rules) != rulebook(option[1:]):
                raise _bad_code("two-rulebooks", text)
            rules = option[1:]
            continue
        before, modifiers = modifiers, _with_option(text, modifiers, option)
        if any(old and old != new for old, new in zip(before, modifiers, strict=True)):
            raise _bad_code("modifier-twice", text)
    if modifiers.cut and modifiers.median:
        raise _bad_code("cut-and-median", text)
    return Code(code.name, modifiers, rulebook(rules).name if rules else code.rules)


def _with_option(text: str, modifiers: Modifiers, option: str) -> Modifiers:
    if re.fullmatch(r"w{0}(\+{0}){{4}}".format(r"[0-9]{1,2}(\.[0-9]{1,2})?"), option):
        return modifiers._replace(worth=tuple(f"{float(n):g}" for n in option[1:].split("+")))
    found = re.fullmatch(r"([a-z]+)([+-]?)([0-9]{0,4})(%?)", option)
    word, sign, digits, percent = found.groups() if found else ("", "", "", "")
    number = int(digits or 0)
    match word, bool(digits):
        case "mp" | "gp", False:
            return modifiers._replace(score="MP" if word == "mp" else "GP")
        case "c" | "cut", True if number and not percent:
            return modifiers._replace(cut=number)
        case ("m" | "median", True) | ("median", False) if digits != "0" and not percent:
            return modifiers._replace(median=number or 1)
        case "f", False:
            return modifiers._replace(fore=True)
        case "p", False:
            return modifiers._replace(forfeits=True)
        case "r", False:
            return modifiers._replace(reverse=True)
        case "k", True if number and not sign:
            return modifiers._replace(divisor=number)
        case "u", True if number <= MAX_RATING and not sign:
            return modifiers._replace(unrated=number)
        case "l", True if (sign or number in (1, 2)) and not percent:  # TRF26 has L1 and L2
            return modifiers._replace(limit=int(sign + digits))
        case "l", True if not sign and (percent or number >= 10) and number <= 100:
            return modifiers._replace(percent=None if number == 50 else number)
        case "l", True:
            raise _bad_code("limit-ambiguous", text, number=number)
    raise _bad_code("unknown-modifier", text, option=option.upper())


def _bad_code(fault: str, typed: str, **facts: Any) -> UsageError:
    return UsageError(Message(fault, _FAULTS[fault], typed=typed, **facts))
