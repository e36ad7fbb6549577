"""Write a seeded, made-up team event as TRF26 to standard output.

The teams are paired as `make_trf` pairs players, with the same byes, forfeits and withdrawals.
Each match that was played is then given results by board that bear out its result.
"""

import argparse
import random
import sys
from datetime import date
from typing import NamedTuple

from tools.make_trf import HALF_POINTS, NoPairingError, Player, round_robin, swiss

SYSTEMS = {
    "swiss": "FIDE_TEAM_TYPEA",
    "rr": "FIDE_TEAM_ROUNDROBIN",
    "drr": "FIDE_TEAM_DOUBLEROUNDROBIN",
}
OTHER_SIDE = str.maketrans("10+-wb", "01-+bw")


class Format(NamedTuple):
    """The rules of the competition. A drawn match pays 1."""

    boards: int = 4
    match_win: int = 2
    primary: str = "MP"
    bye_is_a_draw: bool = False  # else the pairing bye is a win on every board


def board_results(rng: random.Random, result: str, boards: int, unplayed: float) -> str:
    """One letter a board, for a match that ended in `result`."""
    while True:
        games = "".join(rng.choices("1=0+-", (3, 3, 3, unplayed, unplayed), k=boards))
        lead = sum(HALF_POINTS[game] for game in games) - boards
        if "0=1"[1 + (lead > 0) - (lead < 0)] == result and games.strip("+-"):
            return games


class _Writer:
    def __init__(self, rng: random.Random, format: Format, unplayed: float) -> None:
        self.rng, self.format, self.unplayed = rng, format, unplayed
        self.matches: dict[tuple[int, int], str] = {}
        self.players: list[str] = []
        self.teams: list[str] = []
        self.unplayed_matches: list[str] = []
        self.pairing_byes: dict[int, int] = {}

    def member(self, team: int, board: int) -> int:
        return (team - 1) * self.format.boards + board + 1

    def pays(self, result: str) -> tuple[int, float]:
        """The match and game points of a whole match."""
        halves = 1 if result == "U" and self.format.bye_is_a_draw else HALF_POINTS[result]
        return (0, 1, self.format.match_win)[halves], halves * self.format.boards / 2

    def games(self, team: int, rnd: int, opponent: int, result: str) -> str:
        if result in "+-":
            return result * self.format.boards
        if (opponent, rnd) in self.matches:
            return self.matches[opponent, rnd].translate(OTHER_SIDE)
        self.matches[team, rnd] = board_results(self.rng, result, self.format.boards, self.unplayed)
        return self.matches[team, rnd]

    def add(self, team: Player, cells_of: dict[int, list[str]]) -> None:
        boards = range(self.format.boards)
        lines, scored = [""] * len(boards), [0.0] * len(boards)
        match_points = game_points = 0.0
        for rnd, cell in enumerate(team.cells, 1):
            number, colour, result = cell.split()
            opponent = int(number)
            match_points += self.pays(result)[0]
            if opponent:
                for board, game in enumerate(self.games(team.number, rnd, opponent, result)):
                    side = colour.translate(OTHER_SIDE) if board % 2 else colour
                    lines[board] += f"{self.member(opponent, board):>6} {side} {game}"
                    scored[board] += HALF_POINTS[game] / 2
                    game_points += HALF_POINTS[game] / 2
            else:
                game_points += self.pays(result)[1]
                lines = [line + "  0000 - Z" for line in lines]
            if result == "U":
                self.pairing_byes[rnd] = team.number
            elif not opponent:
                self.unplayed_matches.append(f"240 {result} {rnd:>3} {team.number:>4}")
            elif colour == "w" and result in "+-":
                results = result + cells_of[opponent][rnd - 1][-1]
                self.unplayed_matches.append(f"330 {results} {rnd:>3} {team.number:>3} {number:>3}")
        members = [self.member(team.number, board) for board in boards]
        self.players += [
            f"001{member:>5}      {f'Player {member}':<33} {team.rating - 10 * board:>4}{'':28}"
            f"{scored[board]:>4.1f}     {lines[board]}"
            for board, member in enumerate(members)
        ]
        self.teams.append(
            f"310 {team.number:>3} {f'Team {team.number}':<46}{match_points:>6.1f} "
            f"{game_points:>6.1f}     {''.join(f'{member:>5}' for member in members)}"
        )


def make_team_trf(
    count: int, rounds: int, seed: int, system: str, unplayed: float, start: date, format: Format
) -> str:
    """Return the text of one event."""
    rng = random.Random(seed)
    teams = (swiss if system == "swiss" else round_robin)(rng, count, rounds, unplayed)
    writer = _Writer(rng, format, unplayed)
    cells_of = {team.number: team.cells for team in teams}
    for team in teams:
        writer.add(team, cells_of)
    scores = "_MP_GP" if format.primary == "MP" else "_GP_MP"
    byes = "".join(f" {writer.pairing_byes.get(rnd, 0):03}" for rnd in range(1, rounds + 1))
    lines = [
        f"012 Generated team event {count}x{rounds}, seed {seed}",
        f"042 {start:%Y/%m/%d}",
        f"062 {count * format.boards}",
        f"082 {count}",
        f"142 {rounds}",
        f"192 {SYSTEMS[system]}{scores * (system == 'swiss')}",
        f"352 {('WB' * format.boards)[: format.boards]}",
        f"362 TW{format.match_win:>4.1f}   TD 1.0   TL 0.0",
        *writer.players,
        *writer.teams,
        "320 {:>4.1f} {:>4.1f}".format(*writer.pays("U")) + byes,
        *sorted(writer.unplayed_matches),
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(prog="python -m tools.make_team_trf", description=__doc__)
    add = parser.add_argument
    add("--teams", type=int, required=True)
    add("--rounds", type=int, required=True)
    add("--boards", type=int, default=4)
    add("--seed", type=int, default=1)
    add("--system", choices=SYSTEMS, default="swiss")
    add("--unplayed", type=float, default=0.05, help="rough share of unplayed rounds (0.05)")
    add("--start-date", type=date.fromisoformat, default="2026-06-01", help="default 2026-06-01")
    args = parser.parse_args()
    schedule = (args.teams - 1 + args.teams % 2) * (2 if args.system == "drr" else 1)
    if not (2 <= args.teams <= 999 and 1 <= args.boards <= 10):
        parser.error("give from 2 to 999 teams, and from 1 to 10 boards")
    if not 1 <= args.rounds <= min(schedule, 99):
        parser.error(f"--rounds must be from 1 to {min(schedule, 99)} for this field and system")
    if not 0 <= args.unplayed <= 1:
        parser.error("--unplayed must be from 0 to 1")
    facts = (args.seed, args.system, args.unplayed, args.start_date, Format(args.boards))
    try:
        text = make_team_trf(args.teams, args.rounds, *facts)
    except NoPairingError:
        parser.error("found no pairing without repeats: use fewer rounds or more teams")
    sys.stdout.buffer.write(text.encode("ascii"))


if __name__ == "__main__":
    main()
