"""What a contender needs, in sentences that can be read aloud."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tiebreak.analysis.outlook.findings import Case, Condition
from tiebreak.model.messages import Phrase
from tiebreak.model.words import capitalised

_SETTLED = ("certain", "impossible")
_FEW, _MOST = 3, 4
_RESULTS = {"win": "a win", "draw": "a draw", "loss": "a loss"}


def percent(chance: float, proved: bool = False, in_table: bool = False) -> str:
    """`31%`. Only a proof gives `never` or 100%, and a chance near either gets a decimal."""
    share = 100 * chance
    if proved:
        return f"{share:.0f}%" if share else "never"
    if not 0.1 <= share <= 99.9:
        low, high = ("<0.1%", ">99.9%") if in_table else ("under 0.1%", "over 99.9%")
        return low if share < 50 else high
    return f"{share:.0f}%" if 1 <= share <= 99 and not in_table else f"{share:.1f}%"


def never(exact: bool, chance: float | None) -> bool:
    """Where every outcome was ranked, one that was not seen is proved impossible."""
    return exact and chance == 0


def chance_in_words(chance: float | None, outright: float | None, proved: bool, exact: bool) -> str:
    """`31%`, or where sharing the place makes a difference, `31%; outright 30%`."""
    if chance is None:
        return "chance not measured"
    words = percent(chance, proved)
    alone = words if outright is None else percent(outright, never(exact, outright))
    if alone == words:
        return words
    return Phrase("{chance}; outright {outright}", chance=words, outright=alone).words()


def sentences(cases: Sequence[Case], brief: bool, exact: bool = False) -> list[str]:
    """What follows from each own result; those that come to the same are taken together."""
    runs = groupby(cases, lambda c: (c.status, c.outright) if c.status in _SETTLED else c.result)
    return [sentence for _, run in runs for sentence in _sentences(list(run), brief, exact)]


def _sentences(run: list[Case], brief: bool, exact: bool) -> Iterator[str]:
    case = run[0]
    results = [Phrase(_RESULTS[each.result]) for each in run if each.result]
    subject = Phrase("{results:?{results:or}|with no game left, the score}", results=results)
    chance = chance_in_words(case.chance, case.chance_outright, False, exact)
    opening = subject
    if case.status not in _SETTLED and results:
        opening = Phrase("{subject} ({chance})", subject=subject, chance=chance)
    for sentence, conditions in _claims(case, brief):
        texts = [each.text for each in conditions]
        facts = {"conditions": texts, "any": ", or if ".join(texts), **case._asdict()}
        yield capitalised(Phrase(sentence, subject=opening, **facts).words())
        opening = subject


def _claims(case: Case, brief: bool) -> Iterator[tuple[str, Sequence[Condition]]]:
    """Each sentence about one case, with the conditions that it names."""
    most = _FEW if brief else _MOST
    # More conditions than anybody can hold in mind are left to the JSON.
    case = case._replace(enough=tuple(each for each in case.enough if len(each) <= _MOST))
    if case.status == "impossible":
        yield "{subject} is not enough.", ()
    elif case.status == "certain":
        yield "{subject} is enough{outright:?| for at least a share}.", ()
    elif case.status == "undecided":
        yield "{subject} may be enough; the time allowed did not settle it.", ()
    elif case.requires and any(set(each) == set(case.requires) for each in case.enough):
        yield "{subject} is enough if {conditions:and}, and only then.", case.requires
    else:
        if case.requires:
            # Any few of the things that must happen are still things that must happen.
            sentence = (
                "{subject} can be enough, but only if {conditions:and}."
                "{enough:?| Other results then decide.}"
            )
            yield sentence, case.requires[:most]
        elif not case.enough:
            yield "{subject} can be enough, depending on several other results.", ()
        # These suffice, but need not be the only ways, and the chance shown counts every way.
        if singles := [each[0] for each in case.enough if len(each) == 1]:
            yield "{subject} is {requires:?enough|sure to be enough} if {any}.", singles[:most]
        for conditions in case.enough[len(singles) :]:
            if conditions is case.enough[0]:
                sentence = "{subject} is {requires:?enough|sure to be enough} if {conditions:and}."
            else:
                sentence = "{subject} is also enough if {conditions:and}."
            yield sentence, conditions
