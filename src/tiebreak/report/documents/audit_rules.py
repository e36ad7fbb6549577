"""The rules that an audit found: in words, and as settings that can be copied."""

from collections.abc import Iterator, Mapping

from tiebreak.analysis.audit.findings import Audit, ColumnFinding, Feature
from tiebreak.analysis.published.settings import found_code, found_primary, found_rules
from tiebreak.engine.criterion import Tiebreak
from tiebreak.engine.registry import lookup
from tiebreak.model.messages import Action, Message, Phrase, Remedy, Setting
from tiebreak.rules.defaults import choose_rules
from tiebreak.rules.rulebooks import RULEBOOKS, rulebook

_EDITIONS = {
    "fide-2026": "FIDE's rules of 2026",
    "fide-2024": "FIDE's rules of 2024",
    "fide-2023": "FIDE's rules of 2023",
    "fide-2009": "FIDE's rules before September 2023",
}
_FEATURES: dict[Feature, str] = {
    "unplayed": "byes and forfeits",
    "unrated": "unrated players",
    "all-or-nothing": "scores of 0% and 100%",
    "cut": "the result that is left out",
    "details": "some details",
}


def rules_in_words(name: str) -> Phrase:
    """`FIDE's rules of 2024`, or the name of a rulebook that has no better one."""
    return Phrase(_EDITIONS.get(name, "the variant called {name}"), name=name)


def rules_matter(column: ColumnFinding) -> bool:
    """Whether some rulebook would not give the column."""
    books = {fit.rules for fit in column.fits if fit.code == column.fits[0].code}
    return bool(books) and not books >= RULEBOOKS.keys() - {"chesspairing"}


def what_it_is(column: ColumnFinding) -> Phrase:
    """The column's criterion in words, with whatever is not known of it."""
    sentence = (
        "{label} {weak:?may be|is} {name}{feature:?, with a treatment that we do not know (of "
        "{feature})|}"
    )
    feature, weak = column.unknown and _FEATURES[column.unknown], column.status == "consistent"
    return Phrase(sentence, label=column.label, name=column.name, feature=feature, weak=weak)


def rules_explained(column: ColumnFinding) -> Message:
    """What the one rulebook named for a column says."""
    name = column.fits[0].rules
    return Message("rules-found", "{summary}", summary=rulebook(name).summary)


def found_settings(audit: Audit) -> dict[str, str]:
    """What ranks as the table does, but for the columns that nothing explains."""
    rules, codes = found_rules(audit), []
    for position, column in enumerate(audit.columns, 1):
        if column.ranks and (code := found_code(column, rules)):
            codes.append(_as_ranked(lookup(code), column))
        if position == audit.order.points_after:
            codes.append("PTS")
    if not audit.order.points_after:  # the points rank first, even where a column repeats them
        codes = [code for code in codes if code != "PTS"]
    settings = {"tiebreaks": " ".join(codes), "rules": rules, "primary": found_primary(audit)}
    return {name: value for name, value in settings.items() if value} if codes else {}


def _as_ranked(found: Tiebreak, column: ColumnFinding) -> str:
    turned = found.kind == "value" and found.lower_first != column.lowest_first
    return Tiebreak(found.criterion, found.modifiers._replace(reverse=turned), found.rules).code


def settings_to_copy(audit: Audit) -> Iterator[Message]:
    """The settings, for a front end that has any to offer."""
    if not (settings := found_settings(audit)):
        return
    without = [each.label for each in audit.columns if each.status in ("unexplained", "unchecked")]
    how = "To rank by it: {} {} {}" if "primary" in settings else "To rank by it: {} {}"
    yield Message(
        "settings-found",
        "The list found is {tiebreaks}, under {rules}{without:?, which leaves out {without}|}.",
        remedy=_to_rank_by(settings, how, "Rank by these tie-breaks"),
        without=without,
        tiebreaks=settings["tiebreaks"],
        rules=settings["rules"],
    )


def to_rank_as_due(audit: Audit) -> Remedy | None:
    """The list that was found, under the rules from which the table departs."""
    if not (audit.departure and (settings := found_settings(audit))):
        return None
    codes = " ".join(code.partition("@")[0] for code in settings["tiebreaks"].split())
    label = "Rank by the rules in force" if audit.rules else "Rank by the nearest edition"
    how = "To rank by them: {} {} {}" if "primary" in settings else "To rank by them: {} {}"
    return _to_rank_by(settings | {"tiebreaks": codes, "rules": audit.departure.rules}, how, label)


def _to_rank_by(values: Mapping[str, str], how: str, label: str) -> Remedy:
    settings = tuple(Setting(name, value) for name, value in values.items())
    return Remedy(how, *settings, actions=[Action(label, settings, "standings")])


def rules_by_date(audit: Audit) -> Iterator[Message]:
    """Rules that were chosen, perhaps only to rank by, must not pass for those in force."""
    if not (audit.event and audit.event.start_date and audit.rules):
        return
    if (due := choose_rules(audit.event, None)[0].name) != audit.rules:
        it = Setting("rules", due)
        action = Action("Check it against those", (it,))
        yield Message(
            "rules-chosen",
            "The table is held to {chosen}, since they were chosen. The event's own are {due}.",
            remedy=Remedy("For those, give {}.", it, actions=[action]),
            chosen=rules_in_words(audit.rules),
            due=rules_in_words(due),
        )
