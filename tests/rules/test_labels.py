import pytest

from tiebreak.model.messages import Setting
from tiebreak.rules.labels import DecodedLabel, decode, list_from_labels

OLD_BH = "Buchholz Tie-Breaks (variabel with parameter)"
OLD_DE = "Direct Encounter (The results of the players in the same point group)"


@pytest.mark.parametrize(
    ("label", "code"),
    [
        ("Tie Break4: Buchholz Tie-Break Variable (2026) (Gamepoints, Cut1)", "BH/C1"),
        ("Доп2: Buchholz Tie-Break Variable (2023) (Gamepoints, Median1)", "BH/M1"),
        ("Buchholz Tie-Break Variable (2023) (Matchpoints, Cut2)", "BH:MP/C2"),
        ("Buchholz Tie-Break Variable (2023) (Gamepoints, Forfeited games count)", "BH/P"),
        ("Wertung1: Sonneborn Berger Tie-Break Variable (2023) (Gamepoints)", "SB"),
        ("Average [Tournament] Performance Rating Of Opponents (APRO) (1400)", "APRO/U1400"),
        (
            "Average Rating of Opponents (ARO) (1400, Cut1, Forfeits And Byes are ignored)",
            "ARO/C1/U1400",
        ),
        ("Number of wins including byes (WIN) (Gamepoints, Forfeited games count)", "WIN"),
        ("Progressive Score, before FIDE-Tie-Break (PS)(Gamepoints)", "PS"),
        ('Koya System (KS) (Gamepoints/Limit 50")', "KS"),
        ("Koya System (KS) (Gamepoints/Limit 40%)", "KS/L40%"),
        (f"Desempate 1: {OLD_DE}", "DE"),
        ("Direct Encounter (DE) (Forfeited games count)", "DE/P"),
        ("# Tie Break1: points (game-points)", "PTS"),
        ("TB1: Swiss-Manager no. 13 (match points)", "MPTS"),
        ("Most black", "BPG"),
        ("Buchholz Cut 1", "BH/C1"),
        ("Median Buchholz", "BH/M1"),
        ("bh-c1", "BH/C1"),
        ("KS/L-1", "KS/L-1"),
        ("BH:MP/C1/P", "BH:MP/C1/P"),
        ("mpvgp", "MPvGP"),
        *zip(
            "Buchh SoBerg Buc1 BucT BucM TBrk[M] Bu. Tr. Perf Cumulative Solkoff GP".split(),
            "BH SB BH/C1 BH BH/M1 MM BH BRAZIL TPR PS BH GPTS".split(),
            strict=True,
        ),
    ],
)
def test_a_label_that_names_its_rule_in_full(label, code):
    reading = decode(label)
    assert (reading.codes, reading.full, reading.manual) == ((code,), True, False)


@pytest.mark.parametrize(
    ("label", "codes"),
    [
        (OLD_BH, "BH"),
        ("Sonneborn-Berger-Tie-Break variable", "SB"),
        ("rating average of the opponents (variabel with parameters)", "ARO"),
        ("The greater number of victories (variable)", "WIN WON BWG BPG"),
        ("TB2: Swiss-Manager no. 68 (wins)", "WIN WON BWG BPG"),
        ("Swiss-Manager no. 88", "TPR APRO PTP APPO"),
        ("Swiss-Manager no. 84", "BH FB"),
        ("Buchholz Tie-Break Variable (2023)", "BH"),
        ("Buchholz Tie-Break Variable (2023) (Gamepoints, Highest dropped)", "BH"),
        ("Buchholz -1", "BH"),
        ("Median", "BH/M1 MEDIAN"),
    ],
)
def test_a_label_that_hides_something(label, codes):
    reading = decode(label)
    assert (reading.codes, reading.full) == (tuple(codes.split()), False)


@pytest.mark.parametrize(
    ("label", "rules"),
    [
        ("Buchholz Tie-Break Variable (2026) (Gamepoints)", ("fide-2026",)),
        ("Swiss-Manager no. 84 (Buchholz 2023)", ("fide-2024", "fide-2023")),
        ("BH/M1@fide-2009", ("fide-2009",)),
        ("TBrk[S]", ("us-chess",)),
        ("Tr.", ("papi",)),
        (OLD_BH, ()),
    ],
)
def test_rulebooks_named(label, rules):
    assert decode(label).rules == rules


@pytest.mark.parametrize(
    "label", ["TB1", "Desp2", "", "Tie Break1:", "Swiss-Manager no. 61", "Schmuljan"]
)
def test_a_label_that_names_nothing_known(label):
    assert decode(label) is None


@pytest.mark.parametrize(
    "label", ["Swiss-Manager no. 5", "Manually input (after Tie-Break matches)"]
)
def test_a_typed_column(label):
    assert decode(label) == DecodedLabel((), (), False, True)


def test_teams_tell_game_points_from_match_points():
    assert decode("points (game-points)", teams=True).codes == ("GPTS",)
    label = "Buchholz Tie-Break Variable (2023) (Gamepoints, Cut1)"
    assert decode(label, teams=True).codes == ("BH:GP/C1",)


def test_complete_labels_become_the_list():
    labels = ["points (game-points)", "Buchholz Tie-Break Variable (2023) (Gamepoints, Median1)"]
    assert list_from_labels(labels) == (("PTS", "BH/M1@fide-2024"), ())
    assert list_from_labels(["Tr.", "Bu.", "Perf"])[0] == ("BRAZIL@papi", "BH@papi", "TPR@papi")


def test_each_guess_and_omission_is_a_warning():
    codes, notes = list_from_labels(["Manually input", OLD_BH, OLD_BH, "TB4", OLD_DE])
    assert codes == ("BH/C1", "BH", "DE")
    assert [note.code for note in notes] == [
        "label-left-out",
        "label-hides-options",
        "label-hides-options",
        "label-left-out",
    ]
    assert all(note.warning for note in notes)


def test_no_list_without_one_complete_label():
    assert list_from_labels(["TB1", "TB2"]) == ((), ())
    assert list_from_labels(["points (game-points)"]) == ((), ())
    codes, (note,) = list_from_labels(["Swiss-Manager no. 81", "Swiss-Manager no. 85"])
    assert codes == ()
    assert note.settings == (Setting("tiebreaks", "DE SB"),)
