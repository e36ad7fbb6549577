"""What a column holds, from its heading in several languages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

_Meaning = TypeVar("_Meaning")

LONGEST_HEADING = 80
TITLES = frozenset("GM IM FM CM WGM WIM WFM WCM NM LM AGM AIM AFM ACM MI MF MK".split())
SHORT_TITLES = frozenset("g m f c gf mf ff wg wm wf".split())  # in lower case only


class Role(StrEnum):
    """What a column holds."""

    NUMBER = "number"  # `No.` or `#`: a start number, or just the row
    START_NUMBER = "start number"
    RANK = "rank"
    NAME = "name"
    FIRST_NAME = "first name"
    LAST_NAME = "last name"
    TITLE = "title"
    RATING = "rating"
    NATIONAL_RATING = "national rating"
    FEDERATION = "federation"
    FIDE_ID = "FIDE id"
    CLUB = "club"  # or school
    TEAM = "team"
    GRADE = "grade"  # at school
    SEX = "sex"
    BIRTH = "birth"
    POINTS = "points"
    MATCH_POINTS = "match points"
    GAME_POINTS = "game points"
    TIEBREAK = "tie-break"
    ROUND = "round"
    BOARD = "board"
    DATE = "date"
    WHITE = "white"
    BLACK = "black"
    RESULT = "result"
    OTHER = "other"  # known, and no tie-break: a rating change, an age group


# English, Spanish, Portuguese, German, French, Italian, Dutch and Russian, as `heading_key` has it.
_WORDS = {
    Role.NUMBER: "no nr n num number numero nummer # pair pairnum pairno ном номер пп noпп",
    Role.START_NUMBER: "sno snr stno stnr startno startnr startnumber startnummer startrank "
    "startingrank seed tpn pairingnumber noini noinic noinicial tnr tlnr tlnnr ntnr стном стno "
    "стартовыйномер",
    Role.RANK: "rk rank ranking place pl plc pos position standing rg rang platz puesto posicion "
    "clas clasificacion lugar posicao class classificacao clt classement plaats место м",
    Role.NAME: "name names player players playername fullname participant student nombre jugador "
    "apellidosnombre nome jogador spieler teilnehmer namevorname nom joueur nomprenom naam speler "
    "deelnemer giocatore имя фио игрок участник фамилияимя username nimi 選手 プレーヤー 氏名",
    Role.FIRST_NAME: "firstname first givenname forename vorname prenom voornaam",
    Role.LAST_NAME: "lastname last surname familyname apellido apellidos apelido sobrenome "
    "nachname achternaam фамилия",
    Role.TITLE: "title ti tit titl titulo titel tite titre звание зв титул",
    Role.RATING: "rtg rtgi rating rtng rate rat elo eloi fiderating ratingfide elofide fideelo "
    "irtg frtg rtgint pre prertg prerating old oldrating twz rapide рейт рейтинг рейтмежд эло "
    "classementelo classementfide elostd stdelo stdrating standardrating rapidrating blitzrating "
    "startrating startelo currentrating elorating elozahl eloint рейтингфиде",
    Role.NATIONAL_RATING: "srtg rtgn nrtg elon rtgnat nationalrating dwz nwz loc local ecf knsb "
    "рейтнац",
    Role.FEDERATION: "fed fede feder federation federacion federacao country nat nation pais land "
    "lan pays фед федерация страна",
    Role.FIDE_ID: "fideid idfide fideno fidenr codefide fidecode кодfide",
    Role.CLUB: "club clubcity school clubschool schoolclub clubciudad colegio escuela clube "
    "clubecidade escola verein vereinort schule clubville ecole vereniging клуб клубгород школа",
    Role.TEAM: "team teams teamname equipo equipa equipe mannschaft ploeg команда",
    Role.GRADE: "grade grd schoolyear yeargroup klasse curso",
    Role.SEX: "sex gender sexo geschlecht sexe geslacht пол",
    Role.BIRTH: "birth born birthdate birthday birthyear dateofbirth dob yob byear nacimiento "
    "nascimento geburtsdatum geburtsjahr geb jahrgang naissance nele geboortedatum geboren "
    "датарождения годрождения гр",
    Role.POINTS: "pts pt points point score scr total tot totalpts totalpoints totalscore "
    "puntos ptos puntuacion pontos pontuacao pkt pkte punkte punten pnt punti totaal очки",
    Role.MATCH_POINTS: "mp mpts matchpoints matchpts mpkt manpkt mannschaftspunkte matchpunten",
    Role.GAME_POINTS: "gp gpts gamepoints boardpoints bp bpkt brtpkt brettpunkte bordpunten",
    Role.ROUND: "round rd rnd r roundno roundnumber ronda rodada runde ronde turno тур раунд",
    Role.BOARD: "board bo bd boardno table mesa m tablero tabuleiro tab brett br tisch ech "
    "echiquier bord доска стол",
    Role.DATE: "date fecha data datum дата",
    Role.WHITE: "white whiteplayer whitename playerwhite blancas brancas weiss blancs blanc wit "
    "witspeler bianco белые",
    Role.BLACK: "black blackplayer blackname playerblack negras pretas schwarz noirs noir zwart "
    "zwartspeler nero черные",
    Role.RESULT: "result res results outcome resultado ergebnis erg resultat uitslag resultaat "
    "risultato результат рез 結果",
    Role.OTHER: "id idnumber uscfid uscf memberid ident code k w we wwe rp rtg+- rtg+ +- typ type "
    "tipo gr grp group grupo gruppe cat category ligue st state age post postrtg "
    "postrating new newrating prize prizes games partien partidas parties + = - s v g att email "
    "section region city flag тип партии партий won drawn lost draws losses d l played "
    "rtgavg prat gms part flags origin",
}
_TIEBREAK_WORD = "(?:tb|tbrk|tiebreak|tiebrk|des|desp|desempate|wtg|wertung|dep|departage|доп)"
_NOT_IN_A_KEY = re.compile(r"[^\w#+=-]+|_")
_NUMBERED = re.compile(_TIEBREAK_WORD + "([0-9]{1,2})")
_TIEBREAK = re.compile(
    _TIEBREAK_WORD + r"|tbrk\w|buc[1-9tm]|(?:m|med|median|mod)?(?:bh|buch|бухг)\w*|sb\w{0,3}"
    r"|sonn\w+|soberg|berg(?:er)?|бергер|wp|de|ps|aro\w{0,2}|koya|ks|solk\w*|cumul\w*|cum|prog\w*"
    r"|med|median|modmed|tr|bu|cu|apro|appo|ptp|aob|bpg|bwg"
)
_ROUND = re.compile(
    r"(?P<word>(?:round|rd|rnd|r|ronda|rodada|runde|rde|ronde|turno|тур|т))?0*(?P<n>[1-9]\d{0,2})"
    r"(?(word)|(?:st|nd|rd|th|e|a|o|и)?(?:round|rd|rnd|r|ronda|rodada|runde|rde|ronde|тур|т)?)"
)
_PART = (
    "(?:opp|opponent|vs|col|colou?r|res|result|gegner|farbe|erg|ergebnis|rival|resultado|adv"
    "|adversario|cor|adversaire|couleur|resultat|tegenstander|kleur|uitslag|соперник|цвет"
    "|результат)"
)
_ROUND_PART = re.compile(rf"{_PART}(.*\d.*)|(.*\d.*?){_PART}")


def heading_key(text: str) -> str:
    """`noinic` for `Nº.Inic.`: no case, accents, blanks or punctuation."""
    letters = unicodedata.normalize("NFKD", text[:LONGEST_HEADING]).casefold()
    key = _NOT_IN_A_KEY.sub("", letters)
    return key if key.endswith(("+", "-")) else key.replace("-", "")


def keyed(words: dict[_Meaning, str]) -> dict[str, _Meaning]:
    """From the words for each meaning, the meaning of each word's `heading_key`."""
    return {heading_key(word): name for name, text in words.items() for word in text.split()}


# With `White Elo`, `Team Black` and their kin, which only a list of games tells apart.
_ROLES = keyed(_WORDS) | {
    key: Role.OTHER
    for side in map(heading_key, f"{_WORDS[Role.WHITE]} {_WORDS[Role.BLACK]}".split())
    for fact in f"{_WORDS[Role.RATING]} {_WORDS[Role.TEAM]}".split()
    for key in (side + fact, fact + side)
}


@lru_cache(maxsize=1024)
def role_of(heading: str) -> Role | None:
    """What the column holds, or None for an unknown heading, and for `1.Rd` and its kin."""
    if heading == "Ст.ном":  # on chess-results.com; with a final dot it is the start number
        return Role.RANK
    if heading == "WON":  # FIDE's code, whereas `Won` stands beside `Drawn` and `Lost`
        return Role.TIEBREAK
    key = heading_key(heading)
    if key in _ROLES:
        return _ROLES[key]
    if _TIEBREAK.fullmatch(key) or tiebreak_number(heading.partition(":")[0]):
        return Role.TIEBREAK
    if round_part(heading):
        return Role.OTHER
    first = _ROLES.get(heading_key(re.split(r"[/(]", heading)[0]))  # `Name/Rating`, `Pts (of 7)`
    return first if first in (Role.NAME, Role.CLUB, Role.POINTS, Role.RATING) else None


def round_part(heading: str) -> int | None:
    """3 for `Opp 3` or `R3 Result`: one of several columns for that round."""
    found = _ROUND_PART.fullmatch(heading_key(heading))
    return round_of(found[1] or found[2]) if found else None


def tiebreak_number(heading: str) -> int | None:
    """2 for `TB2`, `Des 2` or `Tie Break2`, which say nothing of the rule."""
    found = _NUMBERED.fullmatch(heading_key(heading))
    return int(found[1]) if found else None


def known_headings(cells: Iterable[str]) -> int:
    """How many of the cells are headings. Bare numbers count from 1 up, and beside a word."""
    words = rounds = 0
    for cell in cells:
        if role_of(cell):
            words += cell not in "+=-"
        elif round_of(cell) == rounds + 1:
            rounds += 1
    return words + rounds if words or rounds > 2 else 0


@lru_cache(maxsize=1024)
def round_of(heading: str) -> int | None:
    """3 for `3.Rd`, `Rd 3`, `R 3`, `3. Runde` or a bare `3`."""
    if re.search(r"\d\D+\d|^[-+]", heading[:LONGEST_HEADING]):
        return None
    found = _ROUND.fullmatch(heading_key(heading))
    return int(found["n"]) if found else None


def numbered_columns(headings: Sequence[str]) -> list[int]:
    """The columns whose headings count up from 1. `Rd 2` may stand anywhere, but not a bare `2`."""
    columns: list[int] = []
    worded: dict[int | None, int] = {}
    for column, heading in enumerate(headings):
        if (round := round_of(heading)) == len(columns) + 1:
            columns.append(column)
        if round and any(map(str.isalpha, heading)):
            worded.setdefault(round, column)
    while len(columns) + 1 in worded:
        columns.append(worded[len(columns) + 1])
    return columns
