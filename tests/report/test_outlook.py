"""The words for chances and needs."""

import pytest

from tests.support import run
from tiebreak.analysis.outlook.findings import Case, Condition, Pairing
from tiebreak.report.documents.needs import percent, sentences


def wins(name):
    return Condition(Pairing(9, 1, 2), None, ("1-0",), f"{name} wins")


def fails(name):
    results = ("1/2-1/2", "0-1")
    return Condition(Pairing(9, 1, 2), None, results, f"{name} does not win")


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "under 0.1%"), (0.004, "0.4%"), (0.314, "31%"), (0.996, "99.6%"), (1, "over 99.9%")],
)
def test_only_a_proof_gives_0_or_100(chance, words):
    assert percent(chance) == words


@pytest.mark.parametrize(
    ("enough", "requires", "said"),
    [
        (((fails("A"), wins("B")),), (), ["is sure to be enough if A does not win and B wins."]),
        (((wins("A"),),), (wins("A"),), ["is enough if A wins, and only then."]),
        (
            ((wins("A"),), (fails("B"),)),
            (),
            ["is sure to be enough if A wins, or if B does not win."],
        ),
        (
            (),
            (fails("A"),),
            ["can be enough, but only if A does not win. Other results then decide."],
        ),
        (
            ((wins("A"), wins("B")), (wins("A"), wins("C"))),
            (wins("A"),),
            [
                "can be enough, but only if A wins.",
                "is enough if A wins and B wins.",
                "is also enough if A wins and C wins.",
            ],
        ),
    ],
)
def test_conditions_in_words(enough, requires, said):
    case = Case("draw", "possible", False, 0.5, 0.5, enough, requires)
    expected = [f"A draw {'(50%) ' * (n == 0)}{text}" for n, text in enumerate(said)]
    assert sentences([case], brief=False) == expected


@pytest.mark.parametrize(
    ("args", "when"),
    [
        (["example:last-round"], " during round 7"),
        (["example:open"], " after round 7"),
        (["-"], ", with games open in rounds 2 to 3"),
    ],
)
def test_the_title_says_where_the_event_stands(args, when):
    games = "1,A,B,1-0 1,C,D,1-0 2,A,C,* 2,B,D,* 3,A,D,* 3,B,C,*".split()
    typed = "\n".join(["Round,White,Black,Result", *games])
    title = run("outlook", *args, "--format", "markdown", input=typed).stdout.splitlines()[0]
    assert title.endswith(f"outlook for first place{when}")
