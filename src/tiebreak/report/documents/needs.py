"""What a contender needs, in sentences that can be read aloud."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tiebreak.analysis.outlook.findings import Case, Condition
from tiebreak.model.words import listed

_SETTLED = ("certain", "impossible")
_FEW = 3


def percent(chance: float, proved: bool = False, decimals: int = 0) -> str:
    """`31%`. Only a proof gives 0% or 100%, and a chance near either gets a decimal."""
    share = 100 * chance
    if proved:
        return f"{share:.0f}%"
    if not 0.1 <= share <= 99.9:
        return "under 0.1%" if share < 50 else "over 99.9%"
    return f"{share:.{decimals if 1 <= share <= 99 else 1}f}%"


def chance_in_words(chance: float | None, outright: float | None, proved: bool = False) -> str:
    """`31%`, or where sharing the place makes a difference, `31%; outright 30%`."""
    if chance is None:
        return "chance not measured"
    words = percent(chance, proved)
    if outright is None or percent(outright) == words:
        return words
    return f"{words}; outright {percent(outright)}"


def sentences(cases: Sequence[Case], brief: bool) -> list[str]:
    """What follows from each own result; those that come to the same are taken together."""
    runs = groupby(cases, lambda c: (c.status, c.outright) if c.status in _SETTLED else c.result)
    return [sentence for _, run in runs for sentence in _sentences(list(run), brief)]


def _sentences(run: list[Case], brief: bool) -> Iterator[str]:
    case = run[0]
    subject = listed((f"a {each.result}" for each in run), joiner="or").capitalize()
    if case.result is None:
        subject = "With no game left, the score"
    if case.status == "impossible":
        yield f"{subject} is not enough."
    elif case.status == "certain":
        yield f"{subject} is enough{'' if case.outright else ' for at least a share'}."
    else:
        chance = f" ({chance_in_words(case.chance, case.chance_outright)})" * bool(case.result)
        if case.status == "undecided":
            yield f"{subject}{chance} may be enough; the time allowed did not settle it."
        else:
            first, *others = _conditions(case, brief)
            yield f"{subject}{chance} {first}."
            yield from (f"{subject} {other}." for other in others)


def _conditions(case: Case, brief: bool) -> Iterator[str]:
    if case.requires and any(set(each) == set(case.requires) for each in case.enough):
        yield f"is enough if {_all(case.requires)}, and only then"
        return
    if case.requires:
        # Any few of the things that must happen are still things that must happen.
        needed = _all(case.requires[: _FEW if brief else None])
        yield f"can be enough, but only if {needed}" + ". Other results then decide" * (
            not case.enough
        )
    elif not case.enough:
        yield "can be enough, depending on several other results"
    # These suffice, but need not be the only ways, and the chance before them counts every way.
    enough = "enough" if case.requires else "sure to be enough"
    if singles := [each[0] for each in case.enough if len(each) == 1]:
        shown = singles[: _FEW if brief else None]
        yield f"is {enough} if {', or if '.join(each.text for each in shown)}"
    for conditions in case.enough[len(singles) :]:
        first = conditions is case.enough[0]
        yield f"is {enough if first else 'also enough'} if {_all(conditions)}"


def _all(conditions: Sequence[Condition]) -> str:
    return listed([each.text for each in conditions], most=len(conditions))
