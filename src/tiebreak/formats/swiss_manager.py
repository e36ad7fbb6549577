"""Swiss-Manager's own files (TUNX, TURX, TUMX, TUTX), decoded by chess-results-api."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from tiebreak.formats.building.team_event import teams_from_players
from tiebreak.formats.extras import to_install
from tiebreak.formats.source import Source
from tiebreak.model.building import Scorecards, described
from tiebreak.model.errors import InputError, NoGamesError
from tiebreak.model.messages import Message, Phrase, Place, Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import STANDARD, STANDARD_MATCH, Entry, Result, exact
from tiebreak.model.tournament import Participant, Tournament

_EXPORT = Message(
    "export-from-swiss-manager",
    "Instead, you can export a TRF (the FIDE rating report) from Swiss-Manager, and give that "
    "file.",
)
_BYE = -1  # in place of an opponent; -2 is "not paired"
_ROUND_ROBINS = (1, 2)  # of the library's tournament types
_GAMES = {
    0: (Result.PLAYING, Result.PLAYING),
    1: (Result.WIN, Result.LOSS),
    2: (Result.DRAW, Result.DRAW),
    3: (Result.LOSS, Result.WIN),
    4: (Result.FORFEIT_WIN, Result.FORFEIT_LOSS),
    5: (Result.FORFEIT_LOSS, Result.FORFEIT_WIN),
    6: (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS),
    10: (Result.LOSS, Result.LOSS),
}
_UNPAIRED = dict.fromkeys((0, 3, 5, 6, 10), Result.ZERO_BYE) | {
    1: Result.FULL_BYE,
    2: Result.HALF_BYE,
    4: Result.FULL_BYE,
}
_PAIRING_BYE = 9
# The library does not name these two. They were found by comparing real files.
_CLUB, _NATIONAL_RATING = 9, slice(34, 36)


def read_swiss_manager(source: Source) -> Tournament:
    """The event. Its tie-breaks are known by number only, without their options."""
    at = Place(source.name)
    try:
        from chess_results_api import decode_tournament
    except ImportError:
        told = (
            "this is a Swiss-Manager file, and reading one needs {old:?Python 3.12 or later, and "
            "|}a library that is not installed. {export}"
        )
        old, remedy = sys.version_info < (3, 12), to_install("chess-results-api", "swiss-manager")
        fault = Message("library-missing", told, at=at, remedy=remedy, old=old, export=_EXPORT)
        raise InputError(fault) from None
    data = source.data
    try:
        decoded = decode_tournament(data)
    except Exception as error:  # the format is undocumented, and the library young
        told = "we cannot read this Swiss-Manager file: it is damaged, or of a new kind. {export}"
        raise InputError(
            Message("swiss-manager-unreadable", told, at=at, export=_EXPORT)
        ) from error
    return event_from_decoded(decoded, source.name)


def event_from_decoded(decoded: Any, source: str) -> Tournament:
    """From the library's `Tournament`."""
    settings = decoded.configuration
    rounds = len(decoded.rounds)
    field = [*map(_participant, decoded.players)]
    cards = Scorecards(field, range(1, rounds + 1), STANDARD, source)
    if not any(round.games for round in decoded.rounds):
        told = "no round has been paired yet. Save it after round 1."
        raise NoGamesError(Message("not-paired-yet", told, at=Place(source)))
    round_robin = settings.tournament_type in _ROUND_ROBINS
    unknown = [
        (n, game)
        for n, round in enumerate(decoded.rounds, 1)
        for game in round.games
        if not _enter(cards, n, game, round_robin)
    ]
    if cards.problems:
        raise InputError(cards.problems)
    players = Tournament(
        participants=cards.participants(rounds),
        name=" ".join(f"{decoded.metadata.name} {decoded.metadata.section}".split()),
        system="round-robin" if round_robin else "swiss",
        start_date=settings.start_date,
        planned_rounds=settings.round_count or None,
        tiebreak_labels=tuple(f"Swiss-Manager no. {n}" for n in settings.tie_break_codes if n),
        notes=tuple(_notes(decoded, unknown)),
        source=source,
    )
    return _team_event(decoded, players) if decoded.teams else players


def _enter(cards: Scorecards, round: int, game: Any, round_robin: bool) -> bool:
    """Enter one game, and say whether its result code is known. Player 0 is an empty chair."""
    white, black, code = game.white_player, game.black_player, game.result_code
    if black < 0:
        bye = _bye(black, code, round_robin)
        if bye and bye is not Result.ZERO_BYE:
            cards.add(round, white, None, (bye, bye), coloured=False)
        return bye is not None
    results = _GAMES.get(code, _GAMES[0])
    if white and black:
        cards.add(round, white, black, results, game.board_number)
    elif results[0] is not Result.PLAYING:
        first, second = (Result(Result.FORFEIT_WIN + result % 3) for result in results)
        cards.add(round, white or None, black or None, (first, second), game.board_number)
    return code in _GAMES


def _bye(opponent: int, code: int, round_robin: bool) -> Result | None:
    if opponent == _BYE and round_robin:
        return Result.ZERO_BYE
    if opponent == _BYE and code in (_PAIRING_BYE, 1, 4):
        return Result.PAIRING_BYE
    return _UNPAIRED.get(code)


def _national_rating(player: Any) -> int:
    return int.from_bytes(player.numeric_data[_NATIONAL_RATING], "little")


def _participant(player: Any) -> Participant:
    name = ", ".join(filter(None, (player.last_name.strip(), player.first_name.strip())))
    born = player.birth_date
    return Participant(
        player.number,
        name or f"Player {player.number}",
        rating=player.rating or _national_rating(player) or None,
        title=player.title or None,
        federation=player.federation or None,
        fide_id=player.fide_id or None,
        sex="f" if player.sex_code == 1 else "m" if player.sex_code == 0 else None,
        born=born
        and (date(born.year, born.month, born.day) if born.month and born.day else born.year),
        club=player.text_fields[_CLUB] or None,
    )


def _notes(decoded: Any, unknown: list[Any]) -> Iterator[Note]:
    yield Note(
        "scoring-assumed",
        "The file's scoring and any extra points cannot be read, so a win and a pairing bye count "
        "1, and a draw ½. If the event differs, export a TRF (the FIDE rating report) from "
        "Swiss-Manager, and give that file.",
    )
    if national := sum(not who.rating and _national_rating(who) > 0 for who in decoded.players):
        told = "National ratings are used for {players:# player|# players} with no FIDE rating."
        remedy = Remedy("{} supplies others.", "ratings")
        yield Note("ratings-national", told, remedy=remedy, players=national)
    if unknown:
        round, game = unknown[0]
        change = f"{round}:{game.white_player}:{max(game.black_player, 0)}=RESULT"
        yield Note(
            "result-unknown",
            "The result of {games} is stored in a way that is not known, and is left open. "
            "{export}",
            warning=True,
            affects=Affects.NOTHING,
            remedy=Remedy("Or give it with {}.", Setting("set", change)),
            games=[_with_code(decoded, *each) for each in unknown],
            export=_EXPORT,
        )


def _with_code(decoded: Any, round: int, game: Any) -> Phrase:
    numbers = (n for n in (game.white_player, game.black_player) if n > 0)
    names = [decoded.players[n - 1].last_name for n in numbers] or ["?"]
    return Phrase("{game} (code {code})", game=described(round, *names), code=game.result_code)


def _team_event(decoded: Any, players: Tournament) -> Tournament:
    boards = decoded.configuration.boards_per_match
    rosters: dict[int, list[int]] = {team.number: [] for team in decoded.teams}
    for player in sorted(decoded.players, key=lambda player: player.board_number):
        rosters.get(player.team_number, []).append(player.number)
    byes = {
        (match.first_team, n): _team_bye(match, boards, players.system == "round-robin")
        for n, round in enumerate(decoded.rounds, 1)
        for match in round.matches
        if match.second_team < 0
    }
    if any(bye.points for bye in byes.values()):
        told = (
            "A team's bye has the game points in the file, and the match points that those earn. "
            "If it paid otherwise, export a TRF (the FIDE rating report) from Swiss-Manager, and "
            "give that file."
        )
        note = Note("team-byes-guessed", told, warning=True, affects=Affects.TEAM_POINTS)
        players = replace(players, notes=(*players.notes, note))
    teams = [(team.number, team.name, rosters[team.number]) for team in decoded.teams]
    return teams_from_players(players, teams, boards=boards or None, declared=byes, bye=None)


def _team_bye(match: Any, boards: int, round_robin: bool) -> Entry:
    games = exact(0 if round_robin else match.stored_board_points[0])
    like = Result.FULL_BYE if 2 * games > boards else Result.HALF_BYE if games else Result.ZERO_BYE
    result = Result.PAIRING_BYE if match.second_team == _BYE and not round_robin else like
    return Entry(result, STANDARD_MATCH.points(like), game_points=games)
