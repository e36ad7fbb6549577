"""The names under which pairing programs print tie-breaks. `labels` reads them."""

from typing import NamedTuple


class Meaning(NamedTuple):
    """The codes a name can stand for, likeliest first. No code at all means typed in by hand."""

    codes: str
    full: bool = True
    rules: str = ""


MANUAL = Meaning("", full=False)
WINS = "WIN WON BWG BPG"
PERFORMANCES = "TPR APRO PTP APPO"
EXTENDED_SB = "EMGSB EMMSB EGMSB EGGSB"

CODES = frozenset(
    "PTS MPTS GPTS DE WIN WON BPG BWG PS REP STD TPN BH AOB FB SB KS ARO TPR PTP APRO APPO RTNG "
    "MPVGP EMMSB EMGSB EGMSB EGGSB EDE EDEBT EDEBB EDET EDEB SSSC BC TBR BBE "
    "GAMES PCT MM MEDIAN OPPCUM KASHDAN OPPPERF USAT BRAZIL SBH BERLIN "
    "RP ARPO RBH SRO ARZ PBC SSPERF".split()
)
TAKE_A_SCORE = frozenset("BH FB AOB PS KS WIN WON".split())  # :MP or :GP, for teams
TAKE_FORFEITS = frozenset("DE BH FB SB EDE SSSC".split() + EXTENDED_SB.split())  # /P
TAKE_A_RATING = frozenset(["ARO", *PERFORMANCES.split()])  # /U1400


def _hidden(codes: str) -> Meaning:
    return Meaning(codes, full=False)


def _each(meanings: dict[str, Meaning]) -> dict[str, Meaning]:
    return {word: meaning for words, meaning in meanings.items() for word in words.split()}


# Swiss-Manager's own numbers. Most have options that the number does not tell.
NUMBERS = _each(
    {
        "1": Meaning("PTS"),
        "5 6 26 27 32 43": MANUAL,
        "13": Meaning("MPTS"),
        "40 44 48": _hidden("MPTS"),
        "11": Meaning("DE"),
        "14": _hidden("EDE"),
        "81": _hidden("DE"),
        "12": _hidden("WIN WON"),
        "68": _hidden(WINS),
        "53": Meaning("BPG"),
        "8 9 33 86": _hidden("PS"),
        "2 16 17 22 28 29 30 31 37": _hidden("BH"),
        "3": _hidden("BH/C1"),
        "4 34": _hidden("BH/M1"),
        "84": _hidden("BH FB"),
        "25 70": _hidden("SBH"),
        "77": _hidden("AOB"),
        "7 19 52 85": _hidden("SB"),
        "35 67 82": _hidden(EXTENDED_SB),
        "50 57 74": _hidden("EMGSB/C1"),
        "49 56 75": _hidden("BH:MP/C1"),
        "45": Meaning("KS"),
        "69 87": _hidden("KS"),
        "10 36 80": _hidden("ARO"),
        "20": _hidden("ARO/C1"),
        "21 60": _hidden("TPR"),
        "88": _hidden(PERFORMANCES),
        "71": Meaning("BERLIN"),
        "78": Meaning("BC"),
        "79": Meaning("REP"),
        "83": _hidden("EDE"),
        "89": Meaning("TBR"),
        "90": Meaning("BBE"),
        "91": _hidden("SSSC"),
        "92": Meaning("KASHDAN"),
    }
)

# Whole column headings, in lower case and without accents, blanks or punctuation.
HEADINGS = _each(
    {
        "pts pt points point score pkt punkte puntos pontos punten очки": Meaning("PTS"),
        "mp": Meaning("MPTS"),
        "gp bp brettpunkte bordpunten": Meaning("GPTS"),
        "buch buchh bhlz bhz buct wp weerstandspunten solk solkoff бух": Meaning("BH"),
        "buc1 buch1 bh1 bhc1": Meaning("BH/C1"),
        "buc2 buch2 bh2 bhc2": Meaning("BH/C2"),
        "bucm mbuch mbh bhm bhm1": Meaning("BH/M1"),
        "median": _hidden("BH/M1 MEDIAN"),
        "busumm busum bhsum buchsum": Meaning("SBH"),
        "sbgr soberg sobe sonb sonn berg": Meaning("SB"),
        "cum cumul cumulative cumulatif cu prog progr": Meaning("PS"),
        "perf rp": Meaning("TPR"),
        "recrp": _hidden("RP"),
        "h2h dv mutres": Meaning("DE"),
        "wins siege victorias vitorias victoires победы": _hidden("WIN WON"),
        "games played gamesplayed": Meaning("GAMES"),
        "bu": Meaning("BH", rules="papi"),
        "tr bresilien": Meaning("BRAZIL", rules="papi"),
        "me harkness": Meaning("MEDIAN", rules="papi"),
        "sommedesbuchholz": Meaning("SBH", rules="papi"),
        "ka": Meaning("KASHDAN", rules="papi"),
        "nombredevictoires nv": Meaning("WIN", rules="papi"),
        "tbrkm modmed med": Meaning("MM", rules="us-chess"),
        "tbrks": Meaning("BH", rules="us-chess"),
        "tbrkc": Meaning("PS", rules="us-chess"),
        "tbrko cumop opcumul": Meaning("OPPCUM", rules="us-chess"),
        "tbrkk kash": Meaning("KASHDAN", rules="us-chess"),
        "opperf": Meaning("SSPERF", full=False, rules="us-chess"),
        "tbrkr": Meaning("SB", rules="us-chess"),
        "tbrkh": Meaning("DE", rules="us-chess"),
    }
)

_BUCHHOLZ = r"(?:buc?hh?olt?z|бухгольц)"

# Patterns found anywhere in a name. The first that fits wins, so the narrower come first.
PHRASES = (
    (r"manual|manuel|manuell|play-?off|armageddon|stichkampf|\blots\b", MANUAL),
    (r"average recursive (?:rating)?performance", _hidden("ARPO")),
    (r"recursive (?:rating)?performance", _hidden("RP")),
    (r"arranz", Meaning("ARZ")),
    (r"sum of the ratings.*without one", _hidden("SRO/C1")),
    (r"performance.*without two", _hidden("TPR/M1")),
    (r"recursive|carasaxa|schmuljan|less two|without two", None),
    (r"modified median", Meaning("MM", rules="us-chess")),
    (r"opp\w*'?s?'? cumulative|cumulative of opp", Meaning("OPPCUM", rules="us-chess")),
    (r"olympi.*sonne", _hidden("EMGSB/C1")),
    (r"olympi.*match-? ?points", _hidden("BH:MP/C1")),
    (r"extended sonne", _hidden(EXTENDED_SB)),
    (r"extended direct", Meaning("EDE")),
    (r"results of the teams", _hidden("EDE")),
    (rf"average.*{_BUCHHOLZ}", Meaning("AOB")),
    (rf"sum of.*{_BUCHHOLZ}|{_BUCHHOLZ}.?sum", Meaning("SBH")),
    (rf"fore {_BUCHHOLZ}", Meaning("FB")),
    (rf"{_BUCHHOLZ}|solkoff", Meaning("BH")),
    (r"sonne\w*.berger|neustadtl|бергер", Meaning("SB")),
    (
        r"direct encounter|head.to.head|direkter vergleich|confront\w+ dire|личн\w+ встр"
        r"|encuentro directo|ergebnis.*gegeneinander",
        Meaning("DE"),
    ),
    (r"koya", Meaning("KS")),
    (r"kashdan", Meaning("KASHDAN")),
    (r"berlin", Meaning("BERLIN")),
    (r"progressi\w+|cumulative|fide.tie.?break", Meaning("PS")),
    (r"performance tie", _hidden(PERFORMANCES)),
    (r"average.*performance", _hidden("APRO APPO")),
    (r"performance", Meaning("TPR")),
    (r"rating average|average rating", Meaning("ARO")),
    (r"greater number of victories.*varia", _hidden(WINS)),
    (r"(?:wins|won) with black", Meaning("BWG")),
    (r"most black|games (?:played )?with black", Meaning("BPG")),
    (
        r"number of (?:victories|wins)|anzahl (?:von|der) siege|numero de vic?torias",
        _hidden("WIN WON"),
    ),
    (r"(?:rounds|games) (?:one )?elected", Meaning("REP")),
    (
        r"^match-? ?(?:points|punkte|punten)|^mannschaftspunkte|^p[ou]ntos de (?:match|encuentro)",
        Meaning("MPTS"),
    ),
    (r"^(?:game-? ?|brett|partie|bord)?(?:points|punkte|punten|p[ou]ntos)", Meaning("PTS")),
)
