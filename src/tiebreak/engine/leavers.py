"""Whether striking those who seem to have left a round robin early would change a place."""

from collections.abc import Iterator
from dataclasses import replace

from tiebreak.engine.calculation import Calculation
from tiebreak.engine.plan import make_plan
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.rules.facts.leaving import early_leavers, struck
from tiebreak.rules.settings import Ranking


def if_struck(table: Calculation, asked: Ranking) -> Iterator[Note]:
    """A file shows only forfeits, so it cannot tell whether somebody withdrew."""
    sheet = table.sheet
    event = sheet.event
    if sheet.system != "round-robin" or sheet.rounds != event.rounds:
        return
    if not (numbers := early_leavers(event)):
        return
    out = {*numbers, *(each.number for each in event.unranked)}
    others = [row for row in table.best_first() if event.participants[row].number not in out]
    if not others:
        return
    # The play-off was for the places as they stand.
    without = replace(struck(event, numbers), play_off=())
    try:
        ranks = Calculation(make_plan(without, replace(asked, play_off=(), scores=None))).ranks
        moved = [event.participants[row].name for row in others if ranks[row] != table.ranks[row]]
    except UsageError:
        moved = [event.participants[row].name for row in others]
    names = [event.participant(number).name for number in numbers]
    yield Note(
        "may-have-withdrawn",
        "{names} played fewer than half their games. If they withdrew or were expelled, FIDE's "
        "General Regulations 6.6 strike their results, which would move "
        "{moved:?{moved:3}|nobody else}.",
        warning=bool(moved),
        affects=Affects.LEAVERS,
        remedy=Remedy(
            "To strike them, give {}.", Setting("withdrawn", names[0] if len(names) == 1 else None)
        ),
        names=names,
        numbers=numbers,
        moved=moved,
    )
