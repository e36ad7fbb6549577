"""The options of each route. They are the command's, and arrive in the address."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, get_origin

from pydantic import BaseModel, ConfigDict, Field
from starlette.requests import Request

from tiebreak.analysis.prizes import METHODS
from tiebreak.examples import EXAMPLES
from tiebreak.formats.reading import FORMATS as INPUT_FORMATS
from tiebreak.model.errors import UsageError
from tiebreak.model.tournament import SYSTEMS
from tiebreak.rules.rulebooks import RULEBOOKS
from tiebreak.web.limits import MAX_BUDGET, MAX_SCENARIOS, MAX_TEXT

Format = Literal["json", "html", "csv", "xlsx", "markdown", "table"]
Count = Annotated[int, Field(ge=1, le=10**9)]
Whole = Annotated[int, Field(ge=0, le=10**9)]
_CLUB_LIST = {"club_list": "A table that gives each player's club or school."}


def _option(description: str, *examples: Any, default: Any = None, **more: Any) -> Any:
    return Field(default, description=description, examples=list(examples) or None, **more)


class Query(BaseModel):
    """What every route that reads a tournament takes. `files` are the fields of its form."""

    # An option that was misspelt and passed over would give a wrong table in silence.
    model_config = ConfigDict(extra="forbid", str_max_length=MAX_TEXT, allow_inf_nan=False)
    files: ClassVar[dict[str, str]] = {
        "file": "The tournament, in any format that tiebreak reads.",
        "ratings": "A second file that supplies the ratings.",
    }

    example: str | None = _option("A made-up event, in place of a file.", *(e[0] for e in EXAMPLES))
    name: str | None = _option("What messages and reports call the file.", "open.trf")
    input_format: str | None = _option("By default it is told from the content.", *INPUT_FORMATS)
    encoding: str | None = _option("The file's encoding.", "utf-8", "cp1251")
    trust: Literal["results", "points"] | None = _option(
        "Which to believe where the stated points differ from the results."
    )
    players: bool = _option("In a team event, take the players and not the teams.", default=False)

    @classmethod
    def names(cls) -> dict[str, bool]:
        """Each option as the address spells it, and whether it may repeat."""
        return {
            name: get_origin(field.annotation) is list for name, field in cls.model_fields.items()
        }

    def given(self, request: Request) -> dict[str, Any]:
        """The options as plain data. Of two values for one option, neither is preferred."""
        for name, repeats in self.names().items():
            if not repeats and len(request.query_params.getlist(name)) > 1:
                raise UsageError(f"Give {name} once.")
        return self.model_dump()


class ConvertQuery(Query):
    """`tiebreak convert`."""

    format: Literal["trf26", "trf16", "csv"] = _option("What to write.", default=...)


class _Judging(Query):
    format: Format = _option("What to answer in.", default="json")
    round: Whole | None = _option("Rank after this round.", 5)
    system: str | None = _option("By default the file's, or a guess with a note.", *SYSTEMS)
    unrated: Whole | None = _option("The rating that the unrated count as.", 1400)
    primary: str | None = _option("For teams: the score that ranks.", "MP", "GP")
    set: list[str] = _option(
        "Change a result: ROUND:WHITE:BLACK=RESULT, by start number. May repeat. Write + as %2B.",
        ["7:1:3=1-0"],
        default=[],
    )


class _Ranking(_Judging):
    files = Query.files | {"scores": "A table of names and scores that replace the points."}

    lots: str | None = _option("Draw lots from this seed for the ties that are left.", "2026")


class _OneRanking(_Ranking):
    tiebreaks: str | None = _option("Codes in order, split by commas or spaces.", "BH/C1,BH,SB,DE")
    rules: str | None = _option("By default, FIDE's for the start date.", *RULEBOOKS)


class StandingsQuery(_OneRanking):
    """`tiebreak standings`."""

    files = _Ranking.files | _CLUB_LIST

    crosstable: bool = _option("Add each round's opponent and result.", default=False)
    clubs: Count | None = _option("Rank the clubs or schools, on this many scores of each.")
    club_minimum: Count | None = _option("With `clubs`, leave out those with fewer players.")
    board: Count | None = _option("With `players`, rank those who played mostly on this board.")
    min_games: Count | None = _option("Rank only those with this many games over the board.")


class ExplainQuery(_OneRanking):
    """`tiebreak explain`."""

    player: str = _option("A start number, a name or part of a name.", "2", default=...)
    versus: str | None = _option("Say what decided between the player and this one.", "1")


class AuditQuery(_Judging):
    """`tiebreak audit`."""

    files = Query.files | {"published": "The table to check. By default, the file's own."}

    rules: str | None = _option("The rulebook that should have been used.", *RULEBOOKS)
    strict: bool = _option("Fail also if the rules in force would move a place.", default=False)


class CompareQuery(_Ranking):
    """`tiebreak compare`."""

    tiebreaks: list[str] = _option("A list of codes. May repeat.", ["BH,SB", "SB,BH"], default=[])
    rules: list[str] = _option(
        "May repeat. By default, every rulebook that applies.", ["fide-2024"], default=[]
    )
    top: Whole = _option("The places that matter.", default=3)
    sensitive: bool = _option(
        "List each single result that, entered differently, would change those places.",
        default=False,
    )


class OutlookQuery(_OneRanking):
    """`tiebreak outlook`."""

    top: Whole = _option("The places at stake.", default=1)
    player: str | None = _option("A start number or a name: what do they need?", "2")
    reopen: bool = _option("Treat the last round's games as unfinished.", default=False)
    odds: Literal["ratings", "equal"] = _option("What the chances go by.", default="ratings")
    scenarios: int | None = _option("How many to sample.", 1000, ge=1, le=MAX_SCENARIOS)
    seed: Whole = _option("Of the sample.", default=0)
    budget: float = _option(
        "Seconds, after which what is not settled is undecided.", default=10, gt=0, le=MAX_BUDGET
    )


class PrizesQuery(_OneRanking):
    """`tiebreak prizes`."""

    files = _Ranking.files | _CLUB_LIST | {"fund": "A TOML file, with categories and trophies."}

    fund: str | None = _option("The place prizes, unless the form has a file.", "300 200 100")
    method: str | None = _option("How a tie shares the money. There is no default.", *METHODS)
    accept: list[str] = _option(
        "Confirm a guess that a refusal names. May repeat.", ["system-guessed"], default=[]
    )


QUERIES: dict[str, type[Query]] = {
    "standings": StandingsQuery,
    "explain": ExplainQuery,
    "audit": AuditQuery,
    "compare": CompareQuery,
    "outlook": OutlookQuery,
    "prizes": PrizesQuery,
    "convert": ConvertQuery,
}


def complaint(error: Mapping[str, Any]) -> str:
    """One of pydantic's findings as a sentence that names the option."""
    name = str(error["loc"][1])[:40] if len(error["loc"]) > 1 else "An option"
    if error["type"] == "extra_forbidden":
        return f"{name!r} is not an option of this route. /api/v1/openapi.json lists them."
    if error["type"] == "missing":
        return f"Give {name} in the address, as in ?{name}=..."
    flag = "--" + name.replace("_", "-")
    if error["type"] == "less_than_equal":
        return f"The server's limit for {flag} is {error['ctx']['le']:,.0f}. Give less."
    return f"{flag}: {error['msg']}."
