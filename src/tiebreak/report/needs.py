"""What a contender needs, in sentences that can be read aloud."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from tiebreak.analysis.outlook.findings import Case, Condition
from tiebreak.model.words import listed

_SETTLED = ("certain", "impossible")


def percent(chance: float, proved: bool = False, decimals: int = 0) -> str:
    """`31%`. Only a proof gives 0% or 100%, and a chance near either gets a decimal."""
    share = 100 * chance
    if proved:
        return f"{share:.0f}%"
    if not 0.1 <= share <= 99.9:
        return "under 0.1%" if share < 50 else "over 99.9%"
    return f"{share:.{decimals if 1 <= share <= 99 else 1}f}%"


def chance_in_words(chance: float | None, outright: float | None, proved: bool = False) -> str:
    """`31%`, or where the place may be shared, `31%; outright 30%`."""
    if chance is None:
        return "chance not measured"
    words = percent(chance, proved)
    if outright is None or outright == chance:
        return words
    if percent(outright) == words:
        return f"{words}, now and then shared"
    return f"{words}; outright {percent(outright)}"


def sentences(cases: Sequence[Case]) -> list[str]:
    """One entry for each own result, and one for a run of results that come to the same."""
    runs = groupby(cases, lambda c: (c.status, c.outright) if c.status in _SETTLED else c.result)
    return [_sentence(list(run)) for _, run in runs]


def _sentence(run: list[Case]) -> str:
    case = run[0]
    if case.result is None:
        return _without_a_game(case)
    subject = listed((f"a {each.result}" for each in run), joiner="or").capitalize()
    if case.status == "impossible":
        return f"{subject} ends it."
    if case.status == "certain":
        return f"{subject} is enough{'' if case.outright else ' for at least a share'}."
    subject += f" ({chance_in_words(case.chance, case.chance_outright)})"
    if case.status == "undecided":
        return f"{subject} was not decided in the time allowed."
    return _conditions(case, f"{subject} is enough", f"{subject} can do", f"{subject} leaves it")


def _without_a_game(case: Case) -> str:
    subject = "With no game left, the score"
    if case.status == "possible":
        return _conditions(
            case, f"{subject} is enough", f"{subject} can do", "With no game left, it is"
        )
    verdict = {"certain": "is enough", "impossible": "is not enough"}.get(case.status, "may do")
    return f"{subject} {verdict}."


def _conditions(case: Case, is_enough: str, can_do: str, leaves_it: str) -> str:
    singles = [each[0] for each in case.enough if len(each) == 1]
    longer = "; or if ".join(_all(each) for each in case.enough if len(each) > 1)
    if case.requires and any(set(each) == set(case.requires) for each in case.enough):
        return f"{is_enough} if {_all(case.requires)}, and only then."
    if singles:
        text = f"{is_enough} unless {_joined(each.opposite for each in singles)}."
        return text + f" It is also enough if {longer}." * bool(longer)
    if not case.requires:
        return f"{is_enough} if {longer}." if longer else f"{leaves_it} to many other results."
    text = f"{can_do} only if {_all(case.requires)}"
    if not longer:
        return f"{text}; then other results decide."
    further = (_all([c for c in each if c not in case.requires]) for each in case.enough)
    return f"{text}. It is then enough if {'; or if '.join(further)}."


def _all(conditions: Sequence[Condition]) -> str:
    return _joined(each.text for each in conditions)


def _joined(clauses: Iterable[str]) -> str:
    words = list(clauses)
    return listed(words, most=len(words))
