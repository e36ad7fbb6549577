"""Why the best fit stands out from its rivals, or why it cannot be told from them."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from tiebreak.analysis.audit.candidates import Candidate, values_opponents
from tiebreak.analysis.audit.examination import Examination, Examined
from tiebreak.analysis.audit.findings import Alike, Fit, Otherwise, Witness
from tiebreak.analysis.audit.search import Outcome, outcomes
from tiebreak.analysis.explain.working import Term, working
from tiebreak.engine.grid import Grid
from tiebreak.engine.ranking import Stage
from tiebreak.engine.unplayed import counted_as_draws
from tiebreak.model.messages import Phrase
from tiebreak.rules.codes import Modifiers
from tiebreak.rules.rulebooks import PROGRAMS

MOST_WITNESSES = 3
PLAIN_SUMS = "real-points"


def alike(examination: Examination, column: Examined) -> tuple[Alike, ...]:
    """The other fits, grouped by the reason that they are as good as the first."""
    groups: dict[str, list[Fit]] = {}
    fits = column.judgement.fits
    seen = set(fits[0].candidate.fits[:1]) if fits else set()
    for other in fits:
        new = [fit for fit in other.candidate.fits if fit not in seen]
        if new:
            groups.setdefault(_reason(examination, column, other), []).extend(new)
        seen.update(new)
    return tuple(Alike(tuple(members), reason) for reason, members in groups.items())


def _reason(examination: Examination, column: Examined, other: Outcome) -> str:
    grid, printed, best = examination.grid, column.subject.printed, column.judgement.fits[0]
    if other is best:
        return "these rules define it alike"
    mine, theirs = (each.gives(printed) for each in (best, other))
    if (mine != theirs).any():
        return "they give as many cells, though not the same ones"
    apart = np.nan_to_num(best.values[:, 0]) != np.nan_to_num(other.values[:, 0])
    if apart[mine].any():
        return "they differ by less than the table's rounding"
    if apart[printed.given].any():
        return "they disagree only in the cells that differ"
    if apart.any():
        return "they disagree only in rows the table omits"
    first, second = best.candidate, other.candidate
    options = zip(Modifiers._fields, first.modifiers, second.modifiers, strict=True)
    if first.criterion.code == second.criterion.code:
        match [option for option, one, another in options if one != another]:
            case [] if values_opponents(first.criterion) and not grid.unplayed.any():
                return "no unplayed games"
            case [] if values_opponents(first.criterion):
                return "the unplayed games here do not tell them apart"
            case ["forfeits"]:
                return "the forfeits make no difference" if grid.forfeited.any() else "no forfeits"
            case ["unrated"]:
                return "no value depends on the rating given to the unrated"
    return "they happen to give the same values here"


def proof(examination: Examination, column: Examined) -> tuple[Witness, ...]:
    """A few participants whose cells rule out the other rulebooks, if most are ruled out."""
    basis, printed = column.judgement.basis, column.subject.printed
    if basis is None or not column.judgement.fits or basis.candidate.shown != "value":
        return ()
    best = basis.candidate
    agreed = basis.gives(printed)
    # A reader's rivals are the rules that they may have met, not one program's variant of them.
    variants = [
        each._replace(books=books)
        for each in examination.catalogue.variants(best.criterion, best.modifiers)
        if (books := tuple(book for book in each.books if book.name not in PROGRAMS))
    ]
    rivals = [
        (each.candidate, rows)
        for each in outcomes(variants, examination.grid)
        if (rows := agreed & ~each.aligned(printed).gives(printed)).any()
    ]
    if 2 * sum(len(rival.books) for rival, _ in rivals) < sum(len(v.books) for v in variants):
        return ()
    ruled_out = np.array([rows for _, rows in rivals])
    chosen: list[int] = []
    left = np.ones(len(rivals), bool)
    while len(chosen) < MOST_WITNESSES:
        # First those who rule out what nobody has yet, then the most, then the best placed.
        total = ruled_out.sum(axis=0)
        total[chosen] = 0
        row = int(np.lexsort((column.after[:, 0], -total, -ruled_out[left].sum(axis=0)))[0])
        if not total[row]:
            break
        chosen.append(row)
        left &= ~ruled_out[:, row]
    stage = examination.stage(best, column.before)
    stages = [(rival, examination.stage(rival, column.before), rows) for rival, rows in rivals]
    return tuple(
        _witness(examination, best, stage, row, [each[:2] for each in stages if each[2][row]])
        for row in chosen
    )


def _witness(
    examination: Examination,
    best: Candidate,
    stage: Stage,
    row: int,
    rivals: Sequence[tuple[Candidate, Stage]],
) -> Witness:
    sheet = examination.sheet
    own = working(sheet, stage, row)
    by_scores = best.criterion.type in ("C", "BC")  # Buchholz, Sonneborn-Berger and their kin
    by_value: dict[Fraction | None, list[Fit]] = {}
    for rival, other in rivals:
        by_value.setdefault(other.value(row), []).extend(rival.fits)
    # The plain sum is what a reader with a pencil would make.
    plain = [s for rival, s in rivals if any(book.name == PLAIN_SUMS for book in rival.books)]
    theirs = working(sheet, (plain or [rivals[0][1]])[0], row)
    terms = list(enumerate(zip(own.terms, theirs.terms, strict=False)))
    valued = [n for n, (a, b) in terms if a.value not in (None, b.value) and not a.cut]
    cut = [n for n, (a, b) in terms if a.cut and not b.cut]
    grid = stage.column.reading(examination.grid)
    because = tuple(
        _in_words(own.terms[slot], _drawn_rounds(grid, slot, row) if valued and by_scores else [])
        for slot in valued or cut
    )
    who = sheet.event.participants[row]
    otherwise = tuple(Otherwise(value, tuple(fits)) for value, fits in by_value.items())
    return Witness(who.number, who.name, own, otherwise, because)


def _in_words(term: Term, drawn: list[Phrase]) -> str:
    sentence = (
        "{round:?round {round}, |}{result:?{result}|it}{opponent_name:? against {opponent_name}|}"
        "{round:?,|} {cut:?is cut: {cut}|counts {value}: {why}}{drawn:? ({drawn:3})|}"
    )
    return Phrase(sentence, drawn=drawn, **term._asdict()).words()


def _drawn_rounds(grid: Grid, slot: int, row: int) -> list[Phrase]:
    """The opponent's rounds that count as draws, such as `forfeit win in round 4`."""
    if not grid.played[slot, row, 0]:
        return []
    other = int(grid.opponents[slot, row])
    drawn = (counted_as_draws(grid) & grid.held)[:, other, 0]
    return [
        Phrase(
            "{result}{round:? in round {round}|}",
            result=grid.participant(other).entry(round).result.words,
            round=round if grid.sheet.event.has_rounds else None,
        )
        for round in (np.flatnonzero(drawn) + 1).tolist()
    ]
