"""The standings: of everybody, of the clubs, or of one board."""

from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.model.errors import UsageError
from tiebreak.report.documents.standings import data, document


def run(job: Job) -> Findings:
    """Rank the event."""
    given, crosstable = job.given, job.given["crosstable"]
    narrowed = given["board"] or given["min_games"]
    if given["clubs"] and (narrowed or crosstable):
        raise UsageError("--clubs does not go with --board, --min-games or --crosstable.")
    if not given["clubs"] and ("club_list" in job.files or given["club_minimum"]):
        raise UsageError("Say how many scores count for a club, as in --clubs 4.")
    if given["board"] and not given["players"]:
        raise UsageError("--board ranks the players of a team event. Add --players.")
    if given["clubs"]:
        return _clubs(job)
    if narrowed or (given["players"] and given["format"] != "html"):
        return _boards(job)
    table = job.table
    found = Findings(
        table.notes, lambda: document(table, crosstable), lambda: data(table, crosstable)
    )
    if given["format"] != "html":
        return found
    from tiebreak.report.html.standings import fragment, page

    return found._replace(
        page=lambda: page(table, crosstable), article=lambda: fragment(table, crosstable)
    )


def _clubs(job: Job) -> Findings:
    from tiebreak.analysis.clubs.standings import club_standings
    from tiebreak.report.documents import clubs

    found = club_standings(job.table, job.given["clubs"], minimum=job.given["club_minimum"] or 1)
    return Findings(found.notes, lambda: clubs.document(found), lambda: clubs.data(found))


def _boards(job: Job) -> Findings:
    from tiebreak.analysis.boards import board_list
    from tiebreak.report.documents import boards

    found = board_list(job.table, job.given["board"], job.given["min_games"])
    crosstable = job.given["crosstable"]
    return Findings(
        found.notes,
        lambda: boards.document(found, crosstable),
        lambda: boards.data(found, crosstable),
    )
