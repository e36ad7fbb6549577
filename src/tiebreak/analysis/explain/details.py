"""What a reader asks next: about their own game, where the gap came from, and how sure it is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from tiebreak.analysis.explain.verdict import is_told
from tiebreak.analysis.explain.working import Term, terms_of
from tiebreak.engine.given import source_of
from tiebreak.engine.ranking import Stage
from tiebreak.engine.standings import Standings
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import Result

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
    decider = calculation.decider(ahead, behind)
    if not decider or len(won) <= list(met.values()).count(Result.LOSS):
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


def gap(table: Standings, ahead: int, behind: int) -> Iterator[Message]:
    """Which opponents made the difference, and which of those rounds were out of the ordinary."""
    stage, sheet = table.calculation.decider(ahead, behind), table.calculation.sheet
    if not (stage and stage.terms and stage.column.criterion.terms_are == "opponent"):
        return
    if stage.terms.label or any(stage.figure(r) != stage.value(r) for r in (ahead, behind)):
        return
    who = table.event.participants
    own, other = (
        [t for t in terms_of(sheet, stage.terms, row) if t.value is not None and not t.cut]
        for row in (ahead, behind)
    )
    # Their game with each other cancels too, where it gives both the same.
    pair = who[ahead].number, who[behind].number
    rests = _without(own, other, pair), _without(other, own, pair)
    if stage.terms.reduction.method == "sum" and len(rests[0]) < len(own):
        yield Message(
            "gap",
            "The opponents that they share cancel out. That leaves {own} for {ahead} "
            "({own_terms:12}) and {other} for {behind} ({other_terms:12}).",
            ahead=who[ahead].name,
            behind=who[behind].name,
            own=sum(term.value or Fraction() for term in rests[0]),
            other=sum(term.value or Fraction() for term in rests[1]),
            own_terms=_named(rests[0]),
            other_terms=_named(rests[1]),
        )
    for row, rest in zip((ahead, behind), rests, strict=True):
        yield from _out_of_the_ordinary(table, stage, row, rest)


def _without(own: Sequence[Term], other: Sequence[Term], pair: tuple[int, int]) -> list[Term]:
    def key(term: Term) -> tuple[int | None, Fraction | None]:
        return pair[0] if term.opponent in pair else term.opponent, term.value

    theirs, rest = Counter(key(term) for term in other if term.opponent is not None), []
    for term in own:
        theirs[key(term)] -= 1
        if theirs[key(term)] < 0:
            rest.append(term)
    return rest


def _named(terms: Sequence[Term]) -> list[Phrase]:
    sentence = "{value} from {opponent_name:?{opponent_name}|a round without a game}"
    return [Phrase(sentence, **t._asdict()) for t in terms if t.value] or [Phrase("nothing")]


def _out_of_the_ordinary(
    table: Standings, stage: Stage, row: int, terms: Sequence[Term]
) -> Iterator[Message]:
    event, who = table.event, table.event.participants[row]
    for term in terms:
        if not term.round:
            continue
        if not who.entry(term.round).result.is_game:
            if who.entry(term.round).result is not Result.PLAYING and term.value:
                sentence = "{name} did not play in round {round} ({result}), which counts {value}."
                yield Message("gap-unplayed", sentence, name=who.name, **term._asdict())
        elif term.opponent is not None and "C" in stage.column.criterion.type:
            opponent, last = event.participant(term.opponent), table.calculation.rounds
            results = [opponent.entry(round).result for round in range(1, last + 1)]
            gone = (Result.ZERO_BYE, Result.FORFEIT_LOSS)
            left = max(round for round, result in enumerate(results, 1) if result not in gone)
            # One round off at the end of a round robin is the rest round.
            if last - left > (table.system == "round-robin"):
                yield Message(
                    "gap-withdrawn",
                    "{name}'s opponent {opponent} stopped playing after round {left}.",
                    name=who.name,
                    opponent=opponent.name,
                    left=left,
                )


def doubts(table: Standings, one: int, other: int | None) -> tuple[Note, ...]:
    """The guesses and unfinished games that could change the answer about one row, or two."""
    calculation = table.calculation
    used = calculation.stages[:1]
    if other is not None:
        used = calculation.stages[: len(calculation.level_stages(one, other)) + 1]
    columns = [stage.column for stage in used]
    bears = Affects.POINTS | Affects.TEAM_POINTS | Affects.PRIMARY | Affects.LEAVERS
    if not all(column.is_ranking_score(calculation.sheet) for column in columns):
        bears |= Affects.LIST
    if not all(column.score(calculation.sheet) for column in columns):
        bears |= Affects.TIEBREAKS | Affects.RULES | Affects.SYSTEM
    if any({"ratings", "some ratings"} & set(column.criterion.needs) for column in columns):
        bears |= Affects.RATINGS | Affects.UNRATED
    if any("boards" in column.criterion.needs for column in columns):
        bears |= Affects.BOARDS
    keys = {column.key for column in columns}

    def matters(note: Note) -> bool:
        named = Affects.COLUMNS in note.affects and keys & set(note.facts.get("columns", ()))
        return note.warning and bool(note.affects & bears or named)

    return tuple(n for n in table.notes if n.code in ("provisional", "result-set") or matters(n))


def take_care(doubt: Note) -> Phrase:
    """A doubt, as it is said beside the answer."""
    return Phrase("This could change the answer. {doubt}", doubt=doubt)
