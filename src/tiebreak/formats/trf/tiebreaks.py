"""The list of tie-breaks in records 202 and 212, and what their codes cannot say.

FIDE's codes name no rulebook and no criterion but FIDE's. Comments carry the rest, and other
programs pass over them.
"""

import re
from collections.abc import Iterator, Sequence

from tiebreak.formats.trf.records import Records
from tiebreak.model.tournament import Score, Tournament

_LIST, _RULES = "Tie-breaks in full:", "Tie-break rules:"
_ESB = "ESB EMMSB EMGSB EGMSB EGGSB"
_EDE = "EDE EDEBT EDEBB EDET EDEB"
# FIDE's list of mandatory tie-breaks, with the options that each may have.
_OPTIONS = {
    name: options
    for names, options in {
        "PTS BPG BWG REP STD TPR PTP APRO APPO MPvGP BC TBR BBE": "",
        "WIN WON": "(:MP)?",
        "TPN RTNG": "(/R)?",
        f"DE {_EDE}": "(/P)?",
        f"SB {_ESB}": "(/C[12])?(/P)?",
        "BH FB": "(:[MG]P)?(/[CM][12])?(/P)?",
        "PS": "(:[MG]P)?(/C[12])?",
        "AOB": "(:[MG]P)?(/F)?",
        "KS": r"(:[MG]P)?(/L[+-]\d+)?",
        "ARO": "(/[CM][12])?",
        "SSSC": r"(/F|/P|/K\d+)*",
    }.items()
    for name in names.upper().split()
}
# As Sharly Chess writes them.
_PAPI = {
    "BH": "BUCHHOLZ_STANDARD",
    "BRAZIL": "BUCHHOLZ_CUT",
    "MEDIAN": "BUCHHOLZ_MEDIAN",
    "SBH": "BUCHHOLZ_SUM",
    "TPR": "PERFORMANCE",
    "KASHDAN": "KASHDAN",
}
_SCORES: dict[str, Score] = {"MPTS": "MP", "GPTS": "GP"}


def read_list(records: Records, primary: Score) -> tuple[tuple[str, ...], str | None]:
    """The codes and the rulebook. 212 is the whole order, and 202 what follows the points."""
    whole, rest = (_codes(records, record) for record in ("212", "202"))
    if whole and rest and _after_points(whole) != _after_points(rest):
        records.contradiction(records.lines("202")[0], records.lines("212")[0])
    codes, rules = whole or rest, records.comment(_RULES) or None
    in_full = tuple(records.comment(_LIST).split())
    # The records decide, if somebody has changed them since the comment was written.
    return in_full if in_full and fide_codes(in_full, rules, primary) == codes else codes, rules


def _codes(records: Records, record: str) -> tuple[str, ...]:
    """A list may run over several lines. One that is only repeated counts once."""
    lines = dict.fromkeys(line.value for line in records.lines(record))
    return tuple(re.findall(r"[^\s,;]+", ",".join(lines)))


def _after_points(codes: Sequence[str]) -> list[str]:
    return [code.upper() for code in codes[codes[0].upper() in ("PTS", *_SCORES) :]]


def primary_score(event: Tournament) -> Score:
    """A list that opens with match or game points makes that the score that ranks."""
    stated = event.teams.primary if event.teams else "MP"
    return _SCORES.get(event.tiebreaks[0].upper(), stated) if event.tiebreaks else stated


def fide_codes(codes: Sequence[str], rules: str | None, primary: Score) -> tuple[str, ...]:
    """Each code as the specification has it, or else as `OTHER_` and a name."""
    return tuple(_fide_code(code, rules, primary) for code in codes)


def _fide_code(code: str, rules: str | None, primary: Score) -> str:
    body, _, own_rules = code.partition("@")
    body = re.sub(r"/U\d+|/V20\d\d", "", body.upper())
    if body in _SCORES:
        return "PTS" if _SCORES[body] == primary else "MPvGP"
    if (own_rules or rules) == "papi" and body in _PAPI:
        return f"OTHER_PAPI_{_PAPI[body]}"
    name = re.split("[:/]", body)[0]
    if name in _OPTIONS and re.fullmatch(_OPTIONS[name], body[len(name) :]):
        return body.replace("MPVGP", "MPvGP")
    return "OTHER_" + re.sub(r"[^A-Z0-9]+", "_", body).removeprefix("OTHER_").strip("_")


def list_lines(event: Tournament) -> Iterator[str]:
    """Record 212 if the list places the points, or else 202, and the comments."""
    full = tuple("".join(code.split()) for code in event.tiebreaks)
    codes = fide_codes(full, event.rules, primary_score(event))
    if codes:
        yield f"{'212' if 'PTS' in codes else '202'} {','.join(codes)}"
    if codes != full:
        yield f"### {_LIST} {' '.join(full)}"
    if event.rules:
        yield f"### {_RULES} {event.rules}"
