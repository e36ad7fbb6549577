"""The notes of a prize list."""

from collections.abc import Iterator, Sequence

from tiebreak.analysis.boards import BOARD_SHARED
from tiebreak.analysis.prizes.contest import Contest
from tiebreak.analysis.prizes.fund import Fund
from tiebreak.analysis.prizes.guesses import acceptable, guesses
from tiebreak.analysis.prizes.inquiry import Inquiry
from tiebreak.analysis.prizes.unfinished import ROUNDS_TO_COME
from tiebreak.engine.given import source_of
from tiebreak.engine.standings import Standings
from tiebreak.model.messages import FundKey, Message, Remedy
from tiebreak.model.notes import Note
from tiebreak.rules.facts.length import length_assumed

# Notes that `settle` answers by itself, or through the guess that lies behind them.
_ANSWERED = {"provisional", "edition-matters", "labels-not-used", ROUNDS_TO_COME, BOARD_SHARED}
# What can be confirmed although no note has said it.
_TAKEN = {
    ROUNDS_TO_COME: "The event is over.",
    BOARD_SHARED: "A player with as many games on two boards counts for the higher.",
}
_FUND_NOTES = {
    "play-off": "Placed by the play-off, in this order: {names:and}.",
    "declined": "Declined any cash prize: {names:and}.",
    "excluded": "Excluded from every prize: {names:and}.",
}


def prize_notes(fund: Fund, asked: Sequence[Inquiry], accepted: set[str]) -> tuple[Note, ...]:
    """A guess that was shown to move no prize is no longer a warning."""
    notes = [*fund.notes, *_length_assumed(asked[0].shown)]
    accepted = accepted & acceptable(asked)
    for inquiry in asked:
        cleared = {guess.note.code for guess in guesses(inquiry)} | (_ANSWERED - accepted)
        for note in inquiry.notes:
            if note.code in cleared and (note.warning or note.code == ROUNDS_TO_COME):
                note = Note(note.code, "{note} No prize turns on this.", note=note)
            notes.append(_confirmed(note) if note.code in accepted else note)
        notes += _on_published_order(inquiry)
        contest = inquiry.contest
        notes += _of_clubs(contest)
        own = contest.play_off != inquiry.table.event.play_off or contest.clubs
        named = (contest.play_off if own else (), sorted(contest.declined), sorted(contest.barred))
        for (code, sentence), numbers in zip(_FUND_NOTES.items(), named, strict=True):
            if numbers:
                notes.append(Note(code, sentence, names=inquiry.names(numbers)))
    told = {note.code for note in notes}
    notes += (_confirmed(Note(c, _TAKEN[c], True)) for c in sorted(accepted - told))
    if accepted:
        sentence = "The prizes rest on {codes:a guess that was|# guesses that were} accepted."
        notes.append(Note("accepted", sentence, True, codes=sorted(accepted)))
    return tuple(dict.fromkeys(notes))


def _of_clubs(contest: Contest) -> Iterator[Note]:
    if contest.clubs:
        yield Note(
            "club-prizes",
            "{places:?The place prizes go to the clubs or schools, which|Clubs or schools} "
            "are ranked on {best:their best score|their best # scores}.",
            places=any(not each.name for each in contest.categories),
            best=contest.clubs.best,
        )


def _confirmed(note: Note) -> Note:
    """The guess in its own words, and no longer how to mend it."""
    guess = Message(note.code, note.sentence, at=note.place, **note.facts)
    remedy = Remedy("({})", FundKey("accept", note.code))
    sentence = "Accepted as it stands: {guess}"
    return Note(note.code, sentence, note.warning, affects=note.affects, remedy=remedy, guess=guess)


def _on_published_order(inquiry: Inquiry) -> Iterator[Note]:
    """It may record a play-off or lots, or be no more than the way a program lists a tie."""
    plan = inquiry.table.calculation.plan
    explained = tuple(column for column in plan.order if source_of(column) != "order")
    if len(explained) == len(plan.order):
        return
    if moved := inquiry.moved_in(
        inquiry.again(inquiry.table.event, plan._replace(order=explained))
    ):
        yield Note(
            "prizes-on-published-order",
            "The prizes of {names:4} follow a published order that no tie-break explains.",
            warning=True,
            remedy=Remedy("To go by the tie-breaks alone, give them with {}.", "tiebreaks"),
            names=inquiry.names(moved),
        )


def _length_assumed(table: Standings) -> Iterator[Note]:
    """Nothing shows whether an event is over if its file does not say how long it is."""
    if table.round in (None, table.event.rounds):
        yield from length_assumed(table.event, table.system)
