"""The answers, described for OpenAPI. `report` makes them, and a test holds the two together."""

from typing import Any, Literal

from pydantic import BaseModel, Field

Record = dict[str, Any]


def _about(description: str) -> Any:
    return Field(description=description)


class Message(BaseModel):
    """A note or an error."""

    code: str = _about("Stable, unlike the text.")
    text: str
    line: int | None = _about("Of the file, where it is about one.")
    remedies: list[Record] = _about("Each has a `setting` that would mend it, and any `value`.")


class Refusal(BaseModel):
    """Why there is no answer."""

    errors: list[str] = _about("Each names the place, the cause and the way out.")
    problems: list[Message] = Field([], description="The same as data.")


class Note(Message):
    """Something that was assumed."""

    warning: bool = _about("Whether it could move a place.")
    affects: list[str] = _about("What would be otherwise if a guess were wrong.")


class Column(BaseModel):
    """One tie-break of a table."""

    name: str
    rules: str
    kind: Literal["value", "place"] = _about("A place is among those level; 0 if it split nobody.")
    source: Literal["results", "printed", "order", "play-off", "lots"] = _about("Of its values.")
    ranks: bool = _about("False if the published table has no such column.")


class Findings(BaseModel):
    """What every answer states."""

    name: str = _about("The event's.")
    checksum: str = _about("SHA-256 of the file.")
    round: int | None = _about("Null if the file has no rounds.")
    notes: list[Note]


class Ranking(Findings):
    """How a table was ranked."""

    rules: str
    system: str
    provisional: bool = _about("Whether a game is still being played.")
    what_if: bool = _about("Whether a result was changed, other than by a correction.")
    tiebreaks: list[str] = _about("The keys of each row's `values`, in order.")
    columns: dict[str, Column]


class Participant(BaseModel):
    """A player or a team."""

    number: int = _about("The start number, or the row if the file has none.")
    name: str
    points: float


class Row(Participant):
    """One line of the standings."""

    rank: int = _about("Those level on everything share it.")
    values: dict[str, float | None] = _about("Null where undefined.")
    decided_by: str | None = _about("The column that put this row below the one above.")


class Standings(Ranking):
    """Best first."""

    standings: list[Row] = Field([], description="Absent if `clubs` is asked for.")
    unranked: list[Record] = Field([], description="Those with no place, each with `why`.")
    clubs: list[Record] = Field([], description="Only if asked for.")


class Term(BaseModel):
    """What one round is worth."""

    round: int | None
    opponent: int | None
    opponent_name: str
    result: str
    value: float | None
    why: str
    cut: bool


class Working(BaseModel):
    """How one value came about."""

    code: str
    name: str
    value: float | None
    arithmetic: str
    terms: list[Term]
    attempts: list[Record] = _about("For a column of places: each try at splitting the group.")


class Account(Participant):
    """One participant's place, and every working behind it."""

    rank: int | None = _about("Null for somebody who gets no place.")
    workings: list[Working]


class Explanation(Ranking):
    """The answer in words, and the sums."""

    answer: str
    reasons: list[str]
    details: list[str]
    doubts: list[str]
    decided_by: str | None
    player: Account
    versus: Account | None


class Fit(BaseModel):
    """A tie-break and a rulebook that give a published column."""

    code: str
    rules: str


class AuditedColumn(BaseModel):
    """One published column."""

    label: str
    status: str
    compared: int
    matched: int
    fits: list[Fit] = _about("Simplest first.")
    differences: list[Record] = _about("Each has `number`, `name`, `published` and `computed`.")


class Audit(Findings):
    """The status is 200 whether or not the table is right."""

    passed: bool = _about("Whether the command would exit with 0.")
    verdict: str
    columns: list[AuditedColumn]
    points: Record
    order: Record
    corrections: list[Record] = _about("Single results that would explain the differences.")


class Variant(BaseModel):
    """One ranking, measured against the first."""

    label: str
    rules: str
    tiebreaks: list[str]
    winner_changes: bool
    top_changes: bool
    standings: list[Row]
    moves: list[Record] = _about("Who moves, and the cause.")


class Comparison(Ranking):
    """Several rankings of one event."""

    top: int
    variants: list[Variant]
    sensitive: list[Record] | None = _about("Null unless asked for.")


class Outcome(BaseModel):
    """One result, as `set` takes it."""

    round: int | None
    white: int
    black: int
    result: str


class Prospect(Participant):
    """Whether somebody can reach the places, barring forfeits."""

    status: Literal["certain", "possible", "undecided", "impossible"]
    chance: float = _about("From 0 to 1. A place shared across the line counts.")
    chance_outright: float
    reaches_if: list[Outcome] | None
    misses_if: list[Outcome] | None


class Outlook(Findings):
    """Best prospects first."""

    top: int
    open_games: int
    scenarios: int
    exact: bool = _about("If not, the chances are sampled.")
    margin: float
    chance_play_off: float = _about("That the last of the places is shared after every tie-break.")
    players: list[Prospect]


class Award(Participant):
    """One participant's cash."""

    amount: float
    prizes: list[str]
    working: str


class Prizes(Ranking):
    """What is paid and what is not awarded add up to the fund."""

    method: str
    currency: str
    fund: float
    paid: float
    awards: list[Award]
    trophies: list[Record]
    unawarded: list[Record]


class Trial(BaseModel):
    """One list. Each share is from 0 to 1, null if no case arose, and has a `_margin`."""

    tiebreaks: list[str]
    still_tied: float
    stronger_first: float | None
    turns_on_others: float | None
    turns_on_unplayed: float | None


class Advice(BaseModel):
    """How each list fared in the same events."""

    events: int
    tied_on_points: float = _about("How often a top place is shared before any tie-break.")
    lists: list[Trial]
    recommended: list[str] | None = _about("Null if there is no real difference.")
    recommendation: str
    notes: list[Note]


class Catalogue(BaseModel):
    """Each tie-break has a `code`, a `name` and a `summary`; each rulebook the last two."""

    criteria: list[Record]
    rulebooks: list[Record]


ANSWERS: dict[str, type[BaseModel]] = {
    "standings": Standings,
    "explain": Explanation,
    "audit": Audit,
    "compare": Comparison,
    "outlook": Outlook,
    "prizes": Prizes,
    "advise": Advice,
    "list": Catalogue,
}
