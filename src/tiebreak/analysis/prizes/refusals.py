"""Finds whatever an award would turn on that is not known, and says what to supply."""

from collections import Counter
from collections.abc import Iterator

from tiebreak.analysis.boards import BOARD_SHARED
from tiebreak.analysis.prizes import unfinished
from tiebreak.analysis.prizes.contest import differences
from tiebreak.analysis.prizes.fund import Category
from tiebreak.analysis.prizes.guesses import guesses
from tiebreak.analysis.prizes.inquiry import EVERY_CATEGORY, Inquiry
from tiebreak.analysis.prizes.questions import fact_missing, trophy_tied
from tiebreak.analysis.prizes.unfinished import ROUNDS_TO_COME
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Action, FundKey, Message, Phrase, Remedy, Setting
from tiebreak.model.notes import Note
from tiebreak.model.pairings import Pairing
from tiebreak.model.tournament import has_supplied_scores

_UNSTATED = {
    "tiebreaks": "The prizes of {names:4} turn on the tie-breaks, and {guess} is a guess.",
    "board-tiebreaks": "The board prizes of {names:4} turn on how players are ranked.",
    "rules": "The prizes of {names:4} turn on the rules, and {guess} is a guess.",
    "system": "The prizes of {names:4} turn on the system, and {guess} is a guess.",
    "primary": "The prizes of {names:4} turn on whether match points or game points rank first.",
}
# By the setting that was guessed.
_REMEDIES = {
    "board-tiebreaks": Remedy(
        "Choose {}, {}, {} or {}, or give another list as {}.",
        *(FundKey("board_tiebreaks", each) for each in ("PCT", "PCT PTS", "TPR PTS", "PTS", None)),
    ),
    "system": Remedy("Give {} or {}.", *(Setting("system", s) for s in ("swiss", "round-robin"))),
    "primary": Remedy("Give {} or {}.", Setting("primary", "MP"), Setting("primary", "GP")),
}


def settle(inquiry: Inquiry) -> tuple[Inquiry, list[Message]]:
    """The inquiry to award on, and what stands in the way: nothing, if every award is certain."""
    table = inquiry.table
    if not table.calculation.rounds:
        sentence = "No round has been paired yet. Give the file again when it is over."
        return inquiry, [Message("no-rounds-paired", sentence)]
    games = unfinished.open_games(table)
    later = {} if ROUNDS_TO_COME in inquiry.accepted else unfinished.rounds_to_come(table)
    moved = _within_reach(inquiry, games, later)
    if not moved:
        return inquiry, _doubts(inquiry)
    # Nothing else is worth settling while the results can still change.
    if later:
        refusal = Message(
            "event-not-over",
            "The event is not over, and the games to come could change the prizes of {names:4}. "
            "Give the final results.",
            remedy=Remedy("If it ended here, say so: {}.", Setting("accept", ROUNDS_TO_COME)),
            names=inquiry.names(moved),
        )
        return inquiry, [refusal]
    # Nothing says how a result would change scores that were supplied, so no ending is tried.
    endings = None if has_supplied_scores(table.event) else unfinished.endings(table, games)
    if endings is None:
        return inquiry, [_about_open_games(inquiry, games, moved)]
    first = inquiry.again(next(endings))
    doubtful = bool(_doubts(first))
    for other in (inquiry.again(event) for event in endings):
        if changed := first.moved_in(other):
            return inquiry, [_about_open_games(inquiry, games, changed)]
        doubtful = doubtful or bool(_doubts(other))
    if doubtful:
        return inquiry, _doubts(inquiry) or [_about_open_games(inquiry, games, moved)]
    return (first if inquiry.moved_in(first) else inquiry), []


def _doubts(inquiry: Inquiry) -> list[Message]:
    doubts = [*_guessed(inquiry), *_on_two_boards(inquiry), *_missing_facts(inquiry)]
    return doubts or list(_tied_for_a_trophy(inquiry))


def _guessed(inquiry: Inquiry) -> Iterator[Message]:
    for guess in guesses(inquiry):
        moved = [] if guess.rivals else inquiry.moved_after(guess.sure)
        for rival in guess.rivals:
            try:
                other = inquiry.again(inquiry.table.event, rival)
            except UsageError:  # this file cannot be ranked that way
                moved = [] if guess.setting else inquiry.moved_after(0)
            else:
                moved = inquiry.moved_in(other)
            if moved:
                break
        if moved and guess.setting:
            yield _unstated(inquiry, guess.setting, guess.note, moved)
        elif moved:
            yield _unaccepted(inquiry, guess.note, moved)


def _unstated(inquiry: Inquiry, setting: str, note: Note, moved: list[int]) -> Message:
    if setting == "tiebreaks" and inquiry.contest.of_boards:
        setting = "board-tiebreaks"
    code, table, names = f"{setting}-not-stated", inquiry.table, inquiry.names(moved)
    guess = {"rules": table.rules, "system": table.system}.get(setting, " ".join(table.tiebreaks))
    remedy = _remedy(setting, note, table.rules)
    return Message(code, _UNSTATED[setting], remedy=remedy, names=names, guess=guess)


def _remedy(setting: str, note: Note, rules: str) -> Remedy:
    """How to state the setting. Where there are buttons, the first confirms our guess."""
    if setting == "tiebreaks":
        ours, none = Setting(setting, note.facts["default"]), Setting(setting, "PTS")
        actions = [
            Action(f"The list is {ours.value}", (ours,)),
            Action("Change the list", (Setting(setting),)),
            Action("The event has no tie-breaks", (none,)),
        ]
        sentence = "Give the event's list with {}, or {} if it has none."
        return Remedy(sentence, setting, none, actions=actions)
    if setting == "rules":
        right = Action("Those are the rules", (Setting(setting, rules),))
        other = Action("Choose others", (Setting(setting),))
        return Remedy("Give the event's with {}.", setting, actions=[right, other])
    return _REMEDIES[setting]


def _unaccepted(inquiry: Inquiry, note: Note, moved: list[int]) -> Message:
    sentence, names = "The prizes of {names:4} may turn on a guess. {guess}", inquiry.names(moved)
    remedy = Remedy("If it can stand, say so: {}.", Setting("accept", note.code))
    return Message("guess-not-accepted", sentence, remedy=remedy, names=names, guess=note)


def _on_two_boards(inquiry: Inquiry) -> Iterator[Message]:
    """Try the shortlist with everybody who has as many games on another board, and without."""
    contest, shortlist = inquiry.contest, inquiry.contest.shortlist
    if not (torn := shortlist.on_two_boards) or BOARD_SHARED in inquiry.accepted:
        return
    for outside in (shortlist.outside - torn, shortlist.outside | torn):
        other = contest._replace(shortlist=shortlist._replace(outside=outside))
        if moved := inquiry.moved_in(inquiry._replace(contest=other)):
            note = next(note for note in shortlist.notes if note.code == BOARD_SHARED)
            yield _unaccepted(inquiry, note, moved)
            return


def _within_reach(inquiry: Inquiry, games: list[Pairing], later: dict[int, int]) -> list[int]:
    """Some whose prizes the points still to be won might change. If none, no prize can change."""
    if not (games or later):
        return []
    if inquiry.contest.clubs:  # any game can change who counts for a club
        return inquiry.moved_after(0)
    left = Counter(later) + Counter(number for game in games for number in game.numbers)
    moved: list[int] = []
    for ladder in inquiry.ladders():
        moved += unfinished.within_reach(inquiry.contest, inquiry.table, ladder, left)
    # Any result can move a tie-break, and a game yet to be paired can move a player's board.
    counts_games = any(each.board or each.min_games for each in inquiry.contest.conditions)
    return list(dict.fromkeys(moved)) or inquiry.moved_after(0 if later and counts_games else 1)


def _about_open_games(inquiry: Inquiry, games: list[Pairing], moved: list[int]) -> Message:
    event, affected = inquiry.table.event, set(moved)
    games = sorted(games, key=lambda game: affected.isdisjoint(game.numbers))
    first, result = games[0], "2.5-1.5" if event.teams else "1-0"
    where = (first.slots[0] + 1, *first.numbers) if event.has_rounds else first.numbers
    example = Setting("set", f"{':'.join(map(str, where))}={result}")
    sides = ([event.participant(number).name for number in game.numbers] for game in games)
    enter = Action("Enter results", (Setting("set"),))
    remedy = Remedy("Or give each as in {}.", example, actions=[enter])
    return Message(
        "games-unfinished",
        "{teams:?{games:# match|# matches}|{games:# game|# games}} without a result could change "
        "the prizes of {names:4}: {games:4}. Enter the results.",
        remedy=None if inquiry.contest.of_boards else remedy,
        teams=bool(event.teams),
        names=inquiry.names(moved),
        games=[Phrase("{one} v {other}", one=one, other=other) for one, other in sides],
    )


def _missing_facts(inquiry: Inquiry) -> Iterator[Message]:
    """Refuse where an award would change if those of whom a fact is unknown were let in."""
    contest, table = inquiry.contest, inquiry.table
    ladder = contest.ladder(table)
    outcome = contest.outcome(ladder)
    doubted = [index for index, missing in enumerate(contest.eligibility.missing) if missing]

    def moved(admitted: int) -> list[int]:
        return differences(outcome, contest.outcome(contest.ladder(table, admitted)))

    decisive = [index for index in doubted if moved(1 << index)]
    if doubted and not decisive and moved(EVERY_CATEGORY):
        decisive = doubted
    floors = contest.last_groups(ladder)
    # One answer settles every list that a category stands for, so it is asked for once.
    asked: dict[tuple[str, str], tuple[list[Category], list[int]]] = {}
    for index in decisive:
        category = contest.categories[index]
        missing, floor = contest.eligibility.missing[index], floors.get(index)
        facts: dict[str, list[int]] = {}
        for runner in ladder:
            if runner.number in missing and (floor is None or runner.group <= floor):
                facts.setdefault(missing[runner.number], []).append(runner.number)
        for fact, numbers in (facts or {next(iter(missing.values())): list(missing)}).items():
            lists, doubtful = asked.setdefault((category.table, fact), ([], []))
            lists.append(category)
            doubtful += numbers
    for (_, fact), (lists, doubtful) in asked.items():
        yield fact_missing(inquiry, lists, fact, list(dict.fromkeys(doubtful)))


def _tied_for_a_trophy(inquiry: Inquiry) -> Iterator[Message]:
    contest, table = inquiry.contest, inquiry.table
    level = contest.level(table)
    ladder = contest.ladder(table)
    if moved := contest.moved_by_order(ladder, level, cash=False):
        rank = min(level[number] for number in moved)
        tied = (n for n in level if level[n] == rank and n not in contest.shortlist.outside)
        yield trophy_tied(inquiry, level, list(tied))
