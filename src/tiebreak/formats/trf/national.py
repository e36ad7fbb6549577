"""National ratings: lines that begin with a federation, and record 172, which says their use."""

from collections.abc import Callable

from tiebreak.formats.trf.columns import paddings
from tiebreak.formats.trf.records import Line, Records, whole_number
from tiebreak.model.messages import Remedy
from tiebreak.model.notes import Affects

# From the FIDE rating and the national one. 0 is unrated.
_METHODS: dict[str, Callable[[int, int], int]] = {
    "FIDE": lambda fide, _: fide,
    "OTHER": lambda fide, _: fide,
    "NRO": lambda _, national: national,
    "FIDON": lambda fide, national: fide or national,
    "NIDOF": lambda fide, national: national or fide,
    "HBFN": max,
    "LBFN": lambda fide, national: min(fide, national) or fide or national,
}


def ratings_in_use(records: Records, fide: dict[int, int]) -> dict[int, int]:
    """By start number, each rating that record 172 puts in place of the FIDE rating."""
    line = records.agreed(("172",), lambda text: text.upper().split())
    if line is None:
        return {}
    *federation, method = line.value.upper().split()
    if method not in _METHODS or len(federation) > 1:
        told = "Record 172 on line {line} cannot be read, so no national rating was used."
        records.note(
            "national-ratings-unused", told, warning=True, affects=Affects.RATINGS, line=line.number
        )
        return {}
    if method in ("FIDE", "OTHER"):
        return {}
    national = _national(records, records.lines(*(federation or records.federations())), fide)
    if not national:  # then the players' own lines hold the only ratings there are
        return {}
    chosen = {who: _METHODS[method](own, national.get(who, 0)) for who, own in fide.items()}
    changed = {who: rating for who, rating in chosen.items() if rating != fide[who]}
    if changed:
        records.note(
            "national-ratings",
            "As record 172 says ({method}), the national list gives the rating of "
            "{players:# player|# players}.",
            remedy=Remedy("{} gives others.", "ratings"),
            method=method,
            players=len(changed),
        )
    return changed


def _national(records: Records, lines: list[Line], listed: dict[int, int]) -> dict[int, int]:
    found: dict[int, tuple[int, Line]] = {}
    for line in lines:
        number = whole_number(line.text[3:8])
        fields = [rest[:6] for _, rest in paddings(line.text.expandtabs(), 47)]
        ratings = [whole_number(f.strip() or "0") for f in fields if not (f[:1] + f[5:]).strip()]
        rating = next((each for each in ratings if each), ratings[0] if ratings else None)
        if number is None or rating is None:
            told = (
                "the national rating cannot be read. Write the start number in columns 5 to 8, "
                "and the rating in 49 to 52."
            )
            records.fault(line, "national-rating-unreadable", told)
        elif number not in listed:
            told = "this national rating is for player {number}, who is not listed. Correct it."
            records.fault(line, "rating-for-nobody", told, number=number)
        elif rating and found.setdefault(number, (rating, line))[0] != rating:
            records.contradiction(line, found[number][1])
    return {number: rating for number, (rating, _) in found.items()}
