"""Words what only the arbiter can settle about a prize, with the answers that could be given."""

from collections.abc import Mapping, Sequence

from tiebreak.analysis.boards import BOARD_SHARED, usual_boards
from tiebreak.analysis.prizes.fund import Category
from tiebreak.analysis.prizes.inquiry import Inquiry
from tiebreak.model.messages import FundKey, Message, Phrase, Remedy, Setting

# The setting that supplies each fact.
_SUPPLIED_BY = {
    "rating": "ratings",
    "ratings": "ratings",
    "club": "club_list",
    **dict.fromkeys(("date of birth", "sex", "federation", "grade"), "entries"),
}


def fact_missing(
    inquiry: Inquiry, lists: Sequence[Category], fact: str, numbers: Sequence[int]
) -> Message:
    """A prize turns on whether these belong to the `lists`, which are all of one category."""
    table, key = inquiry.table, lists[0].key
    torn = fact == "board" and all(
        usual_boards(table.event.participant(number), table.round) for number in numbers
    )
    if fact == "rating":
        how = Phrase("Choose {yes} or {no}.", yes=key("unrated", True), no=key("unrated", False))
    else:
        # Whoever is named under `include` would be in the list of every board, or every grade.
        how = Phrase(
            "{torn:?Or choose|Choose} {yes} or {no}"
            "{each:?|, or name them under {include} or {exclude}}."
            "{club:? If it is a matter of spelling, list each under {club}.|}",
            yes=key("if_unknown", "include"),
            no=key("if_unknown", "exclude"),
            torn=torn,
            each=lists[0].for_each,
            include=key("include"),
            exclude=key("exclude"),
            club=key("club") if fact == "club" else None,
        )
    if table.event.teams and table.event.teams.players:
        # A category goes to teams unless it names a board.
        remedy = Remedy("It goes to teams, unless you choose {}. {how}", key("board", "any"))
    elif torn:
        higher = Setting("accept", BOARD_SHARED)
        remedy = Remedy("If the higher board counts, say so: {}. {how}", higher)
    elif fact in _SUPPLIED_BY:
        remedy = Remedy("{how} Or give {}.", _SUPPLIED_BY[fact])
    else:
        remedy = Remedy("{how}")
    return Message(
        "fact-missing",
        "{lists:3} {lists:turns|turn} on the {fact} of {names}, "
        "{torn:?who played as many games on two|which the file does not settle}.",
        remedy=remedy,
        lists=[repr(name) for name in dict.fromkeys(each.name for each in lists)],
        fact=fact,
        torn=torn,
        how=how,
        names=inquiry.names(numbers),
    )


def trophy_tied(inquiry: Inquiry, level: Mapping[int, int], tied: Sequence[int]) -> Message:
    """`level` has everybody's place after every tie-break."""
    contest = inquiry.contest
    if contest.clubs:
        remedy = Remedy("{how} Or add a tie-break with {}.", "tiebreaks")
    else:
        longer = FundKey("board_tiebreaks") if contest.of_boards else Setting("tiebreaks")
        remedy = Remedy("{how} Or add a tie-break with {}, or draw lots with {}.", longer, "lots")
    return Message(
        "trophy-tied",
        "{names} are level on every tie-break, and a {qualifying:?qualifying place|trophy} "
        "cannot be shared.",
        remedy=remedy,
        names=inquiry.names(tied),
        how=_play_off(inquiry, level, tied),
        qualifying=all(each.qualifies for each in contest.categories if each.trophies),
    )


def _play_off(inquiry: Inquiry, level: Mapping[int, int], tied: Sequence[int]) -> Phrase:
    """Those named go ahead of all others on their score, so whoever leads them is named too."""
    contest, place = inquiry.contest, level[tied[0]]
    groups = {runner.number: runner.group for runner in contest.ladder(inquiry.table)}
    ahead = [
        number
        for number in level
        if groups[number] == groups[tied[0]]
        and level[number] < place
        and number not in contest.play_off
        and number not in contest.shortlist.outside
    ]
    table = "clubs" if contest.clubs else ""
    if len(tied) > 2 or len({level[number] for number in ahead}) < len(ahead):
        sentence = "After a play-off, list them in order under {key}{ahead:?, behind {ahead:and}|}."
        key = FundKey("play_off", like="[...]", table=table)
        return Phrase(sentence, key=key, ahead=inquiry.names(ahead))
    given = (contest.fund.clubs if contest.clubs and contest.fund.clubs else contest.fund).play_off
    one, other = (
        FundKey("play_off", [*given, *inquiry.names([*ahead, *order])], table=table)
        for order in (tied, tied[::-1])
    )
    return Phrase("After a play-off, choose {one} or {other}.", one=one, other=other)
