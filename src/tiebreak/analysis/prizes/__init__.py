"""Who gets which prize, to the cent, and never on a guess."""

from tiebreak.analysis.prizes.awards import Award, PrizeList, Trophy, Unawarded, prizes
from tiebreak.analysis.prizes.contest import METHODS

__all__ = ["METHODS", "Award", "PrizeList", "Trophy", "Unawarded", "prizes"]
