"""What a reader asks next: about their own game, and where the gap came from."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tiebreak.analysis.explain.verdict import is_told
from tiebreak.analysis.explain.working import numbers_of, slots_of
from tiebreak.engine.given import source_of
from tiebreak.engine.ranking import Stage
from tiebreak.engine.sheet import Sheet
from tiebreak.engine.standings import Standings
from tiebreak.engine.terms import Terms
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.results import Result
from tiebreak.model.words import quotient

_GAMES = {result for result in Result if result.is_game}
_GONE = {Result.ZERO_BYE, Result.FORFEIT_LOSS}
_OBJECTIONS = {
    "points": "{behind} {beat}, but the score from all the rounds comes first.",
    "group": "{behind} {beat}, but here the results among all who were level count together.",
    "tried": "{behind} {beat}, but more than these two were level, and that did not settle it.",
    "later": (
        "{behind} {beat}, but here that counts only if they are level on "
        "{earlier:the tie-break|all # tie-breaks} before it."
    ),
    "unlisted": "{behind} {beat}, but who beat whom is not one of the tie-breaks used here.",
    "given": "{behind} {beat}, but that is not what decided.",
}


def objection(table: Standings, ahead: int, behind: int) -> Iterator[Message]:
    """Why it did not count, if the one who is behind had the better of their own games."""
    calculation, who = table.calculation, table.event.participants
    met = {
        round: entry.result
        for round, entry in enumerate(who[behind].entries[: table.round], 1)
        if entry.opponent == who[ahead].number and entry.result.is_game
    }
    won = [round for round, result in met.items() if result is Result.WIN]
    if len(won) <= list(met.values()).count(Result.LOSS):
        return
    if not (decider := calculation.decider(ahead, behind)):
        return
    told = [stage for stage in calculation.stages if is_told(stage)]
    mutual = next((stage for stage in told if stage.column.criterion.type == "A"), None)
    earlier = 0
    if decider.column.is_ranking_score(calculation.sheet):
        case = "points"
    elif source_of(decider.column) not in ("results", "lots"):
        case = "given"
    elif mutual is None:
        case = "unlisted"
    elif decider.column.criterion.type == "A" and mutual is decider:
        case = "group"
    elif mutual.before[ahead, 0] == mutual.before[behind, 0]:
        level = (mutual.before[:, 0] == mutual.before[ahead, 0]).sum()
        case = "tried" if level > 2 else "given"
    else:
        before = told[: [stage is mutual for stage in told].index(True)]
        case = "later"
        earlier = sum(not each.column.is_ranking_score(calculation.sheet) for each in before)
    beat = Phrase(
        "beat {ahead}{rounds:? in {rounds:round|rounds} {rounds}|}",
        ahead=who[ahead].name,
        rounds=won if table.event.has_rounds else [],
    )
    yield Message(
        "objection", _OBJECTIONS[case], behind=who[behind].name, beat=beat, earlier=earlier
    )


_Kept = tuple[int, int, int]  # a term that counts: its round, its opponent's row or -1, its units


def gap(table: Standings, ahead: int, behind: int) -> Iterator[Message]:
    """Which opponents made the difference, and which of those rounds were out of the ordinary."""
    stage, sheet = table.calculation.decider(ahead, behind), table.calculation.sheet
    if not (stage and (terms := stage.terms) and stage.column.criterion.terms_are == "opponent"):
        return
    pair = ahead, behind
    if terms.label or (stage.printed and any(stage.figure(r) != stage.value(r) for r in pair)):
        return
    who = table.event.participants
    own, other = _kept(sheet, terms, ahead), _kept(sheet, terms, behind)
    rests = _without(own, other, pair), _without(other, own, pair)
    if terms.reduction.method == "sum" and len(rests[0]) < len(own):
        yield Message(
            "gap",
            "The opponents that they share cancel out. That leaves {own} for {ahead} "
            "({own_terms:12}) and {other} for {behind} ({other_terms:12}).",
            ahead=who[ahead].name,
            behind=who[behind].name,
            own=Fraction(sum(units for _, _, units in rests[0]), terms.unit),
            other=Fraction(sum(units for _, _, units in rests[1]), terms.unit),
            own_terms=_named(table, rests[0], terms.unit),
            other_terms=_named(table, rests[1], terms.unit),
        )
    for row, rest in zip(pair, rests, strict=True) if table.event.has_rounds else ():
        yield from _out_of_the_ordinary(table, stage, row, rest, terms.unit)


def _kept(sheet: Sheet, terms: Terms, row: int) -> list[_Kept]:
    slots, opponents = slots_of(sheet, row), sheet.opponents[:, row].tolist()
    units, counted, cuts = numbers_of(sheet, terms, row)
    return [(n + 1, opponents[n], units[n]) for n in slots if counted[n] and not cuts[n]]


def _without(own: Sequence[_Kept], other: Sequence[_Kept], pair: tuple[int, int]) -> list[_Kept]:
    """Their game with each other cancels too, where it gives both the same."""
    theirs = [(pair[0] if row in pair else row, units) for _, row, units in other if row >= 0]
    rest = []
    for term in own:
        _, row, units = term
        key = pair[0] if row in pair else row, units
        if key in theirs:
            theirs.remove(key)
        else:
            rest.append(term)
    return rest


def _named(table: Standings, terms: Sequence[_Kept], unit: int) -> list[Phrase]:
    who = table.event.participants
    return [
        Phrase("{value} from {name}", value=quotient(units, unit), name=who[row].name)
        if row >= 0
        else Phrase("{value} from a round without a game", value=quotient(units, unit))
        for _, row, units in terms
        if units
    ] or [Phrase("nothing")]


def _out_of_the_ordinary(
    table: Standings, stage: Stage, row: int, terms: Sequence[_Kept], unit: int
) -> Iterator[Message]:
    everybody, last = table.event.participants, table.calculation.rounds
    rest_rounds = table.system == "round-robin"  # one round off at the end is no withdrawal
    who, by_scores = everybody[row], "C" in stage.column.criterion.type
    for round, opponent, units in terms:
        result = who.entry(round).result
        if result not in _GAMES:
            if result is not Result.PLAYING and units:
                yield Message(
                    "gap-unplayed",
                    "{name} did not play in round {round} ({result}), which counts {value}.",
                    name=who.name,
                    round=round,
                    result=result.words,
                    value=quotient(units, unit),
                )
        elif opponent >= 0 and by_scores:
            left = last
            while everybody[opponent].entry(left).result in _GONE:
                left -= 1
            if left < last - rest_rounds:
                yield Message(
                    "gap-withdrawn",
                    "{name}'s opponent {opponent} stopped playing after round {left}.",
                    name=who.name,
                    opponent=everybody[opponent].name,
                    left=left,
                )
