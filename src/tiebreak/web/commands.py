"""Does what each command does, with a request's files in place of paths."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tiebreak.analysis.audit import audit
from tiebreak.analysis.audit.findings import Audit
from tiebreak.analysis.boards import board_list
from tiebreak.analysis.clubs import club_standings
from tiebreak.analysis.compare import compare
from tiebreak.analysis.explain import explain
from tiebreak.analysis.outlook import outlook
from tiebreak.analysis.prizes import prizes
from tiebreak.formats.reading import read_published
from tiebreak.model.errors import InputError, NoGamesError, UsageError
from tiebreak.model.notes import Note
from tiebreak.report import audit as audit_report
from tiebreak.report import boards as boards_report
from tiebreak.report import clubs as clubs_report
from tiebreak.report import compare as compare_report
from tiebreak.report import explain as explain_report
from tiebreak.report import outlook as outlook_report
from tiebreak.report import prizes as prizes_report
from tiebreak.report import standings as standings_report
from tiebreak.report.document import Document
from tiebreak.report.html import standings as standings_html
from tiebreak.report.json_data import Data
from tiebreak.web.job import Job


class Findings(NamedTuple):
    """Each is made only if asked for. `page` and `article` are HTML richer than the document."""

    document: Callable[[], Document]
    data: Callable[[], Data]
    page: Callable[[], str] | None = None
    article: Callable[[], str] | None = None


def findings(job: Job) -> Findings:
    """Run the job's command."""
    return _COMMANDS[job.command](job)


def _flat(job: Job) -> bool:
    return bool(job.given["format"] == "csv")


def _standings(job: Job) -> Findings:
    given, crosstable = job.given, job.given["crosstable"]
    narrowed = given["board"] or given["min_games"]
    if given["clubs"] and (narrowed or crosstable):
        raise UsageError("--clubs does not go with --board, --min-games or --crosstable.")
    if not given["clubs"] and ("club_list" in job.files or given["club_minimum"]):
        raise UsageError("Say how many scores count for a club, as in --clubs 4.")
    if given["board"] and not given["players"]:
        raise UsageError("--board ranks the players of a team event. Add --players.")
    table = job.table
    if given["clubs"]:
        clubs = club_standings(table, given["clubs"], minimum=given["club_minimum"] or 1)
        return Findings(lambda: clubs_report.document(clubs), lambda: clubs_report.data(clubs))
    if narrowed or (given["players"] and given["format"] != "html"):
        board = board_list(table, given["board"], given["min_games"])
        return Findings(
            lambda: boards_report.document(board, crosstable),
            lambda: boards_report.data(board, crosstable),
        )
    return Findings(
        lambda: standings_report.document(table, crosstable),
        lambda: standings_report.data(table, crosstable),
        lambda: standings_html.page(table, crosstable),
        lambda: standings_html.fragment(table, crosstable),
    )


def _explain(job: Job) -> Findings:
    found = explain(job.table, **job.own("player", "versus"))
    layout = explain_report.terms_document if _flat(job) else explain_report.document
    return Findings(lambda: layout(found), lambda: explain_report.data(found))


def _compare(job: Job) -> Findings:
    asked: dict[str, Any] = {**job.choices, **job.own("tiebreaks", "rules", "top", "sensitive")}
    found = compare(job.event, **asked)
    return Findings(
        lambda: compare_report.document(found, _flat(job)), lambda: compare_report.data(found)
    )


def _outlook(job: Job) -> Findings:
    own = job.own("top", "player", "reopen", "odds", "scenarios", "seed", "budget")
    found = outlook(job.as_read, job.tiebreaks, results=job.changes, **own, **job.choices)
    return Findings(
        lambda: outlook_report.document(found, _flat(job)), lambda: outlook_report.data(found)
    )


def _prizes(job: Job) -> Findings:
    typed, sent = job.given["fund"], job.files.get("fund")
    if (typed is None) == (sent is None):
        raise UsageError('Give --fund once: the prizes, such as "300 200 100", or a TOML file.')
    found = prizes(
        job.event,
        sent.data if sent else typed,
        method=job.given["method"] or "",
        tiebreaks=job.tiebreaks,
        accept=" ".join(job.given["accept"]).replace(",", " "),
        **job.choices,
    )
    return Findings(
        lambda: prizes_report.document(found, _flat(job)), lambda: prizes_report.data(found)
    )


def _audit(job: Job) -> Findings:
    found = _audited(job)
    return Findings(
        lambda: audit_report.document(found), lambda: audit_report.data(found, job.given["strict"])
    )


def _audited(job: Job) -> Audit:
    """As in the command, wrong totals are a finding, and a table alone has its order checked."""
    table = read_published(job.open("published")) if "published" in job.files else None
    try:
        event = job.event
    except NoGamesError as error:
        if table:
            raise
        reading = {"format": job.given["input_format"], "encoding": job.given["encoding"]}
        found = audit(None, read_published(job.open("file"), **reading))
        return found._replace(notes=(Note("no-games", error.problems[0], True), *found.notes))
    except InputError as error:
        if job.given["trust"] or not any("--trust" in problem for problem in error.problems):
            raise
        job.given["trust"] = "results"
        event = job.event
    return audit(event, table, **job.own("rules", "round", "system", "unrated", "primary"))


_COMMANDS = {
    "standings": _standings,
    "explain": _explain,
    "audit": _audit,
    "compare": _compare,
    "outlook": _outlook,
    "prizes": _prizes,
}
