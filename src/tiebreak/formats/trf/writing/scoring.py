"""The records that say what results pay: 162, 299 and 362, or for TRF16 the XXS extension."""

from collections.abc import Iterator
from fractions import Fraction

from tiebreak.formats.trf.scoring import KINDS, XXS_KEYS
from tiebreak.formats.trf.writing.fields import amount, with_numbers
from tiebreak.model.results import STANDARD, Result, Scoring

_KIND_LETTERS = {result: letter for letter, result in KINDS.items()}
_XXS = {key: name.removeprefix("white_").removeprefix("black_") for key, name in XXS_KEYS.items()}


class Awards:
    """Collects 299 records. Participants with the same award share one."""

    def __init__(self) -> None:
        self._who: dict[str, list[int]] = {}

    def add(
        self,
        kind: Result | None,
        match_points: Fraction | None,
        game_points: Fraction | None,
        round: int | None = None,
        who: int | None = None,
    ) -> None:
        """Other points for one `kind` of result, or with no kind a bonus or penalty."""
        if kind is not None and kind not in _KIND_LETTERS:
            return  # TRF cannot say it, which reading the file back will show
        match, game = ("" if p is None else amount(p) for p in (match_points, game_points))
        letter = " " if kind is None else _KIND_LETTERS[kind]
        start = f"299 {letter}  {match:4}  {game:4}  {round or '000':>3}"
        self._who.setdefault(start, []).extend([who] if who else [])

    def lines(self) -> Iterator[str]:
        """In the order of adding, since a later record overrides an earlier one."""
        for start, who in self._who.items():
            yield from with_numbers(start, who) if who else [start]


def game_scoring_lines(scoring: Scoring, new: bool, unknown: Fraction) -> list[str]:
    """Record 162. TRF16 knows only the usual scale, so pairing programs add XXS for the others."""
    if scoring == STANDARD and not (new and unknown):
        return []
    if new:
        pay = (scoring.win, scoring.draw, scoring.loss, scoring.zero_bye, scoring.pairing_bye)
        paid = zip("WDLAPX" if unknown else "WDLAP", (*pay, unknown), strict=False)
        return ["162  " + "    ".join(f"{key}{amount(points)}" for key, points in paid)]
    cells = (f"{key}={amount(getattr(scoring, name)).strip()}" for key, name in _XXS.items())
    return [f"XXS {' '.join(cells)}"]


def match_scoring_line(scoring: Scoring) -> str:
    """Record 362."""
    return f"362 TW{amount(scoring.win)}   TD{amount(scoring.draw)}   TL{amount(scoring.loss)}"


def departures(scoring: Scoring, implied: Scoring) -> Iterator[tuple[Result, Fraction]]:
    """The byes and forfeits that `scoring` pays otherwise than `implied`."""
    for result in KINDS.values():
        if scoring.points(result) != implied.points(result):
            yield result, scoring.points(result)
