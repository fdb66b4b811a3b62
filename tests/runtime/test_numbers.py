import re
from pathlib import Path

import pytest
from babel.numbers import format_decimal, format_percent

import bot
from bot.runtime.i18n import _, format_number, languages, ngettext, speaking


@pytest.mark.parametrize("language", languages())
def test_numbers_are_written_as_unicode_says_each_language_does(language):
    expected = [
        format_decimal(12345.25, locale=language),
        format_decimal(-0.125, locale=language),
        format_percent(0.52, locale=language),
        format_percent(-0.52, locale=language),
    ]
    with speaking(language):
        written = [format_number(12345.25, ",.2f"), format_number(-0.125, ".3f")]
        written += [format_number(0.52, ".0%"), format_number(-0.52, ".0%")]
    # We write French's narrow space as an ordinary unbreakable one, which every font has.
    assert written == [text.replace("\u202f", "\xa0") for text in expected]


def test_a_number_in_a_sentence_follows_the_language_and_text_stays_as_it_is():
    with speaking("de"):
        assert ngettext("{n:,} x", "{n:,} xs", 12000) == "12.000 xs"
        assert _("{a} {b} {c}", a=1.5, b="1.5", c=2030) == "1,5 1.5 2030"


def test_no_message_or_picture_writes_a_fraction_the_english_way():
    by_hand = re.compile(r'f".*\{[^{}]+:[+z]*(,|\.[1-9]f|\.\d%)')
    folders = (Path(bot.__file__).with_name(name) for name in ("chat", "features", "render"))
    files = (file for folder in folders for file in folder.rglob("*.py"))
    assert [file.name for file in files if by_hand.search(file.read_text("utf-8"))] == []
