"""The columns of a club's spreadsheet, and what they are called in each of our languages."""

import re
from collections.abc import Sequence
from enum import Enum

from bot.runtime.values.names import fold


class Column(Enum):
    """Each value lists the column's headings. A number, as in `Player 2`, is ignored."""

    PLAYER = (
        "name|player|member|full name|player name|nickname|opponent|white|black|"
        "spieler|spielerin|mitglied|gegner|weiß|schwarz|nom|joueur|joueuse|membre|adversaire|blanc|"
        "noir|nombre|jugador|jugadora|socio|rival|oponente|όνομα|ονοματεπώνυμο|παίκτης|παίχτης|"
        "αντίπαλος|ad|adı|isim|ad soyad|adı soyadı|oyuncu|rakip|名前|氏名|選手|選手名|プレイヤー|"
        "プレーヤー|対戦相手|相手"
    )
    FIRST_NAME = "first name|given name|forename|vorname|prénom|名"
    LAST_NAME = (
        "last name|surname|family name|nachname|nom de famille|apellido|apellidos|επώνυμο|επίθετο|"
        "soyad|soyadı|姓"
    )
    WINNER = "winner|sieger|gewinner|vainqueur|gagnant|ganador|νικητής|kazanan|勝者"
    LOSER = "loser|verlierer|perdant|perdedor|ηττημένος|χαμένος|kaybeden|敗者"
    RATING = (
        "rating|elo|elo rating|fibs|fibs rating|wertung|wertungszahl|cote|classement elo|"
        "puntuación|βαθμολογία|reyting|レーティング|レート"
    )
    EXPERIENCE = "experience|exp|erfahrung|experiencia|εμπειρία|deneyim|tecrübe|経験値|経験"
    DATE = "date|played|day|datum|fecha|ημερομηνία|tarih|日付|対戦日|日時"
    SCORE = (
        "score|result|points|ergebnis|punkte|résultat|resultado|marcador|puntos|σκορ|αποτέλεσμα|"
        "πόντοι|skor|sonuç|puan|スコア|結果|得点"
    )
    WINNER_SCORE = "winner score|winner points|winner's score|winning score"
    LOSER_SCORE = "loser score|loser points|loser's score|losing score"
    LENGTH = (
        "length|match length|länge|matchlänge|longueur|longitud|μήκος|uzunluk|maç uzunluğu|"
        "ポイント|マッチ長"
    )
    VARIANT = "variant|variante|παραλλαγή|varyant|種目"


def _plain(heading: str) -> str:
    words = re.sub(r"\(.*\)|[\d_.:#*-]", " ", fold(heading)).split()
    return " ".join(words[:-1] if words[-1:] in (["a"], ["b"]) else words)


_NAMED = {_plain(heading): column for column in Column for heading in column.value.split("|")}
_NAMED |= {
    f"{who} {what}": Column.SCORE for who in ("player", "opponent") for what in ("score", "points")
}

Header = dict[Column, list[int]]
"""Where each column is, from 0. Results have two of some."""


def read_header(cells: Sequence[str]) -> Header:
    header: Header = {column: [] for column in Column}
    for position, cell in enumerate(cells):
        if column := _NAMED.get(_plain(cell[:100])):
            header[column].append(position)
    return header


def name_columns(header: Header) -> list[int]:
    """Return the columns that make up a name in a ranking list, the first name first."""
    first, last, name = (
        header[c][:1] for c in (Column.FIRST_NAME, Column.LAST_NAME, Column.PLAYER)
    )
    # Beside `Vorname`, `Name` is the surname. Beside `Apellidos`, `Nombre` is the first name.
    return list(dict.fromkeys((first or name) + (last or name)))


def player_columns(header: Header) -> list[int]:
    players = header[Column.PLAYER]
    return (
        players if len(players) > 1 else (header[Column.WINNER] or players) + header[Column.LOSER]
    )


def score_columns(header: Header) -> list[int]:
    """Return one column of scores such as `7-3`, or a column for each player."""
    apart = header[Column.WINNER_SCORE] + header[Column.LOSER_SCORE]
    return apart if len(apart) == 2 else header[Column.SCORE]


def is_results(header: Header) -> bool:
    has_score = len(score_columns(header)) in (1, 2)
    return len(player_columns(header)) == 2 and has_score and bool(header[Column.DATE])


def is_ranking_list(header: Header) -> bool:
    # A list may have a `Nickname` beside its `Name`. With a score too, it holds results.
    has_matches = len(player_columns(header)) > 1 and bool(score_columns(header))
    return bool(name_columns(header) and header[Column.RATING]) and not has_matches
