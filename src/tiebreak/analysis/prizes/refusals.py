"""Finds whatever an award would turn on that is not known, and says what to supply."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tiebreak.analysis.prizes import unfinished
from tiebreak.analysis.prizes.contest import Contest
from tiebreak.analysis.prizes.guesses import Guess, guesses
from tiebreak.analysis.prizes.ladder import Ladder
from tiebreak.engine.plan import Options, Tiebreaks, make_plan
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import UsageError
from tiebreak.model.tournament import Tournament, has_supplied_scores
from tiebreak.model.words import counted_games, listed

ROUNDS_TO_COME = "rounds-to-come"
_EVERY_CATEGORY = -1
_FACT_REMEDIES = {
    "rating": "Add unrated = true or false to the category, or give --ratings FILE.",
    "ratings": "Give --ratings FILE. Or else name",
    "club": "Give --club-list FILE, or list every spelling under club. Or else name",
}


class Inquiry(NamedTuple):
    """A contest, its table, how that was ranked, and the codes of the guesses the user accepts."""

    contest: Contest
    table: Standings  # perhaps with the open games finished, where every ending gives the same
    shown: Standings  # as the results stand
    tiebreaks: Tiebreaks
    options: Options
    accepted: Collection[str]

    def again(self, event: Tournament, changes: Options) -> "Inquiry":
        """The same about other results, or under other options."""
        options = self.options | changes
        codes = self.tiebreaks
        if "rules" in changes:  # columns for which the file names the rules keep them
            order = self.table.calculation.plan.order
            codes = [each.tiebreak.code for each in order if each.criterion.code != "LOTS"]
        table = Standings(make_plan(event, codes, **options))
        return self._replace(table=table, options=options)

    def ladders(self) -> list[Ladder]:
        """The field, and again with whoever lacks a fact let into each category."""
        admitted = [0, *[_EVERY_CATEGORY] * any(self.contest.eligibility.missing)]
        return [self.contest.ladder(self.table, each) for each in admitted]

    def guesses(self) -> list[Guess]:
        """Those that the user has not accepted. One that has an option must be settled by it."""
        found = guesses(self.table, self.options, self.contest.categories)
        return [each for each in found if each.what or each.note.code not in self.accepted]

    def names(self, numbers: Iterable[int], most: int = 4) -> str:
        """Some of them, for a message."""
        return listed((self.table.event.participant(number).name for number in numbers), most)


def settle(inquiry: Inquiry) -> tuple[Inquiry, list[str]]:
    """The inquiry to award on, and what stands in the way: nothing, if every award is certain."""
    table = inquiry.table
    if not table.calculation.plan.sheet.rounds:
        return inquiry, ["No round has been paired yet. Give the file again when it is over."]
    games = unfinished.open_games(table)
    later = {} if ROUNDS_TO_COME in inquiry.accepted else unfinished.rounds_to_come(table)
    moved = _within_reach(inquiry, games, later)
    if not moved:
        return inquiry, _doubts(inquiry)
    # Nothing else is worth settling while the results can still change.
    if later:
        return inquiry, [
            "The event is not over, and the games to come could change the prizes of "
            f"{inquiry.names(moved)}. Give the final results, or if it ended here, "
            f"add --accept {ROUNDS_TO_COME}."
        ]
    # Scores that were supplied move in ways that are not known here.
    endings = None if has_supplied_scores(table.event) else unfinished.endings(table, games)
    if endings is None:
        return inquiry, [_about_open_games(inquiry, games, moved)]
    first = inquiry.again(next(endings), {})
    doubtful = bool(_doubts(first))
    for other in (inquiry.again(event, {}) for event in endings):
        if changed := _moved_by_rivals(first, other):
            return inquiry, [_about_open_games(inquiry, games, changed)]
        doubtful = doubtful or bool(_doubts(other))
    if doubtful:
        return inquiry, _doubts(inquiry) or [_about_open_games(inquiry, games, moved)]
    return (first if _moved_by_rivals(inquiry, first) else inquiry), []


def _doubts(inquiry: Inquiry) -> list[str]:
    return [*_guessed(inquiry), *_missing_facts(inquiry)] or list(_tied_for_a_trophy(inquiry))


def _moved_by_rivals(inquiry: Inquiry, other: Inquiry) -> list[int]:
    outcome = inquiry.contest.outcome
    for ladder, rival in zip(inquiry.ladders(), other.ladders(), strict=True):
        if moved := outcome(ladder).differences(outcome(rival)):
            return moved
    return []


def _moved_by_order(inquiry: Inquiry, sure: int) -> list[int]:
    contest = inquiry.contest
    for ladder in inquiry.ladders():
        if sure:
            moved = contest.moved_by_order(ladder, contest.level(inquiry.table, sure))
        else:
            moved = contest.outcome(ladder).winners
        if moved:
            return moved
    return []


def _guessed(inquiry: Inquiry) -> Iterator[str]:
    for guess in inquiry.guesses():
        moved = [] if guess.rivals else _moved_by_order(inquiry, guess.sure)
        for rival in guess.rivals:
            try:
                other = inquiry.again(inquiry.table.event, rival)
            except UsageError:  # this file cannot be ranked that way
                continue
            if moved := _moved_by_rivals(inquiry, other):
                break
        if moved and guess.what:
            remedy = guess.remedy
            if guess.sure and inquiry.contest.of_boards:
                remedy = 'Put the list in the fund, as in board_tiebreaks = "TPR PTS" or "PTS".'
            yield f"The prizes of {inquiry.names(moved)} turn on {guess.what}. {remedy}"
        elif moved:
            names = inquiry.names(moved)
            yield f"The prizes of {names} may turn on a guess. {guess.note.text} {guess.remedy}"


def _within_reach(
    inquiry: Inquiry, games: list[unfinished.Game], later: dict[int, int]
) -> list[int]:
    """Some whose prizes the points still to be won might change. If none, no prize can change."""
    if not (games or later):
        return []
    left = Counter(later) + Counter(number for game in games for number, _ in game)
    moved = dict.fromkeys(
        number
        for ladder in inquiry.ladders()
        for number in unfinished.within_reach(inquiry.contest, inquiry.table, ladder, left)
    )
    # Any result can move a tie-break, and a game yet to be paired can move a player's board.
    counts_games = any(each.board or each.min_games for each in inquiry.contest.categories)
    return list(moved) or _moved_by_order(inquiry, 0 if later and counts_games else 1)


def _about_open_games(inquiry: Inquiry, games: list[unfinished.Game], moved: list[int]) -> str:
    event, affected = inquiry.table.event, set(moved)
    games = sorted(games, key=lambda game: affected.isdisjoint(number for number, _ in game))
    pairings = listed((" v ".join(inquiry.names([n]) for n, _ in game) for game in games), most=4)
    (first, slot), (second, _) = games[0]
    example = f"{f'{slot + 1}:' * event.has_rounds}{first}:{second}"
    how = f", or give each as in --set {example}={'2.5-1.5' if event.teams else '1-0'}"
    count = counted_games(len(games), event.teams)
    return (
        f"{count} without a result could change the prizes of {inquiry.names(moved)}: {pairings}. "
        f"Enter the results{how * (not inquiry.contest.of_boards)}."
    )


def _missing_facts(inquiry: Inquiry) -> Iterator[str]:
    contest, table = inquiry.contest, inquiry.table
    ladder = contest.ladder(table)
    outcome = contest.outcome(ladder)
    doubted = [index for index, missing in enumerate(contest.eligibility.missing) if missing]

    def moved(admitted: int) -> list[int]:
        return outcome.differences(contest.outcome(contest.ladder(table, admitted)))

    decisive = [index for index in doubted if moved(1 << index)]
    if doubted and not decisive and moved(_EVERY_CATEGORY):
        decisive = doubted
    floors = contest.last_groups(ladder)
    for index in decisive:
        missing, floor = contest.eligibility.missing[index], floors[index]
        facts: dict[str, list[int]] = {}
        for runner in ladder:
            if runner.number in missing and (floor is None or runner.group <= floor):
                facts.setdefault(missing[runner.number], []).append(runner.number)
        for fact, numbers in (facts or {next(iter(missing.values())): list(missing)}).items():
            own = _FACT_REMEDIES.get(fact, "Add it to the file, or name")
            if not own.endswith("."):
                own += (
                    " them in the category under include or exclude, or for all such cases set "
                    'if_unknown = "include" or "exclude".'
                )
            yield (
                f"{contest.categories[index].name!r} turns on the {fact} of "
                f"{inquiry.names(numbers, most=8)}, which the file does not settle. {own}"
            )


def _tied_for_a_trophy(inquiry: Inquiry) -> Iterator[str]:
    contest, table = inquiry.contest, inquiry.table
    level = contest.level(table)
    ladder = contest.ladder(table)
    if moved := contest.moved_by_order(ladder, level, cash=False):
        rank = min(level[number] for number in moved)
        names = inquiry.names((n for n in level if level[n] == rank), most=8)
        more = "board_tiebreaks" if contest.of_boards else "-t"
        yield (
            f"{names} are level on every tie-break, and a trophy cannot be shared. Add a "
            f"tie-break with {more}, list them in the fund in their order after a play-off "
            "(play_off = [...]), or draw lots with --lots SEED."
        )
