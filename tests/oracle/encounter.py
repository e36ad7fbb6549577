"""Articles 6, 12 and 13.3. Each takes a group that is level and gives its parts, best first."""

from tests.oracle.opponents import mean
from tiebreak import Result


def by_key(group, key):
    """Higher first, and the undefined last."""
    keys = {p: key(p) for p in group}
    order = sorted({k for k in keys.values() if k is not None}, reverse=True)
    parts = [[p for p in group if keys[p] == k] for k in (*order, None)]
    return [part for part in parts if part]


def meetings(field, p, q, forfeits):
    counted = forfeits or field.round_robin  # 6.1.1
    return [r for r in field.rounds[p] if r.opponent == q and (r.played or (counted and r.decided))]


def direct(field, group, score, forfeits=False):
    if len(group) == 1:
        return [group]
    table = {
        p: [mean(r.points[score] for r in meetings(field, p, q, forfeits)) for q in group if q != p]
        for p in group
    }
    sums = {p: sum(each or 0 for each in row) for p, row in table.items()}
    missing = {p: row.count(None) for p, row in table.items()}
    if any(missing.values()):  # 6.3
        parts, left = [], sorted(group, key=sums.get, reverse=True)
        while len(left) > 1 and all(
            sums[left[0]] > sums[q] + missing[q] * field.win(score) for q in left[1:]
        ):
            parts.append([left.pop(0)])
        parts.append(left)
    else:  # 6.2
        parts = by_key(group, sums.get)
    if len(parts) == 1:
        return [group]
    return [piece for part in parts for piece in direct(field, part, score, forfeits)]


def extended(field, group, forfeits=False):
    for score in (field.primary, field.secondary):
        parts = direct(field, group, score, forfeits)
        if len(parts) > 1:
            return [piece for part in parts for piece in extended(field, part, forfeits)]
    return [group]


def board_totals(field, rounds):
    """Art. 12: a pairing bye is a win on every board, whatever it paid."""
    teams = field.event.teams
    totals = [0] * teams.boards
    for r in rounds:
        if not r.pending:
            result = Result.WIN if r.result is Result.PAIRING_BYE else r.result
            boards = r.boards or [teams.game_scoring.points(result)] * teams.boards
            totals = [total + points for total, points in zip(totals, boards, strict=True)]
    return totals


def board_count(totals):
    return sum(board * points for board, points in enumerate(totals, 1))


BOARD_KEYS = {
    "BC": lambda totals: -board_count(totals),
    "TBR": tuple,
    "BBE": lambda totals: tuple(sum(totals[:kept]) for kept in range(len(totals) - 1, 0, -1)),
}
VARIANTS = {"EDEBT": ("BC", "TBR"), "EDEBB": ("BC", "BBE"), "EDET": ("TBR",), "EDEB": ("BBE",)}


def by_boards(field, group, step):
    if step == "BC" and len({field.score(p, "GP") for p in group}) > 1:
        return [group]
    return by_key(group, lambda p: BOARD_KEYS[step](board_totals(field, field.rounds[p])))


def extended_with_boards(field, group, variant, forfeits=False):
    def key(p, pair):
        totals = board_totals(field, meetings(field, p, sum(pair) - p, forfeits))
        return tuple(BOARD_KEYS[step](totals) for step in VARIANTS[variant])

    parts = []
    for part in extended(field, group, forfeits):
        parts += by_key(part, lambda p, pair=part: key(p, pair)) if len(part) == 2 else [part]
    return parts
