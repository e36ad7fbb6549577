"""How each list of tie-breaks fared in the events played out."""

from fractions import Fraction

from tiebreak.analysis.advise.findings import Advice, Rate, Trial
from tiebreak.model.words import counted
from tiebreak.report.document import (
    Bar,
    Bars,
    Block,
    Cell,
    Document,
    Heading,
    Items,
    Paragraph,
    Table,
    Value,
    cell,
)
from tiebreak.report.json_data import Data, notes_data

_MEASURES = {
    "still_tied": ("Still tied", "events in which a top place is still shared"),
    "stronger_first": (
        "Stronger first",
        "of two players level on points, the stronger comes first; lots give 50%",
    ),
    "turns_on_others": (
        "Others' games",
        "the order of two level leaders turns on a last-round game that neither played",
    ),
    "turns_on_unplayed": (
        "Unplayed games",
        "it turns on other players' walkovers and withdrawals",
    ),
}


def document(advice: Advice, flat: bool = False) -> Document:
    """With `flat`, shares run from 0 to 1 and each margin has a column."""
    model = advice.model
    system = "Swiss" if model.system == "swiss" else "round robin"
    size = f"{len(model.ratings)} players and {counted(model.rounds, 'round')}"
    facts = [
        ("Events", f"{advice.events:,}, from the seed {advice.seed}"),
        ("Rules", advice.rules),
        (
            "Ratings",
            f"{model.ratings[-1]} to {model.ratings[0]}, typically {model.rating_error:g} from "
            "the true strength",
        ),
        (
            "Rates",
            f"{100 * model.draws:g}% draws, {100 * model.forfeits:g}% forfeits, "
            f"{100 * model.withdrawals:g}% withdrawals",
        ),
    ]
    places = "First place" if advice.top == 1 else f"One of the top {advice.top} places"
    blocks: list[Block] = [
        Paragraph(f"{places} is shared on points in {_percent(advice.tied_on_points)} of events."),
        _flat_table(advice) if flat else _table(advice),
        Items([f"{name}: {meaning}." for name, meaning in _MEASURES.values()]),
        *(_chart(advice, measure) for measure in ("stronger_first", "turns_on_others")),
        Paragraph(
            "The margins are 95% intervals, and cover chance alone. This is a model: results go by "
            "true strength and luck, with no form, colour advantage or agreed draws."
        ),
        Paragraph(advice.recommendation, lead=True),
    ]
    return Document(
        f"tie-breaks for a {system} of {size}", facts, blocks, advice.notes, advice.event
    )


def _percent(rate: Rate) -> str:
    return "-" if rate.share is None else f"{rate.share:.1%} ±{100 * rate.margin:.1f}"


def _exact(share: float | None) -> Fraction | None:
    return None if share is None else round(Fraction(share), 4)


def _rates(trial: Trial) -> list[Rate]:
    return [getattr(trial, measure) for measure in _MEASURES]


def _table(advice: Advice) -> Table:
    headings = [Heading("List"), *(Heading(name, True, hint) for name, hint in _MEASURES.values())]
    rows: list[list[Value]] = [
        [trial.name, *(Cell(_percent(each)) for each in _rates(trial))] for trial in advice.lists
    ]
    return Table(headings, rows, main=True)


def _flat_table(advice: Advice) -> Table:
    names = [text for name, _ in _MEASURES.values() for text in (name, f"{name} margin")]
    rows: list[list[Value]] = [
        [trial.name, *(cell(_exact(n), decimals=4) for each in _rates(trial) for n in each)]
        for trial in advice.lists
    ]
    return Table([Heading("List"), *(Heading(name, True) for name in names)], rows, main=True)


def _chart(advice: Advice, measure: str) -> Bars:
    rates = [(trial.name, getattr(trial, measure)) for trial in advice.lists]
    bars = [Bar(name, each.share, _percent(each)) for name, each in rates if each.share is not None]
    return Bars(bars, "{}: {}.".format(*_MEASURES[measure]))


def data(advice: Advice) -> Data:
    """Shares run from 0 to 1, and each has its margin beside it."""
    model = advice.model
    return {
        "event": advice.event.name if advice.event else "",
        "players": len(model.ratings),
        **{name: value for name, value in model._asdict().items() if name != "ratings"},
        "rules": advice.rules,
        "top": advice.top,
        "events": advice.events,
        "seed": advice.seed,
        **_rate_data("tied_on_points", advice.tied_on_points),
        "lists": list(map(_trial_data, advice.lists)),
        "recommended": advice.recommended,
        "recommendation": advice.recommendation,
        "notes": notes_data(advice.notes),
    }


def _trial_data(trial: Trial) -> Data:
    found: Data = {"tiebreaks": list(trial.tiebreaks)}
    for measure in _MEASURES:
        found |= _rate_data(measure, getattr(trial, measure))
    return found


def _rate_data(name: str, rate: Rate) -> Data:
    share = None if rate.share is None else round(rate.share, 4)
    return {name: share, f"{name}_margin": round(rate.margin, 4)}
