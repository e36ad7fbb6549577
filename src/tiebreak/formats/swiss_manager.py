"""Swiss-Manager's own files (TUNX, TURX, TUMX, TUTX), decoded by chess-results-api."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from tiebreak.formats.building.team_event import teams_from_players
from tiebreak.formats.source import Source
from tiebreak.model.errors import InputError, NoGamesError, place
from tiebreak.model.limits import check_size
from tiebreak.model.notes import Note
from tiebreak.model.results import (
    ABSENT,
    STANDARD,
    STANDARD_MATCH,
    Colour,
    Entry,
    Result,
    exact,
)
from tiebreak.model.tournament import Participant, Tournament
from tiebreak.model.words import counted, listed

_EXPORT = "export a TRF (the FIDE rating report) from Swiss-Manager, and give that file."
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
    try:
        from chess_results_api import decode_tournament
    except ImportError:
        old = sys.version_info < (3, 12)
        needs = "Python 3.12 or later, and there the library" if old else "the library"
        raise InputError(
            f"{place(source.name)}this is a Swiss-Manager file, and reading one needs {needs} "
            f"chess-results-api (`python -m pip install chess-results-api`). Or {_EXPORT}"
        ) from None
    data = source.data
    try:
        decoded = decode_tournament(data)
    except Exception as error:  # the format is undocumented, and the library young
        raise InputError(
            f"{place(source.name)}the library chess-results-api cannot read this Swiss-Manager "
            f"file ({str(error)[:100]}). Instead, {_EXPORT}"
        ) from None
    return event_from_decoded(decoded, source.name)


def event_from_decoded(decoded: Any, source: str) -> Tournament:
    """From the library's `Tournament`."""
    settings = decoded.configuration
    check_size(len(decoded.players), len(decoded.rounds), source)
    if not any(round.games for round in decoded.rounds):
        raise NoGamesError(f"{place(source)}no round has been paired yet. Save it after round 1.")
    round_robin = settings.tournament_type in _ROUND_ROBINS
    entries, unknown = _entries(decoded, round_robin)
    players = Tournament(
        participants=tuple(_participant(each, entries[each.number]) for each in decoded.players),
        name=" ".join(f"{decoded.metadata.name} {decoded.metadata.section}".split()),
        system="round-robin" if round_robin else "swiss",
        start_date=settings.start_date,
        planned_rounds=settings.round_count or None,
        tiebreak_labels=tuple(f"Swiss-Manager no. {n}" for n in settings.tie_break_codes if n),
        notes=tuple(_notes(decoded, unknown)),
        source=source,
    )
    return _team_event(decoded, players) if decoded.teams else players


def _entries(decoded: Any, round_robin: bool) -> tuple[dict[int, list[Entry]], list[Any]]:
    """Each player's rounds, and the round and game of each result code that is not known."""
    entries = {each.number: [ABSENT] * len(decoded.rounds) for each in decoded.players}
    unknown = []
    for slot, round in enumerate(decoded.rounds):
        for game in round.games:
            white, black, code = game.white_player, game.black_player, game.result_code
            if black < 0:
                bye = _bye(black, code, round_robin)
                unknown += [(slot + 1, game)] if bye is None else []
                entries[white][slot] = ABSENT if bye is None else Entry(bye, STANDARD.points(bye))
                continue
            unknown += [] if code in _GAMES else [(slot + 1, game)]
            sides = zip(
                (white, black), (black, white), Colour, _GAMES.get(code, _GAMES[0]), strict=True
            )
            for own, other, colour, result in sides:
                if own and not other and result is not Result.PLAYING:  # the chair was empty
                    result = Result(Result.FORFEIT_WIN + result % 3)
                if own and (other or result.is_forfeit):
                    points = STANDARD.points(result)
                    entries[own][slot] = Entry(
                        result, points, other or None, colour, game.board_number
                    )
    return entries, unknown


def _bye(opponent: int, code: int, round_robin: bool) -> Result | None:
    if opponent == _BYE and round_robin:
        return Result.ZERO_BYE
    if opponent == _BYE and code in (_PAIRING_BYE, 1, 4):
        return Result.PAIRING_BYE
    return _UNPAIRED.get(code)


def _national_rating(player: Any) -> int:
    return int.from_bytes(player.numeric_data[_NATIONAL_RATING], "little")


def _participant(player: Any, entries: list[Entry]) -> Participant:
    name = ", ".join(filter(None, (player.last_name.strip(), player.first_name.strip())))
    born = player.birth_date
    return Participant(
        player.number,
        name or f"Player {player.number}",
        tuple(entries),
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
        f"1, and a draw ½. If the event differs, {_EXPORT}",
    )
    if national := sum(
        not each.rating and bool(_national_rating(each)) for each in decoded.players
    ):
        told = f"National ratings are used for {counted(national, 'player')} with no FIDE rating."
        yield Note("ratings-national", f"{told} --ratings supplies others.")
    if unknown:
        pairings = [f"{n}:{game.white_player}:{max(game.black_player, 0)}" for n, game in unknown]
        games = listed(
            f"{_pair(decoded, game)} in round {n} (code {game.result_code})" for n, game in unknown
        )
        told = (
            f"The result of {games} is stored in a way that is not known, and is left open. "
            f"Give it with --set {pairings[0]}=RESULT, or {_EXPORT}"
        )
        yield Note("result-unknown", told, warning=True)


def _pair(decoded: Any, game: Any) -> str:
    numbers = (n for n in (game.white_player, game.black_player) if n > 0)
    return " against ".join(decoded.players[n - 1].last_name for n in numbers)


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
        told = "A team's bye has the game points in the file, and the match points that those earn."
        note = Note("team-byes-guessed", f"{told} If it paid otherwise, {_EXPORT}", warning=True)
        players = replace(players, notes=(*players.notes, note))
    return teams_from_players(
        players,
        [(team.number, team.name, rosters[team.number]) for team in decoded.teams],
        boards=boards or None,
        declared=byes,
        bye=None,
    )


def _team_bye(match: Any, boards: int, round_robin: bool) -> Entry:
    games = exact(0 if round_robin else match.stored_board_points[0])
    like = Result.FULL_BYE if 2 * games > boards else Result.HALF_BYE if games else Result.ZERO_BYE
    result = Result.PAIRING_BYE if match.second_team == _BYE and not round_robin else like
    return Entry(result, STANDARD_MATCH.points(like), game_points=games)
