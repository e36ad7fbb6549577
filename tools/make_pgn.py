"""Writes a made-up event as PGN, for the tests and the benchmark.

    python -m tools.make_pgn --players 1000 --rounds 11 --moves 400 > event.pgn

The moves are padding: they look like a broadcast's, with clock comments, but are no legal game.
"""

import argparse
import io
import sys
from collections.abc import Iterator
from datetime import date

import tiebreak
from tiebreak import Colour, Participant, Result, Tournament
from tiebreak.model.notation import write_result
from tools.make_trf import make_trf

_RESULTS = {Result.WIN: "1-0", Result.DRAW: "1/2-1/2", Result.LOSS: "0-1", Result.PLAYING: "*"}


def pgn(event: Tournament, moves: int = 40) -> str:
    """Every game and forfeit, by round. Byes are left out, as they are from real PGN."""
    movetext = "".join(
        f"{n}. Nf3 {{[%clk 1:29:07]}} {n}... Nf6 {{[%clk 1:28:41]}} (2... d5 $1)\n"
        for n in range(1, moves + 1)
    )
    players = event.teams.players if event.teams and event.teams.players else event
    return "".join(_games(players, movetext, teams=bool(event.teams)))


def _games(event: Tournament, movetext: str, teams: bool) -> Iterator[str]:
    for round in range(1, event.rounds + 1):
        for white in event.participants:
            own = white.entry(round)
            if own.opponent is None:
                continue
            black = event.participant(own.opponent)
            other = black.entry(round)
            if own.colour is Colour.BLACK or (own.colour is None and black.number < white.number):
                continue
            result = _RESULTS.get(own.result) if own.points + other.points == 1 else None
            result = result or write_result(own.result, other.result)
            tags = {
                "Event": event.name,
                "Date": f"{event.start_date:%Y.%m.%d}" if event.start_date else "????.??.??",
                "Round": round if event.has_rounds else "?",
                "White": white.name,
                "Black": black.name,
                "Result": result,
                "Board": own.board,
                **_about(white, "White", teams),
                **_about(black, "Black", teams),
            }
            lines = (f'[{tag} "{_escaped(value)}"]\n' for tag, value in tags.items() if value)
            yield f"{''.join(lines)}\n{'' if own.result.is_forfeit else movetext}{result}\n\n"


def _about(player: Participant, side: str, teams: bool) -> dict[str, object]:
    return {
        f"{side}Elo": player.rating,
        f"{side}Title": player.title,
        f"{side}FideId": player.fide_id,
        f"{side}Team": player.club if teams else None,
    }


def _escaped(value: object) -> str:
    return str(value).replace("\\", "\\\\").replace('"', '\\"')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--moves", type=int, default=40, help="of each game")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    trf = make_trf(options.players, options.rounds, options.seed, "swiss", 0.0, date(2026, 6, 1))
    event = tiebreak.read(io.BytesIO(trf.encode()))
    sys.stdout.buffer.write(pgn(event, options.moves).encode())


if __name__ == "__main__":
    main()
