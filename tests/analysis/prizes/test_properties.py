"""What must hold of any distribution, on seeded fields and funds."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from itertools import groupby, permutations, product
from random import Random

import pytest

import tiebreak
from tests.analysis.prizes.fields import STATED, field, named
from tiebreak import MissingFactError, Tournament
from tiebreak.analysis.prizes import METHODS

CASES = 150
CENT = Decimal("0.01")


def made_up(random, letters, trophies=False):
    """A fund, and for each list of it who is eligible. Few distinct amounts make for many ties."""

    def amounts(most):
        usual = ("10", "33.33", "50", "50", "100", "100", "100.01", "250", "1000")
        return sorted(map(Decimal, random.choices(usual, k=random.randint(1, most))), reverse=True)

    fund = {
        "places": amounts(4),
        "category": [],
        "declined": random.sample(letters, 1)[: random.randrange(2)],
    }
    fund["hort_shares"] = random.choice(["all", "all", "prize-places"])
    fund["trophies"] = random.randint(0, 2) * trophies
    eligible = {"place": set(letters)}
    for name in ("Junior", "Senior", "Local")[: random.randint(0, 3)]:
        eligible[name] = set(random.sample(letters, random.randint(1, len(letters) - 1)))
        cups = random.randint(0, 1) * trophies
        fund["category"].append(named(name, amounts(3), sorted(eligible[name]), trophies=cups))
    return fund, eligible


def cases(most=10):
    for seed in range(CASES):
        random = Random(seed)
        event = field(*(random.randint(1, 3) for _ in range(random.randint(2, most))))
        yield random, event, *made_up(random, [who.name for who in event.participants])


def offered(fund):
    lists = {"place": fund["places"]} | {each["name"]: each["prizes"] for each in fund["category"]}
    return {name: amounts for name, amounts in lists.items() if amounts}


def amounts(result):
    return {award.name: award.amount for award in result.awards}


@pytest.mark.parametrize("method", METHODS)
def test_money_is_conserved_and_nobody_has_two_prizes_or_one_that_is_not_for_them(method):
    for _, event, fund, eligible in cases():
        result = tiebreak.prizes(event, fund, method=method)
        lists = offered(fund)
        left = sum(each.amount for each in result.unawarded)
        assert sum(amounts(result).values()) == result.paid
        assert result.paid + left == result.fund == sum(map(sum, lists.values()))
        assert len(amounts(result)) == len(result.awards)
        assert not amounts(result).keys() & set(fund["declined"])
        drawn = Counter(t.split()[-1] for t in {t for a in result.awards for t in a.prizes})
        assert drawn.total() + len(result.unawarded) == sum(map(len, lists.values()))
        # One prize each: the prizes drawn on can be dealt to different, eligible winners.
        for chosen in product((False, True), repeat=len(lists)):
            some = [name for name, wanted in zip(lists, chosen, strict=True) if wanted]
            takers = amounts(result).keys() & set().union(*(eligible[name] for name in some))
            assert sum(drawn[name] for name in some) <= len(takers)
        for award in result.awards:
            own = [name for name in lists if award.name in eligible[name]]
            assert 0 < award.amount <= max(lists[name][0] for name in own)
            if method != "us-chess":  # which pools a class prize with outsiders
                assert {title.split()[-1] for title in award.prizes} <= set(own)


@pytest.mark.parametrize("method", ["tiebreak", "equal", "hort"])
def test_nobody_is_passed_over_for_a_prize_larger_than_their_own(method):
    for _, event, fund, eligible in cases():
        result = tiebreak.prizes(event, fund, method=method)
        for award in (each for each in result.awards if len(each.prizes) == 1):
            for name in eligible[award.prizes[0].split()[-1]] - set(fund["declined"]):
                if result.standings.row(name).points > award.points:
                    assert amounts(result).get(name, 0) >= award.amount - CENT


@pytest.mark.parametrize("method", ["equal", "us-chess"])
def test_the_order_of_the_tied_changes_nothing_but_an_odd_cent(method):
    for random, event, fund, _ in cases():
        before = amounts(tiebreak.prizes(event, fund, method=method))
        people = random.sample(event.participants, len(event.participants))
        shuffled = field(*(who.score for who in people))
        renamed = zip(shuffled.participants, people, strict=True)
        shuffled = replace(
            shuffled, participants=tuple(replace(a, name=b.name) for a, b in renamed)
        )
        after = amounts(tiebreak.prizes(shuffled, fund, method=method))
        assert before.keys() == after.keys()
        assert all(abs(before[name] - after[name]) <= CENT for name in before)


def winnings(event, fund, method, **options):
    result = tiebreak.prizes(event, fund, method=method, **options)
    return amounts(result), [(trophy.title, trophy.name) for trophy in result.trophies]


def is_refused(event, fund, method, **options):
    try:
        tiebreak.prizes(event, fund, method=method, **options)
    except MissingFactError:
        return True
    return False


@pytest.mark.parametrize("method", ["tiebreak", "hort", "equal"])
def test_a_guessed_list_is_refused_exactly_when_some_order_of_the_tied_matters(method):
    verdicts = Counter()
    for seed in range(CASES // 3):
        random = Random(seed)
        event = field(*sorted(random.choices(range(1, 9), k=5), reverse=True), tiebreaks=())
        fund, _ = made_up(random, list("ABCDE"), trophies=True)
        points = {who.name: who.score for who in event.participants}
        groups = [list(group) for _, group in groupby(points, points.get)]
        first, *others = (
            fund | {"play_off": [name for group in order for name in group]}
            for order in product(*map(permutations, groups))
        )
        expected = winnings(event, first, method)
        matters = any(winnings(event, other, method) != expected for other in others)
        assert is_refused(event, fund, method) == matters, seed
        verdicts[matters] += 1
    assert min(verdicts[True], verdicts[False]) > 5


def test_open_games_are_refused_exactly_when_some_ending_matters():
    results, verdicts = ("1-0", "1/2-1/2", "0-1"), Counter()
    for seed in range(CASES):
        random = Random(seed)
        letters, games = list("ABCDEFGH"), []
        for round in range(1, 6):
            random.shuffle(letters)
            pairs = zip(letters[::2], letters[1::2], strict=True)
            games += [(round, *pair, random.choice(results)) for pair in pairs]
        fund, _ = made_up(random, letters, trophies=True)
        fund |= {"places": fund["places"][:1], "category": fund["category"][:1]}
        method, count = random.choice(list(METHODS)), random.randint(1, 2)

        def event(ending, games=games, count=count):
            last = [(*game[:3], end) for game, end in zip(games[-count:], ending, strict=True)]
            return Tournament.from_games(games[:-count] + last, **STATED)

        options = {"tiebreaks": "BH", "lots": 1}
        first, *others = (event(ending) for ending in product(results, repeat=count))
        expected = winnings(first, fund, method, **options)
        matters = any(winnings(other, fund, method, **options) != expected for other in others)
        assert is_refused(event("*" * count), fund, method, **options) == matters, seed
        if not matters:
            assert winnings(event("*" * count), fund, method, **options) == expected
        verdicts[matters] += 1
    assert min(verdicts[True], verdicts[False]) > 5
