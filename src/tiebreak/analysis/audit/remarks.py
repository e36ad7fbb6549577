"""The wording of the audit's remarks, by code."""

from typing import Any

from tiebreak.model.messages import Remedy
from tiebreak.model.notes import Affects, Note

_SENTENCES = {
    # On the points
    "primary-from-points": "The table's points are {match_points:?match|game} points, which rank.",
    "round-from-points": (
        "The table's points are those after round {round} of {rounds}, so it is audited as of "
        "that round."
    ),
    # On a column
    "mislabelled": (
        "The label says {name}, {fits:?but another rule fits far better|which is not 0 throughout}."
        "{tried:? At best the label's gives {matched} of {compared}.|}"
    ),
    "label-consistent": "The label says {name}, which also gives 0 throughout.",
    "label-names-other-rules": "The label names {rules}, which does not give these values.",
    "treatment-unknown": (
        "The nearest rules ({rules}) give {plain:?{plain_given} of the {plain} cells that no "
        "treatment touches|}{plain:?{apart:?, and |}|}{apart:?{given} of the {apart} cells that "
        "test the treatment|}. They fail for {names:4}. That shows no mistake: the program may "
        "follow a rule that we lack."
    ),
    "no-tie-break": "It is printed for information, and does not order the table.",
    "cannot-compute": "{why}",
    "ratings-missing": "The values look like ratings, and the file has none.",
    "perhaps-manual": (
        "It is 0 but for {names:4}, who were level, so it may be a play-off, typed in."
    ),
    "shown-as": (
        "{how}{after_others:? Level means level on "
        "{by_points:?points|the points and the columns before it}.|}"
    ),
    "within-tolerance": (
        "Programs find it by iteration, so a cell matches if it is within {tolerance} of ours"
        "{shift:?, once the whole column is taken as {shift} {above:?higher|lower}|}. Any value "
        "will do for those who played no game."
    ),
    "few-rows": (
        "The table gives it for only {given} of the {size} {teams:?teams|players}"
        "{weak:?, and a few rows prove little|}."
    ),
    "weak-evidence": (
        "{mostly_zero:?Only {cells:# cell is|# cells are} not 0, which is too few"
        "|The values are too few or too alike} to rule out chance."
    ),
    # On a cell that differs
    "result": "It follows from that result.",
    "no-games": "They played no game, and a program may print 0 for that.",
    "cut-off": "It is cut off, not rounded.",
    "near-miss": "So small a gap suggests other rounding, or a search that stops early.",
    "cells-exchanged": "It has changed places with the cell of {name}.",
    "other-criterion": "It equals their {name}{uncut:?, with nothing cut|}.",
    "other-rules": "It is the value under {rules:or}.",
    "opponent-miscounted": "One opponent's score was taken {gap} too {high:?high|low}.",
    "other-cut": (
        "It is the sum if the {result}{round:? of round {round}|} is cut first, as if asked for."
    ),
    "term-left-out": "It is the sum if the {size} {rounds:?of round|for} {which:or} is left out.",
    "term-twice": "It is the sum if the {size} {rounds:?of round|for} {which:or} counts twice.",
    "mistyped": (
        "{digits:?{digits:One digit is mistyped|Two digits have changed places}"
        "|The decimal point is out of place}."
    ),
    "adjustment-left-out": "It leaves out their penalty or bonus.",
    # On the order
    "ranks-are-start-numbers": (
        "The table's ranks only repeat the start numbers, so the order is not checked."
    ),
    "points-later": "The table ranks on {columns} first, and only then on the points.",
    "lower-first": "{columns} {columns:is|are} read as ranking the lowest first.",
    "places-shared": (
        "{places:# place is|# places are} shared by {teams:?teams|players} whom the columns would "
        "part: {places}."
    ),
    "another-list": "The whole order does follow {first}{rest:?, then {rest}|}.",
    "not-by-points": (
        "The ranks have little to do with the points, so they may not be final places."
    ),
}
_REMEDIES = {
    "primary-from-points": Remedy("{} overrides this.", "primary"),
    "round-from-points": Remedy("{} overrides this.", "round"),
    "ratings-missing": Remedy("Give them with {}.", "ratings"),
}


def remark(code: str, affects: Affects | None = None, **facts: Any) -> Note:
    """The note of that code. One that says what it `affects` is a warning."""
    warning, remedy = affects is not None, _REMEDIES.get(code)
    return Note(code, _SENTENCES[code], warning, affects=affects, remedy=remedy, **facts)
