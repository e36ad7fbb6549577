"""Article 4: each criterion in turn, within the groups that are still level."""

import re
from fractions import Fraction
from math import floor

from tests.oracle import encounter, national, opponents, ratings, results
from tests.oracle.field import Field

PLACES = ("DE", "EDE", "TBR", "BBE", *encounter.VARIANTS)
LOWER_FIRST = ("TPN", "BC")
FIDE_RATINGS = ("ARO", "TPR", "PTP", "APRO", "APPO", "RTNG", "SRO")


class Code:
    """A code in its canonical spelling, such as `BH:GP/C1/P@fide-2024`."""

    def __init__(self, text):
        text, _, self.rules = text.partition("@")
        head, *options = text.split("/")
        self.name, _, self.score = head.partition(":")
        found = {each[0]: int(re.sub(r"[A-Z%]", "", each) or 1) for each in options}
        self.high = found.get("M", 0)
        self.low = found.get("C", self.high)
        self.forfeits, self.fore, self.reverse = ("P" in found, "F" in found, "R" in found)
        self.divisor, self.unrated = found.get("K"), found.get("U")
        self.limit = {("percent" if "%" in text else "limit"): found["L"]} if "L" in found else {}


def own_divisor(field):
    return floor(field.win(field.primary) * field.most_games() / field.win(field.secondary))


def schedule_strength(field, p, code):
    """Art. 13.4."""
    divisor = code.divisor or own_divisor(field)
    basis = field.fore() if code.fore else field
    strength = opponents.buchholz(basis, p, field.primary, forfeits=code.forfeits)
    return field.score(p, field.secondary) + Fraction(strength, divisor)


def national_value(field, p, code):
    """A rulebook's own meaning of a code, or NotImplemented."""
    score, us = code.score or field.primary, field.under("us-chess")
    match field.rules, code.name:
        case "papi", "MEDIAN":
            return opponents.buchholz(field, p, score, *[national.papi_cuts(field)] * 2)
        case "papi", "KASHDAN":
            return national.papi_kashdan(field, p)
        case "papi", "TPR":
            return national.papi_performance(field, p)
        case "lichess", "TPR":
            return national.linear_performance(field, p, 500, forfeits=True)
        case "us-chess", "PS":
            return national.cumulative(field, p, score)
        case "us-chess", "ARO":
            return opponents.mean(ratings.opposition(field, p))
        case _, "BRAZIL":
            return opponents.buchholz(field.under("papi"), p, score, national.papi_cuts(field))
        case _, "SBH":
            return national.buchholz_sum(field, p)
        case _, "MM" | "MEDIAN":
            return national.median(us, p, modified=code.name == "MM")
        case _, "KASHDAN":
            return national.kashdan(us, p)
        case _, "OPPCUM":
            return national.opposition_cumulative(us, p)
        case _, "OPPPERF":
            return national.opposition_performance(us, p)
        case _, "USAT":
            return national.amateur_team(us, p)
    return NotImplemented


NATIONAL = "MEDIAN KASHDAN TPR PS ARO BRAZIL SBH MM OPPCUM OPPPERF USAT".split()


def value(field, p, code):
    if code.name in NATIONAL and (own := national_value(field, p, code)) is not NotImplemented:
        return own
    if code.name in FIDE_RATINGS and not all(map(field.rating, field.who)):
        return None
    score, cuts = code.score or field.primary, (code.low, code.high)
    games = results.games(field, p, code.forfeits)
    match code.name:
        case "PTS":
            return field.score(p)
        case "MPTS" | "GPTS":
            return field.score(p, code.name[:2])
        case "MPvGP":
            return field.score(p, field.secondary)
        case "WIN":
            return results.wins(field, p)
        case "GAMES":
            return len(games)
        case "PCT":
            return results.percentage(field, games, score)
        case "WON":
            return results.won(games)
        case "BPG":
            return len(results.with_black(games))
        case "BWG":
            return results.won(results.with_black(games))
        case "PS":
            return results.progressive(field, p, score, code.low)
        case "REP":
            return results.elected(field, p)
        case "STD":
            return results.standard(field, p, score)
        case "TPN":
            return p
        case "BH":
            return opponents.buchholz(field, p, score, *cuts, code.forfeits)
        case "FB":
            return opponents.buchholz(field.fore(), p, score, *cuts, code.forfeits)
        case "AOB":
            return opponents.average_buchholz(field, field.fore() if code.fore else field, p, score)
        case "SB":
            return opponents.sonneborn_berger(field, p, score, score, *cuts, code.forfeits)
        case "EMMSB" | "EMGSB" | "EGMSB" | "EGGSB":
            theirs, own = (f"{letter}P" for letter in code.name[1:3])
            return opponents.sonneborn_berger(field, p, theirs, own, *cuts, code.forfeits)
        case "KS":
            return opponents.koya(field, p, score, **code.limit)
        case "SSSC":
            return schedule_strength(field, p, code)
        case "BC":
            return encounter.board_count(encounter.board_totals(field, field.rounds[p]))
        case "BERLIN":
            return encounter.board_count(encounter.board_totals(field, field.rounds[p])[::-1])
        case "ARO":
            return ratings.aro(field, p, *cuts)
        case "TPR":
            return ratings.tpr(field, p, *cuts)
        case "SRO":
            theirs = sorted(field.rating(r.opponent) for r in games)
            return sum(theirs[code.low :])
        case "ARZ" | "PBC":
            return national.by_colour(games, Fraction(1, 10) if code.name == "ARZ" else 0)
        case "SSPERF":
            return national.swisssys_performance(field, p)
        case "PTP":
            return ratings.ptp(field, p)
        case "APRO":
            return ratings.of_opponents(field, p, ratings.tpr)
        case "APPO":
            return ratings.of_opponents(field, p, ratings.ptp)
        case "RTNG":
            return field.rating(p)
    raise AssertionError(f"the oracle does not know {code.name}")


def split(field, group, code, values):
    match code.name:
        case "DE" if field.rules == "us-chess":
            return national.between_the_tied(field, group)
        case "DE":
            return encounter.direct(field, group, code.score or field.primary, code.forfeits)
        case "EDE":
            return encounter.extended(field, group, code.forfeits)
        case "BC" | "TBR" | "BBE":
            return encounter.by_boards(field, group, code.name)
        case name if name in encounter.VARIANTS:
            return encounter.extended_with_boards(field, group, name, code.forfeits)
    sign = -1 if (code.name in LOWER_FIRST) != code.reverse else 1
    return encounter.by_key(group, lambda p: None if values[p] is None else sign * values[p])


def places(parts):
    found = {}
    for part in parts:
        found |= dict.fromkeys(part, len(found) + 1)
    return found


def standings(event, codes, rules, round=None, unrated=None):
    """The ranks by number, and for each code its values by number. Points come first."""
    groups = [[each.number for each in event.participants]]
    columns = []
    for code in map(Code, ("PTS", *codes)):
        field = Field(event, code.rules or rules, round, code.unrated or unrated)
        values = {} if code.name in PLACES else {p: value(field, p, code) for p in field.who}
        after = []
        for group in groups:
            parts = split(field, group, code, values)
            if code.name in PLACES:
                values |= places(parts) if len(parts) > 1 else dict.fromkeys(group, 0)
            after += parts
        groups = after
        columns.append(values)
    return places(groups), columns[1:]
