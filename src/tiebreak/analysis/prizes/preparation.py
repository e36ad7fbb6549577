"""Sets a fund against an event: ranks it, and makes a contest for each field."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from tiebreak.analysis.boards import BOARD_SHARED, board_list
from tiebreak.analysis.prizes.club_contest import clubs_in
from tiebreak.analysis.prizes.contest import Contest, Shortlist
from tiebreak.analysis.prizes.eligibility import Eligibility, eligibility
from tiebreak.analysis.prizes.fund import Category, ClubPrizes, Faults, Fund
from tiebreak.analysis.prizes.guesses import acceptable
from tiebreak.analysis.prizes.inquiry import Inquiry
from tiebreak.analysis.prizes.people import People
from tiebreak.analysis.prizes.unfinished import ROUNDS_TO_COME
from tiebreak.engine.given import source_of
from tiebreak.engine.standings import Standings, ranked
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.messages import FundKey, Message, Place, Remedy, Setting
from tiebreak.model.names import find_by_name
from tiebreak.model.notes import Note
from tiebreak.model.participant_facts import grade_number
from tiebreak.model.players import players_of
from tiebreak.model.tournament import Tournament
from tiebreak.rules.facts import with_facts
from tiebreak.rules.settings import Ranking

MAX_LISTS = 250
_YOUNGEST_GRADES = {-1: "PK", 0: "K"}


def inquiries(
    event: Tournament,
    fund: Fund,
    method: str,
    ranking: Ranking,
    accepted: Collection[str],
    board: int | None,
    min_games: int | None,
) -> list[Inquiry]:
    """One for the event, and a second for a team event's board prizes, or for the clubs.

    The first is open only to those who meet `board` and `min_games`.
    """
    event = with_facts(event, ranking)
    boards = [each for each in fund.categories if each.board]
    if (boards or fund.board_tiebreaks) and not (event.teams or event.of_team_players):
        sentence, at = "board prizes need a team event.", Place(fund.source)
        key = boards[0].key("board") if boards else FundKey("board_tiebreaks")
        remedy = Remedy("Take {} out of the fund.", key)
        raise UsageError(Message("board-prizes-without-teams", sentence, at=at, remedy=remedy))
    if event.of_team_players and ranking.tiebreaks is None:
        ranking = replace(ranking, tiebreaks=fund.board_tiebreaks)
    fields = [(event, list(fund.categories), ranking)]
    if event.teams and boards:
        # Whatever else was asked is about the teams, and has been entered.
        kept = {name: getattr(ranking, name) for name in ("rules", "round", "unrated", "lots")}
        own = Ranking(tiebreaks=fund.board_tiebreaks, **kept)
        others = [each for each in fund.categories if not each.board]
        fields = [(event, others, ranking), (players_of(event), boards, own)]
    if fields[-1][0].of_team_players:
        _check_changes(fields[-1][0])
    tables = [ranked(field, choices) for field, _, choices in fields]
    for table in tables[1:]:
        table.notes += tuple(_from_the_teams(tables[0]))
    people = People(fund, [table.event for table in tables])
    asked = []
    for index, (table, (_, categories, choices)) in enumerate(zip(tables, fields, strict=True)):
        lists = [each for category in categories for each in _one_for_each(category, table.event)]
        if len(lists) > MAX_LISTS:
            sentence = "with one for each board or grade, the limit is {most} lists of prizes."
            at = Place(fund.source or "The fund")
            raise UsageError(Message("too-many-lists", sentence, at=at, most=MAX_LISTS))
        named = tuple(people.category(each, index) for each in lists)
        barred = frozenset(people.barred[index]).union(_of_unranked_teams(event) if index else ())
        shortlist = Shortlist() if index else _shortlist(table, board, min_games)
        in_none = barred | (shortlist.outside - shortlist.on_two_boards)
        contest = Contest(
            fund,
            named,
            method,
            eligibility(table, named, in_none, higher_board=BOARD_SHARED in accepted),
            frozenset(people.declined[index]),
            barred,
            _play_off(people.play_off[index], table, fund),
            of_boards=index > 0,
            shortlist=shortlist,
        )
        asked.append(Inquiry(contest, table, table, choices, accepted))
    if fund.clubs:
        asked.append(_of_clubs(asked[0], fund.clubs, people.faults))
    if not ranking.lenient:  # on the page, what was confirmed in one view waits in another
        _check_accepted(asked, accepted)
    if people.faults:
        raise UsageError({Note.of(fault): fault for fault in people.faults}.values())
    return asked


def _check_changes(event: Tournament) -> None:
    """A match's new score does not say what each player scored."""
    players = {who.name for who in event.participants}
    for note in event.notes:
        if note.facts.get("players_follow") is False and note.facts["name"] not in players:
            setting = "set" if note.code == "result-set" else "correct"
            sentence = "{set} of a whole match gives no games for board prizes."
            remedy = Remedy("Change each board, as in {}.", Setting(setting, "3:Oak:Elm:2=1-0"))
            raise UsageError(
                Message("board-prizes-after-set", sentence, remedy=remedy, set=Setting(setting))
            )


def _from_the_teams(teams: Standings) -> Iterator[Note]:
    """What only the teams' table can tell of their players' scores."""
    yield from (note for note in teams.notes if note.code == ROUNDS_TO_COME)
    event = teams.event
    if names := [event.participant(n).name for n, why in event.unranked if why == "struck"]:
        sentence = "The games against {names} are taken to count for board prizes all the same."
        yield Note("struck-games-count", sentence, warning=True, names=names)


def _of_unranked_teams(event: Tournament) -> Iterator[int]:
    """The players of a team that has no place win nothing either."""
    teams = {event.participant(each.number).name for each in event.unranked}
    return (who.number for who in players_of(event).participants if who.club in teams)


def for_clubs(fund: Fund, best: int | None, minimum: int | None, lenient: bool) -> Fund:
    """The fund with its place prizes turned into those of the clubs.

    On the page, which is `lenient`, the clubs' own prizes stand whatever list is being viewed.
    """
    if lenient and (best is None or fund.clubs):
        return fund
    if best is None or fund.clubs:
        sentence = "Say once how many scores count for a club: with {it}, or in the fund ({key})."
        it, key = Setting("clubs"), FundKey("best", like="4", table="clubs")
        raise UsageError(Message("clubs-unclear", sentence, it=it, key=key))
    places = tuple(each for each in fund.categories if not each.name)
    others = tuple(each for each in fund.categories if each.name)
    return fund._replace(categories=others, clubs=ClubPrizes(best, minimum or 1, places))


def _of_clubs(players: Inquiry, offered: ClubPrizes, faults: Faults) -> Inquiry:
    clubs = clubs_in(players.table, offered.best, offered.minimum)

    def numbers(key: str) -> Iterator[int]:
        for name in getattr(offered, key):
            try:
                yield find_by_name(clubs.entrants, str(name), teams=True).number
            except UsageError as error:
                faults.quote(error, "clubs", FundKey(key, table="clubs"))

    barred, everything = frozenset(numbers("exclude")), (1 << len(offered.categories)) - 1
    sure = {each.number: everything * (each.number not in barred) for each in clubs.entrants}
    contest = Contest(
        players.contest.fund,
        offered.categories,
        players.contest.method,
        Eligibility(sure, dict.fromkeys(sure, 0), ()),
        frozenset(),
        barred,
        tuple(numbers("play_off")),
        of_boards=False,
        shortlist=Shortlist(),
        clubs=clubs,
    )
    return players._replace(contest=contest)


def _one_for_each(category: Category, event: Tournament) -> list[Category]:
    """A list for each board, or for each grade that somebody is in."""
    everybody, name = event.participants, category.name
    if category.for_each == "board":
        last = max((entry.board or 0 for who in everybody for entry in who.entries), default=0)
        lists = [category._replace(name=f"{name} {n}", board=n) for n in range(1, last + 1)]
    elif category.for_each == "grade":
        grades = {grade_number(who.grade or "") for who in everybody}
        lists = [
            category._replace(name=f"{name} {_YOUNGEST_GRADES.get(n, n)}", grade=(n,))
            for n in sorted(grade for grade in grades if grade is not None)
        ]
    else:
        return [category]
    if not lists:
        sentence = "{category!r} is for each {fact}, and the file gives nobody's {fact}."
        remedy = Remedy("Give {}.", "entries") if category.for_each == "grade" else None
        raise MissingFactError(
            Message(
                "nobody-has-fact", sentence, remedy=remedy, category=name, fact=category.for_each
            )
        )
    return lists


def _play_off(named: Sequence[int], table: Standings, fund: Fund) -> tuple[int, ...]:
    """The event's play-off and the fund's, which must not tell two stories."""
    counts = any(source_of(column) == "play-off" for column in table.calculation.order[:2])
    played = table.event.play_off if counts else ()
    if set(named) & set(played) and tuple(named) != played:
        sentence = "{key} differs from {it}. Give the play-off once."
        at, it = Place(fund.source or "The fund"), Setting("play_off")
        raise UsageError(Message("play-off-twice", sentence, at=at, key=FundKey(it.name), it=it))
    return tuple(dict.fromkeys((*played, *named)))


def _shortlist(table: Standings, board: int | None, min_games: int | None) -> Shortlist:
    if not (board or min_games):
        return Shortlist()
    found = board_list(table, board, min_games)
    sentence = (
        "The prizes are only for those who played{games:? at least {games:# game|# games}|}"
        "{board:? mostly on board {board}|}."
    )
    told = Note("shortlist", sentence, games=min_games, board=board)
    notes = (*found.notes[len(table.notes) :], told)
    return Shortlist(
        Category(board=board, min_games=min_games),
        frozenset(row.number for row in table) - {row.number for row in found.rows},
        frozenset(n for note in notes if note.code == BOARD_SHARED for n in note.facts["numbers"]),
        notes,
    )


def _check_accepted(asked: Sequence[Inquiry], accepted: Collection[str]) -> None:
    if unknown := sorted(set(accepted) - acceptable(asked)):
        sentence = "There is no such warning to accept."
        keys = (FundKey("accept", code[:40]) for code in unknown)
        raise UsageError(
            Message(
                "nothing-to-accept",
                sentence,
                remedy=Remedy("Give only what a refusal names ({}).", key),
            )
            for key in keys
        )
