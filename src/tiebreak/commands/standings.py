"""The standings: of everybody, of the clubs, or of one board or category."""

from collections.abc import Iterable
from dataclasses import dataclass

from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.engine.standings import Row
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.report.documents.standings import DETAILS, data, document
from tiebreak.rules.settings import setting

_ALSO_CALLED = {"school": "club", "birth": "born", "fed": "federation", "gender": "sex"}


@dataclass(frozen=True, kw_only=True)
class Narrowing:
    """Who is on the list."""

    board: int | None = setting(
        "Only the players of board",
        "In a team event, take the players who played mostly on this board.",
        blank="Every board",
        least=1,
    )
    min_games: int | None = setting(
        "Fewest games to be ranked",
        "Take only those with at least this many games over the board.",
        blank="Any number",
        least=1,
    )
    clubs: int | None = setting(
        "Rank clubs by their best",
        "Rank the clubs or schools, on this many scores of each.",
        blank="How many players",
        least=1,
    )
    club_minimum: int | None = setting(
        "Fewest players for a club",
        "In the clubs' standings, leave out those with fewer players.",
        blank="Any number",
        least=1,
    )

    def check(self, of_players: bool) -> None:
        """A team has no board."""
        if self.board and not of_players:
            sentence, board = "{board} ranks the players of a team event.", Setting("board")
            remedy = Remedy("Add {}.", Setting("players", True))
            raise UsageError(Message("board-of-teams", sentence, remedy=remedy, board=board))


@dataclass(frozen=True, kw_only=True)
class Settings(Narrowing):
    """Rank the tournament in FILE."""

    crosstable: bool = setting(
        "Show each round’s result", "Add each round's opponent and result.", False
    )
    category: tuple[str, ...] = setting(
        "Only this category",
        "Rank only a category: U18, 50+, U1800, women, unrated, club=NAME, grade=K-3 or "
        "federation=CODE. Repeat it to ask for several things at once.",
        (),
        metavar="CONDITION",
        blank="e.g. U18",
    )
    show: tuple[str, ...] = setting(
        "More columns",
        "Add columns: title, federation, club, grade, sex, born or fide_id. May repeat.",
        (),
        metavar="COLUMNS",
        blank="e.g. club grade",
    )

    @property
    def columns(self) -> list[str]:
        """The fields that `show` names."""
        words = " ".join(self.show).lower().replace(",", " ").replace("-", "_").split()
        names = [_ALSO_CALLED.get(word, word) for word in words]
        if unknown := [name[:40] for name in names if name not in DETAILS]:
            sentence = "{it} has no column {name!r}. Choose among {known:and}."
            raise UsageError(
                Message(
                    "column-unknown",
                    sentence,
                    it=Setting("show"),
                    name=unknown[0],
                    known=list(DETAILS),
                )
            )
        return names


def run(job: Job[Settings]) -> Findings:
    """Rank the event."""
    own, crosstable, show = job.own, job.own.crosstable, job.own.columns
    if own.clubs:
        return _clubs(job, own.clubs)
    if own.club_minimum or (job.inputs.club_list and not (own.category or show)):
        remedy = Remedy("Say how many, as in {}.", Setting("clubs", 4))
        sentence = "A club's score is the sum of its best few."
        raise UsageError(Message("clubs-missing", sentence, remedy=remedy))
    own.check(job.inputs.players)
    if own.board or own.min_games or own.category or job.inputs.players:
        return _boards(job)
    table = job.table
    found = Findings(
        table.notes,
        lambda: document(table, crosstable, show=show, flat=job.flat),
        lambda: data(table, crosstable),
    )
    return _with_workings(job, found, table)


def _with_workings(job: Job[Settings], found: Findings, listed: Iterable[Row]) -> Findings:
    """In HTML, each row that is listed opens into its working."""
    if job.format != "html":
        return found
    from tiebreak.report.html.standings import fragment, page

    table, rows, crosstable = job.table, list(listed), job.own.crosstable
    return found._replace(
        page=lambda: page(table, rows, found.document(), crosstable),
        article=lambda wording: fragment(
            table, rows, found.document()._replace(wording=wording), crosstable
        ),
    )


def _clubs(job: Job[Settings], best: int) -> Findings:
    from tiebreak.analysis.clubs.standings import club_standings
    from tiebreak.report.documents import clubs

    for name in ("board", "min_games", "crosstable", "category", "show"):
        if getattr(job.own, name):
            sentence, other = "{clubs} does not go with {other}.", Setting(name)
            raise UsageError(Message("clubs-clash", sentence, clubs=Setting("clubs"), other=other))
    found = club_standings(job.table, best, minimum=job.own.club_minimum or 1)
    return Findings(found.notes, lambda: clubs.document(found), lambda: clubs.data(found))


def _boards(job: Job[Settings]) -> Findings:
    from tiebreak.analysis.boards import board_list
    from tiebreak.report.documents import boards

    own, crosstable = job.own, job.own.crosstable
    if own.category:
        from tiebreak.analysis.prizes.category_list import category_list

        found = category_list(job.table, own.category, board=own.board, min_games=own.min_games)
    else:
        found = board_list(job.table, own.board, own.min_games)
    findings = Findings(
        found.notes,
        lambda: boards.document(found, crosstable, own.columns, job.flat),
        lambda: boards.data(found, crosstable),
    )
    return _with_workings(job, findings, found.rows) if found.rows else findings
