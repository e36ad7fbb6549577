"""What it means to be ahead on each tie-break, and how that can be unfair, in everyday speech."""

from typing import NamedTuple

from tiebreak.engine.column import Column
from tiebreak.engine.criterion import Tiebreak
from tiebreak.engine.sheet import Sheet
from tiebreak.model.messages import Phrase

_DRAW_OF_OPPONENTS = (
    "Nobody chooses their opponents. One who leaves early, or loses a game on another board, "
    "can cost you a place."
)
_WEIGHTED = (
    "A loss costs nothing extra, whoever it was to, so beating the best and losing to the weakest "
    "counts for more than the other way round."
)
_RATINGS = "Ratings can be out of date, above all children's, and nobody chooses their opponents."
_MEETING = "One bad day decides, and where three beat each other in a ring it decides nothing."
_DRAWS = "On the same score, more wins also means more losses. Steady, unbeaten play comes second."
_COLOURS = "The pairings hand out the colours, so it is partly luck."
_ABSENCE = "It counts against somebody who was ill, and says nothing of how well they played."
_MARGIN = "A big win against a weak or short-handed team outweighs close wins against strong ones."
_BOARDS = "The same point is worth more on one board than on another."
_BEFOREHAND = "It was settled before the first move, so no game can change it."


class Meaning(NamedTuple):
    """`because` is a template that may name who is `ahead`, and the `points` that are counted."""

    because: str
    unfair: str


_OPPONENTS_SCORED = Meaning("{ahead}'s opponents scored more {points}", _DRAW_OF_OPPONENTS)
_WITHOUT_EXTREMES = Meaning(
    "{ahead}'s opponents scored more {points}, leaving out the extremes", _DRAW_OF_OPPONENTS
)
_THEIR_OPPONENTS = Meaning(
    "{ahead}'s opponents had harder opponents themselves", _DRAW_OF_OPPONENTS
)
_TOOK_POINTS = Meaning("{ahead} took points from opponents who scored more", _WEIGHTED)
_TEAM_TOOK_POINTS = Meaning("{ahead} did better against the teams that scored most", _WEIGHTED)
_PLAYED_LIKE = Meaning("{ahead} played like a stronger player, measured in rating points", _RATINGS)
_OPPONENTS_PLAYED = Meaning("{ahead}'s opponents played better in this event", _DRAW_OF_OPPONENTS)
_BY_COLOUR = Meaning("{ahead} scored more when each result is valued by its colour", _COLOURS)
_HIGH_BOARDS = Meaning("{ahead} scored more of its points on the top boards", _BOARDS)
_MET = Meaning("{ahead} did better when they met", _MEETING)

_MEANINGS = {
    "WIN": Meaning("{ahead} has more wins, counting those given without play", _DRAWS),
    "WON": Meaning("{ahead} won more {teams:?matches|games} by playing", _DRAWS),
    "BPG": Meaning("{ahead} had the black pieces more often, which is harder", _COLOURS),
    "BWG": Meaning("{ahead} won more often with the black pieces, which is harder", _COLOURS),
    "PS": Meaning(
        "{ahead} scored earlier, and so has more when the scores after each round are added up",
        "An early loss costs far more than a late one, whoever the opponents really were.",
    ),
    "REP": Meaning("{ahead} was there to play in more rounds", _ABSENCE),
    "GAMES": Meaning("{ahead} played more games", _ABSENCE),
    "STD": Meaning(
        "{ahead} has more when a win counts 1 and a draw a half",
        "It rewards the draws that the event's own scoring was chosen to discourage.",
    ),
    "PCT": Meaning(
        "{ahead} scored a higher percentage in the games played",
        "A few easy games can beat many hard ones.",
    ),
    "KASHDAN": Meaning("{ahead} has more when a win counts 4, a draw 2 and a loss 1", _DRAWS),
    "TPN": Meaning("{ahead} was earlier in the starting list", _BEFOREHAND),
    "RTNG": Meaning("{ahead} came with the higher rating", _BEFOREHAND),
    "BH": _OPPONENTS_SCORED,
    "FB": Meaning(
        "{ahead}'s opponents scored more {points}, taking the last round as all draws",
        _DRAW_OF_OPPONENTS,
    ),
    "OPPCUM": Meaning("{ahead}'s opponents scored more, and earlier", _DRAW_OF_OPPONENTS),
    "KS": Meaning(
        "{ahead} took more {points} from the opponents who scored well",
        "An opponent just above the line counts in full, and one just below it not at all.",
    ),
    "ARO": Meaning("{ahead}'s opponents were stronger, going by their ratings", _RATINGS),
    "SRO": Meaning("the ratings of {ahead}'s opponents add up to more", _RATINGS),
    "SSSC": Meaning("{ahead} has more when its score and its opponents' are combined", _MARGIN),
    "MPvGP": Meaning("{ahead} has more {points}", _MARGIN),
    "GPTS": Meaning("{ahead} has more game points", _MARGIN),
    "MPTS": Meaning("{ahead} has more match points", "A narrow win counts as much as a wide one."),
    "PTS": Meaning("{ahead} has more {points}", "In a Swiss, some meet harder opponents."),
    "TBR": _HIGH_BOARDS,
    "BBE": _HIGH_BOARDS,
    "BC": _HIGH_BOARDS,
    "BERLIN": _HIGH_BOARDS,
    "SB": _TOOK_POINTS,
    **dict.fromkeys(("MM", "MEDIAN", "BRAZIL"), _WITHOUT_EXTREMES),
    **dict.fromkeys(("AOB", "SBH"), _THEIR_OPPONENTS),
    **dict.fromkeys(("EMMSB", "EMGSB", "EGMSB", "EGGSB", "USAT"), _TEAM_TOOK_POINTS),
    **dict.fromkeys(("TPR", "PTP", "RP"), _PLAYED_LIKE),
    **dict.fromkeys(("APRO", "APPO", "ARPO", "RBH", "OPPPERF", "SSPERF"), _OPPONENTS_PLAYED),
    **dict.fromkeys(("ARZ", "PBC"), _BY_COLOUR),
    **dict.fromkeys(("DE", "EDE", "EDEBT", "EDEBB", "EDET", "EDEB"), _MET),
}


def meaning_of(tiebreak: Tiebreak) -> Meaning | None:
    """None for a plug-in, and for one that is reversed, which means the opposite."""
    return None if tiebreak.modifiers.reverse else _MEANINGS.get(tiebreak.criterion.code)


def points_name(sheet: Sheet, column: Column) -> Phrase:
    """The score that a column is, or is built on."""
    score = column.score(sheet) or column.tiebreak.modifiers.score or sheet.primary
    sentence = "{teams:?{match_points:?match|game} |}points"
    return Phrase(sentence, teams=bool(sheet.event.teams), match_points=score == "MP")


def everyday_name(sheet: Sheet, column: Column) -> str:
    """A team's score is called by which one it is."""
    if sheet.event.teams and column.score(sheet):
        return points_name(sheet, column).words().capitalize()
    return column.tiebreak.name
