"""Counts the made-up files that are decoded rightly, by language and kind of file.

    python -m tools.encoding_trial [--files 20] [--seed 1]

It reads through `tiebreak.read` and `read_fund`, so it also runs on another version.
"""

import argparse
import io
import random
from collections.abc import Callable
from typing import NamedTuple

import tiebreak
from tiebreak.analysis.prizes.fund_keys import read_fund


class Language(NamedTuple):
    """A code page, and words to make up names and prizes from."""

    encoding: str
    surnames: str
    first_names: str
    prizes: str = ""


LANGUAGES = {
    "English": Language(
        "cp1252",
        "Smith Jones O’Neill Taylor Brown Wilson Evans Walker Wright Hall Green Wood",
        "John Mary Zoë Peter Anne David Chloe Tom",
        "Juniors Women’s Veterans Under–1600",
    ),
    "German": Language(
        "cp1252",
        "Müller Schmidt Schröder Weiß Becker Krüger Jäger Wolf Köhler Braun Lange Fuchs",
        "Jörg Hans Jürgen Anna Günter Uwe Käthe Lena",
        "Schüler Senioren Frauen Jüngste Gäste",
    ),
    "French": Language(
        "cp1252",
        "Lefèvre Martin Dubois Bézier Moreau Girard Ménard Côté Roux Lemaître Petit Faure",
        "François René Hélène Jean Benoît Luc Zoé Marie",
        "Vétérans Féminines Jeunes Élèves Non-classés",
    ),
    "Spanish": Language(
        "cp1252",
        "Muñoz García Pérez Ruiz Ibáñez López Torres Díaz Sánchez Peña Romero Martín",
        "José María Luis Raúl Ana Andrés Iñaki Carlos",
        "Niños Campeón Veteranos Femenino Categoría",
    ),
    "Portuguese": Language(
        "cp1252",
        "Gonçalves Simões Silva Araújo Conceição Santos Magalhães Costa Brandão Sá Lopes Antunes",
        "João Inês António Ana Sérgio Rui José Luís",
        "Sênior Campeão Feminino Sócios",
    ),
    "Nordic": Language(
        "cp1252",
        "Sørensen Hansen Åberg Lindström Mäkinen Berg Kjær Nilsson Bjørnstad Dahl Sjöberg Lund",
        "Søren Åsa Björn Erik Päivi Lars Håkon Liv",
        "Äldste Øvrige Damer Nybörjare",
    ),
    "Czech": Language(
        "cp1250",
        "Dvořák Novák Černý Svoboda Růžička Kučera Němec Šťastný Veselý Marek Beneš Král",
        "Jiří Tomáš Jan Zdeněk Petr Lukáš Věra Eva",
    ),
    "Polish": Language(
        "cp1250",
        "Wiśniewski Nowak Wójcik Dąbrowski Kozłowski Mazur Zając Król Woźniak Jabłoński Bąk Sikora",
        "Łukasz Paweł Piotr Michał Anna Bożena Jan Małgorzata",
    ),
    "Hungarian": Language(
        "cp1250",
        "Kőrösi Szűcs Nagy Tóth Kovács Szabó Németh Erdős Varga Fehér Szőke Kiss",
        "László Győző Péter Gergő Judit Zoltán Ernő Anna",
    ),
    "Croatian": Language(
        "cp1250",
        "Kovačić Horvat Babić Marić Jurić Novak Knežević Vuković Šarić Đurić Božić Perić",
        "Ivan Željko Marko Saša Ana Dražen Josip Mirna",
    ),
    "Turkish": Language(
        "cp1254",
        "Yılmaz Şahin Kaya Çelik Öztürk Aydın Doğan Demir Kılıç Arslan Yıldız Koç",
        "Çağrı Gökhan Mehmet Ayşe İbrahim Emre Barış Elif",
    ),
    "Baltic": Language(
        "cp1257",
        "Bērziņš Kalniņš Ozols Liepiņš Krūmiņš Žukauskas Šimkus Balčiūnas Petraitis Eglītis",
        "Jānis Mārtiņš Līga Andris Rūta Kęstutis Eglė Tomas",
    ),
    "Cyrillic": Language(
        "cp1251",
        "Иванов Петров Смирнов Кузнецов Соколов Попов Лебедев Козлов Шевченко Орлов Волков Зайцев",
        "Сергей Иван Алексей Дмитрий Олег Юрий Павел Андрей",
        "Юниоры Женщины Ветераны Девушки Школьники",
    ),
    "Greek": Language(
        "cp1253",
        "Παπαδόπουλος Γεωργίου Νικολάου Οικονόμου Βλάχος Αντωνίου Μακρής Δημητρίου Παππάς Λάμπρου",
        "Νίκος Ελένη Γιώργος Μαρία Κώστας Άννα Πέτρος Σοφία",
    ),
}
LANGUAGES["German, DOS"] = LANGUAGES["German"]._replace(encoding="cp850", prizes="")
LANGUAGES["French, old Mac"] = LANGUAGES["French"]._replace(encoding="mac_roman", prizes="")
LANGUAGES["Cyrillic, DOS"] = LANGUAGES["Cyrillic"]._replace(encoding="cp866", prizes="")


def crosstable(language: Language, rng: random.Random, half: str) -> tuple[str, list[str]]:
    """A Swiss of 6 to 40 players in which every game is drawn, and its names."""
    everybody = [
        f"{last}, {first}"
        for last in language.surnames.split()
        for first in language.first_names.split()
    ]
    names = rng.sample(everybody, 2 * rng.randint(3, 20))
    lines, side = ["No.;Name;Rtg;1.Rd;2.Rd;3.Rd;Pts."], len(names) // 2
    for index, name in enumerate(names):
        cells = [
            f"{side + (index + n) % side + 1}w{half}"
            if index < side
            else f"{(index - n) % side + 1}b{half}"
            for n in range(3)
        ]
        total = "1½" if half == "½" else "1.5"
        lines.append(";".join([str(index + 1), name, str(rng.randint(1200, 2400)), *cells, total]))
    return "\r\n".join(lines), names


def fund(language: Language, rng: random.Random) -> str:
    """A prize file with one to three categories."""
    sign = rng.choice(["", "€", "£"] if language.encoding == "cp1252" else ["", "€"])
    text = f'places = ["{sign}300", "{sign}200", "{sign}100"]\n'
    for name in rng.sample(language.prizes.split(), rng.randint(1, 3)):
        text += f'[[category]]\nname = "{name}"\nrating_under = 1800\nprizes = ["{sign}50"]\n'
    return text


def table_is_read(language: Language, rng: random.Random, half: str) -> tuple[bool, bool]:
    """Whether the names are right, and whether the results are."""
    text, names = crosstable(language, rng, half)
    try:
        event = tiebreak.read(io.BytesIO(text.encode(language.encoding)))
    except tiebreak.TiebreakError:
        return False, False
    drawn = [e.result.name == "DRAW" for who in event.participants for e in who.entries]
    return [who.name for who in event.participants] == names, drawn == [True] * 3 * len(names)


def fund_is_read(language: Language, rng: random.Random) -> tuple[bool, bool]:
    """Whether it reads as the same text does."""
    text = fund(language, rng)
    try:
        same = read_fund(text.encode(language.encoding))._replace(notes=()) == read_fund(text)
    except tiebreak.TiebreakError:
        same = False
    return same, same


def trials(language: Language) -> list[Callable[[random.Random], tuple[bool, bool]] | None]:
    """One for each column, or None where the code page has no such files."""
    has_half = "½".encode(language.encoding, "ignore")
    return [
        lambda rng: table_is_read(language, rng, "="),
        (lambda rng: table_is_read(language, rng, "½")) if has_half else None,
        (lambda rng: fund_is_read(language, rng)) if language.prizes else None,
    ]


def main() -> None:
    """Print a row for each language."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=20, help="of each kind and language")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print(f"{'':22}{'names':>8}{'with ½':>8}{'prizes':>8}{'results lost':>14}")
    for name, language in LANGUAGES.items():
        row, lost = f"{name:22}", 0
        for trial in trials(language):
            rng = random.Random(f"{options.seed} {name}")
            outcomes = [trial(rng) for _ in range(options.files)] if trial else []
            row += f"{sum(right for right, _ in outcomes) if trial else '-':>8}"
            lost += sum(not kept for _, kept in outcomes)
        print(f"{row}{lost:>14}")


if __name__ == "__main__":
    main()
