"""The generated Swiss events that every benchmark uses."""

from datetime import date
from pathlib import Path

from tools.make_trf import make_trf

USUAL_LIST = "BH/C1 BH SB DE"


def swiss(folder: Path, players: int, rounds: int) -> Path:
    """What `make_trf.py --players P --rounds R` writes."""
    path = folder / f"swiss-{players}x{rounds}.trf"
    if not path.exists():
        path.write_text(make_trf(players, rounds, 1, "swiss", 0.05, date(2026, 6, 1)))
    return path
