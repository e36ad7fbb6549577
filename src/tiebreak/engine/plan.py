"""Settles how an event is to be ranked: rulebook, system, round and list. Each guess is a note."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypedDict, Unpack

from tiebreak.engine.column import Column
from tiebreak.engine.criteria.encounter import lots
from tiebreak.engine.criterion import Criterion, Tiebreak
from tiebreak.engine.grid import Grid
from tiebreak.engine.registry import lookup
from tiebreak.engine.remarks import remarks
from tiebreak.engine.sheet import Sheet
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.limits import MAX_RATING
from tiebreak.model.notes import Note
from tiebreak.model.results import Points, exact
from tiebreak.model.tournament import Score, Tournament, has_supplied_scores
from tiebreak.rules.codes import Modifiers, split_list
from tiebreak.rules.defaults import choose_list, choose_rules, choose_system
from tiebreak.rules.rulebooks import Rulebook

Tiebreaks = str | Iterable[str] | None
_SCORES: dict[str, Score] = {"MPTS": "MP", "GPTS": "GP"}


class Options(TypedDict, total=False):
    """The keyword arguments of everything that ranks. None leaves the choice to the event."""

    rules: str | None
    round: int | None
    system: str | None
    unrated: int | None
    lots: int | str | None
    scores: Mapping[int, Points] | Mapping[str, Points] | None
    primary: str | None


class Plan(NamedTuple):
    """Every choice made. `order` is what ranks, points included; `columns` what is shown."""

    sheet: Sheet
    rules: Rulebook
    order: tuple[Column, ...]
    columns: tuple[Column, ...]
    notes: tuple[Note, ...]

    def grid(self) -> Grid:
        """A fresh view of the whole field."""
        return Grid(self.sheet, self.rules)


def make_plan(event: Tournament, tiebreaks: Tiebreaks = None, **options: Unpack[Options]) -> Plan:
    """Check the options against the event, and fill in those not given."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
    unrated = options.get("unrated")
    if unrated is not None and not 0 < unrated <= MAX_RATING:
        raise UsageError(f"--unrated takes a rating from 1 to {MAX_RATING}.")
    rules, rules_notes = choose_rules(event, options.get("rules"))
    system, system_notes = choose_system(event, options.get("system"))
    codes, list_notes = (
        choose_list(event, rules, system, rules_asked=options.get("rules") is not None)
        if tiebreaks is None
        else (split_list(tiebreaks), ())
    )
    listed = _look_up(codes, from_file=tiebreaks is None)
    event, score_notes = _with_primary(event, listed, options.get("primary"))
    event = _with_scores(event, options.get("scores"))
    sheet = Sheet(event, _round(event, options), system)
    columns, left_out = _columns(listed, sheet, rules, unrated, given=tiebreaks is not None)
    if (seed := options.get("lots")) is not None:
        columns.append(_lots(str(seed), rules))
    order, shown = _with_points(columns, sheet, rules)
    notes = (
        *event.notes,
        *rules_notes,
        *system_notes,
        *list_notes,
        *score_notes,
        *left_out,
        *remarks(sheet, shown, options.get("lots")),
    )
    return Plan(sheet, rules, order, shown, notes)


def _look_up(codes: Iterable[str], from_file: bool) -> list[Tiebreak]:
    found = []
    problems: list[str] = []
    for code in codes:
        try:
            found.append(lookup(code))
        except UsageError as error:
            problems += error.problems
    if problems:
        raise UsageError(
            [*problems, *["That list is the file's. Give your own with -t."] * from_file]
        )
    return found


def _round(event: Tournament, options: Options) -> int:
    round = options.get("round")
    if round is None:
        return event.rounds
    if not event.has_rounds:
        raise MissingFactError("The file does not give the round of each game. Leave out --round.")
    if not 1 <= round <= event.rounds:
        raise UsageError(f"There is no round {round}. Rounds 1 to {event.rounds} have been paired.")
    supplied = has_supplied_scores(event)
    if round < event.rounds and supplied and not options.get("scores"):
        raise UsageError(
            f"The stated scores are those after round {event.rounds}, so they cannot rank round "
            f"{round}. Give that round's with --scores FILE, or use --trust results."
        )
    return round


def _with_scores(
    event: Tournament, scores: Mapping[int, Points] | Mapping[str, Points] | None
) -> Tournament:
    if not scores:
        return event
    by_name = {each.name: each for each in event.participants}
    given: dict[int, Fraction] = {}
    for who, score in scores.items():
        one = (by_name.get(who) if isinstance(who, str) else None) or event.participant(who)
        if one.number in given:
            raise UsageError(f"{one.name} is given two scores. Keep one of the two.")
        given[one.number] = exact(score)
    if missing := [each.name for each in event.participants if each.number not in given]:
        more = f" and {len(missing) - 1} more" * (len(missing) > 1)
        raise UsageError(f"No score is given for {missing[0]}{more}. Give one for everybody.")
    participants = tuple(replace(each, score=given[each.number]) for each in event.participants)
    return replace(event, participants=participants)


def _with_primary(
    event: Tournament, listed: list[Tiebreak], asked: str | None
) -> tuple[Tournament, tuple[Note, ...]]:
    """A list that opens with match or game points makes that the score that ranks."""
    if asked and not (event.teams and asked.upper() in ("MP", "GP")):
        raise UsageError("--primary is for team events, and takes MP or GP.")
    first = _SCORES.get(listed[0].code) if listed else None
    primary = _SCORES[f"{asked.upper()}TS"] if asked else first
    if not (event.teams and primary) or primary == event.teams.primary:
        return event, ()
    if has_supplied_scores(event):
        raise UsageError(
            f"The teams' stated scores are in {event.teams.primary}, so they cannot rank on "
            f"{primary}. Give --primary {event.teams.primary}, or leave the scores out."
        )
    event = replace(event, teams=event.teams._replace(primary=primary))
    if asked:
        return event, ()
    other = "MP" if primary == "GP" else "GP"
    text = (
        f"The list opens with {listed[0].code}, so {listed[0].name.lower()} rank first. "
        f"To use them as a tie-break only, add --primary {other}."
    )
    return event, (Note("primary-from-list", text, True),)


def _columns(
    listed: list[Tiebreak], sheet: Sheet, rules: Rulebook, unrated: int | None, given: bool
) -> tuple[list[Column], list[Note]]:
    """A list that the user gave must be computed whole; a default may lose a column, loudly."""
    columns = []
    problems: list[str] = []
    for tiebreak in listed:
        column = Column(tiebreak, rules, unrated)
        try:
            if not (given or unrated):
                # A page without ratings may still print a list with a rating for the unrated.
                column.check_ratings(sheet)
            column.check(sheet)
            columns.append(column)
        except MissingFactError as error:
            problems += error.problems
    if problems and given:
        raise MissingFactError(f"{problem} Take it off the list." for problem in problems)
    return columns, [Note("criterion-left-out", f"{p} It is left out.", True) for p in problems]


def _lots(seed: str, rules: Rulebook) -> Column:
    summary = f"Lots, drawn from the seed {seed}."
    criterion = Criterion("LOTS", "Lots", summary, article="4.2", splitter=lots(seed))
    return Column(Tiebreak(criterion, Modifiers(), None), rules)


def _with_points(
    columns: list[Column], sheet: Sheet, rules: Rulebook
) -> tuple[tuple[Column, ...], tuple[Column, ...]]:
    """Points come first unless the list places `PTS`. A repeated code gets `#2`."""
    codes = [column.criterion.code for column in columns]
    if "PTS" not in codes and codes[:1] != [f"{sheet.primary}TS"]:
        columns = [Column(lookup("PTS"), rules), *columns]
    seen: dict[str, int] = {}
    for column in columns:
        seen[column.key] = times = seen.get(column.key, 0) + 1
        column.key += f"#{times}" * (times > 1)
    return tuple(columns), tuple(columns[columns[0].key == "PTS" :])
