"""What a heading in a list of games means: which side, and which fact about it."""

import re
from functools import lru_cache

from tiebreak.formats.headings import Role, heading_key, keyed, role_of

_FIELD_OF_ROLE = {
    Role.NUMBER: "number",
    Role.START_NUMBER: "number",
    Role.NAME: "name",
    Role.FIRST_NAME: "first name",
    Role.LAST_NAME: "last name",
    Role.TITLE: "title",
    Role.RATING: "rating",
    Role.NATIONAL_RATING: "national rating",
    Role.FEDERATION: "federation",
    Role.FIDE_ID: "fide id",
    Role.CLUB: "club",
    Role.TEAM: "team",
    Role.SEX: "sex",
    Role.BIRTH: "born",
    Role.POINTS: "points",
    Role.GAME_POINTS: "points",
    Role.RESULT: "result",
    Role.ROUND: "round",
    Role.BOARD: "board",
    Role.DATE: "date",
}
_FIELD_OF_WORD = keyed(
    {
        "id": "id uscfid memberid playerid",
        "winner": "winner wonby ganador vencedor sieger gewinner vainqueur gagnant winnaar "
        "победитель",
        "loser": "loser lostby perdedor verlierer perdant verliezer проигравший",
        "colour": "colour color cor farbe couleur kleur цвет",
        "pairing": "pairing game match players partida emparejamiento paarung partie begegnung "
        "rencontre partij wedstrijd пара партия",
        "round": "week matchday jornada spieltag journee speelronde",
        "result": "gameresult matchresult matchscore resultat счет",
        "event": "event tournament torneo torneio turnier tournoi toernooi турнир",
        "section": "section group division grupo gruppe groupe groep группа",
        "boards": "boards tableros tabuleiros bretter echiquiers borden доски",
        "scoring": "scoring",
        "system": "system",
        "bye": "bye byes",
        "forfeit": "forfeit forfeited forfait default defaulted walkover kampflos неявка",
        "remark": "remark remarks note notes comment comments type status termination notas "
        "observaciones observacoes bemerkung remarque opmerking примечание",
        "team number": "teamnumber teamno",
    }
)
_SIDE_OF_WORD = keyed(
    {
        "white": "whites blanco branco blanches белый",
        "black": "blacks negro preto noires черный",
        "home": "home host local casa mandante heim heimmannschaft domicile thuis хозяева",
        "away": "away guest visitor visitors visitante fora gast gastmannschaft exterieur "
        "visiteur uit гости",
        "opponent": "opponent opp rival oponente adversario gegner adversaire tegenstander "
        "соперник",
    }
)
_LABEL_OF = re.compile(r"^nameof(?:the)?|(?:name|title|id)$")  # `tournament_name`, `Section ID`
_LONGEST_KEY = 32
_MARKS = "12abwszn"  # Player 1, Team B, Elo W


def _field(key: str) -> str | None:
    role = role_of(key)
    return _FIELD_OF_WORD.get(key) or (_FIELD_OF_ROLE.get(role) if role else None)


def _side(key: str) -> str | None:
    role = role_of(key)
    return role.value if role is Role.WHITE or role is Role.BLACK else _SIDE_OF_WORD.get(key)


def _numbered_side(key: str) -> str | None:
    """What stands before the field in `Player 2 rating`, `Team A score` and `Player rating`."""
    if key[-1] in "12ab" and _field(key[:-1]) in ("name", "team"):
        return "1" if key[-1] in "1a" else "2"
    return "player" if key == "player" else None


@lru_cache(maxsize=1024)
def meaning(heading: str) -> tuple[str, str]:
    """The side and the field: ("white", "rating") for `Elo (White)`. Either may be empty."""
    key = heading_key(heading)
    if side := _side(key):
        return side, "side" if side in ("home", "away") else "name"
    if field := _field(key):
        return "", field
    if (field := _field(_LABEL_OF.sub("", key))) in ("event", "section"):
        return "", field
    for cut in range(1, len(key) if len(key) <= _LONGEST_KEY else 0):
        for one, other in ((key[:cut], key[cut:]), (key[cut:], key[:cut])):
            side = _side(one) or _numbered_side(one)
            if side and (field := _field(other) or _field(other.removeprefix("s"))):
                return side, field
    for mark, rest in ((key[-1:], key[:-1]), (key[:1], key[1:])):
        if len(rest) > 2 and mark in _MARKS and (field := _field(rest)):
            return mark if mark in "12" else "", field
    # `Result (1-0, 0-1)`
    return meaning(heading.partition("(")[0]) if "(" in heading else ("", "")
