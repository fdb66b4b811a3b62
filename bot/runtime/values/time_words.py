"""Translates the words for dates and times, in each language that we speak, into English.

The words are dateparser's. Its parser is not used, because it guesses: it takes `18 Uhr` for the
18th, drops the time from `tomorrow 7.30pm`, and picks one reading of `5/7`.
"""

import re
from collections.abc import Iterator
from functools import cache

from bot.runtime.i18n import ENGLISH, current_language, languages
from bot.runtime.values.names import fold

LONGEST_TEXT = 100
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)

_UNITS = ("second", "minute", "hour", "day", "week", "month")
_DAYS = {"0 day ago": "today", "in 1 day": "tomorrow", "in 2 day": "overmorrow"}

# `h` stays apart from `hour`, since `19h` is also a time of day. "" is a word that adds nothing.
_SYMBOLS = {
    "second": "s",
    "minute": "m",
    "h": "h",
    "day": "d",
    "week": "w",
    "at": "@",
    "am": "a.m.|a.m",
    "pm": "p.m.|p.m",
}
_MORE_WORDS = {
    "en": {
        "": "this|th",
        "at": "at",
        "oclock": "o'clock",
        "12:00": "noon|12 noon|midday",
        "24:00": "midnight|12 midnight",
        "today night": "tonight",
        "am": "morning|in the morning",
        "pm": "afternoon|evening|in the afternoon|in the evening",
        "night": "night|at night",
        "30 minute": "half an hour",
        "week": "wks",
        "wednesday": "weds",
        "thursday": "thur|thurs",
    },
    "de": {
        "": "am|den|diesen",
        "1": "eine|einen",
        "at": "um",
        "oclock": "uhr",
        "12:00": "mittag",
        "24:00": "mitternacht",
        "am": "morgens|früh|vormittag|vormittags",
        "pm": "abend|abends|nachmittag|nachmittags",
        "night": "nacht|nachts",
        "next": "nächsten|nächster|kommenden",
    },
    "fr": {
        "": "ce",
        "at": "à",
        "h": "heure|heures",
        "12:00": "midi",
        "24:00": "minuit",
        "today pm": "ce soir",
        "am": "matin|du matin",
        "pm": "soir|du soir|après-midi|de l'après-midi",
        "next": "prochain",
    },
    "es": {
        "": "el|este",
        "at": "a las|a la|al",
        "h": "hora|horas",
        "in": "dentro de",
        "12:00": "mediodía",
        "24:00": "medianoche",
        "today night": "esta noche",
        "today pm": "esta tarde",
        "overmorrow": "pasado mañana",
        "am": "de la mañana|por la mañana",
        "pm": "de la tarde|por la tarde",
        "night": "de la noche|por la noche",
        "next": "próximo",
    },
    "el": {
        "": "την|τη|το|και",
        "1": "μία|ένα|έναν",
        "at": "στις|στη",
        "in": "σε",
        "second": "δευτερόλεπτα",
        "minute": "λεπτά",
        "day": "ημέρες|μέρα|μέρες",
        "week": "εβδομάδες|βδομάδα|βδομάδες",
        "month": "μήνα|μήνες",
        "24:00": "μεσάνυχτα|τα μεσάνυχτα",
        "today night": "απόψε",
        "overmorrow": "μεθαύριο",
        "am": "π.μ.|πρωί",
        "pm": "μ.μ.|μεσημέρι|απόγευμα",
        "night": "βράδυ",
        "next": "επόμενη|επόμενο",
    },
    "tr": {
        "": "bu|günü|'de|'da|'te|'ta",
        "1": "bir",
        "24:00": "gece yarısı",
        "today pm": "bu akşam",
        "today night": "bu gece",
        "am": "sabah",
        "pm": "akşam|akşamı|öğleden sonra",
        "night": "gece",
        "next": "gelecek|önümüzdeki",
    },
    "ja": {
        "": "の|に",
        "oclock": "時",
        "oclock 30": "時半",
        "hour 30 minute": "時間半",
        "day": "日",
        "in": "後",
        "12:00": "正午",
        "today night": "今夜|今晩",
        "tomorrow": "あした",
        "am": "朝",
        "night": "夜",
        "next": "次の",
        **{day: f"{sign}曜" for day, sign in zip(WEEKDAYS, "月火水木金土日", strict=True)},
    },
}
_JAPANESE_DATE = re.compile(r"(?:(\d{4}) ?年 ?)?(\d\d?) ?月 ?(\d\d?) ?日")


def in_english(text: str) -> Iterator[str]:
    """Yield the text as each language would have it, the reader's first and then English.

    `Freitag um 18 Uhr` becomes `friday at 18 oclock`. Unknown words stay as they are, and a text
    that is too long to be a time yields nothing.
    """
    if len(text) > LONGEST_TEXT:
        return
    text = fold(text).replace(", ", " ").replace("、", " ").strip("。!?")
    # `am` is also German for "on": never at the end of a number, and always where none precedes.
    text = re.sub(r"(?<=\d)am\b|(?<=\d) am$", "a.m.", re.sub(r"(?<!\d )\bam\b", "", text))
    text = _JAPANESE_DATE.sub(lambda date: f" {date[3]}.{date[2]}.{date[1] or ''} ", text)
    for language in dict.fromkeys((current_language(), ENGLISH, *languages())):
        yield _translate(text, language)


def _translate(text: str, language: str) -> str:
    pattern, meanings = _vocabulary(language)
    return " ".join(pattern.sub(lambda word: f" {meanings[word[0]]} ", text).split())


@cache
def _vocabulary(language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    """Return a pattern that finds the language's words, and the English for each."""
    # Imported on first use, which saves a bot whose players type no times about 4 MB.
    from dateparser.languages.loader import default_loader  # type: ignore[import-untyped]

    known = default_loader.get_locale(language).info
    # Where a word has two meanings, the later one here counts.
    groups = [
        ("", [word for word in known["skip"] if word[0].isalpha()]),
        *((name, known.get(name, [])) for name in ("am", "pm", "in", *MONTHS, *_UNITS, *WEEKDAYS)),
        *((name, known["relative-type"].get(key, [])) for key, name in _DAYS.items()),
        *(
            (figure, [word])
            for rule in known.get("simplifications", [])
            for word, figure in rule.items()
            if word.isalpha() and figure.isdigit()
        ),
        *(
            (name, words.split("|"))
            for name, words in (*_SYMBOLS.items(), *_MORE_WORDS.get(language, {}).items())
        ),
    ]
    meanings = {fold(word): name for name, words in groups for word in words}
    pattern = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    if "no_word_spacing" in known:
        return re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])"), meanings
    return re.compile(rf"(?<![^\W\d])(?:{pattern})(?![^\W\d])"), meanings
