import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.runtime.encoding import decode_text

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
LINE = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10\t{}\r\n"


@pytest.mark.parametrize("words", ["8→5", "8−5", "José™", "김", "é碁Иx", "🎲", "ÉÉ ñß", "8/5"])
def test_short_text_survives_every_unicode_encoding(words):
    for text in (LINE.format(words), f"DATABASE_PATH={words}.db"):
        assert [decode_text(text.encode(encoding)) for encoding in UNICODE] == [text] * 6


@pytest.mark.parametrize(
    "words", ["8–5", "José™", "O’Neil", "ÉÉ ñß", "Müller-Šimon", "Peña", "José", "Hélène"]
)
def test_short_text_survives_windows_1252(words):
    assert decode_text(LINE.format(words).encode("cp1252")) == LINE.format(words)


@pytest.mark.parametrize(
    ("names", "encoding", "language"),
    [
        ("José : 0   Hélène : 0", "cp1252", "en"),
        ("Peña : 0   Iñaki : 0", "cp1252", "es"),
        ("Νίκος : 0   Ελένη : 0", "cp1253", "el"),
        ("Gökhan : 0   Ayşe : 0", "cp1254", "tr"),
        ("望月 : 0   Ann : 0", "cp932", "ja"),
        ("鈴木 : 0   佐藤 : 0", "cp932", "ja"),
        *(("Zoë : 0   山田 : 0", each, language) for each in UNICODE for language in ("en", "ja")),
    ],
)
def test_names_survive_among_pages_of_plays(names, encoding, language):
    game = f" Game 1\r\n {names}\r\n" + "  1) 61: 13/7 8/7     52: 24/22 13/8\r\n" * 60
    text = " 5 point match\r\n\r\n" + game * 5
    assert decode_text(text.encode(encoding), language) == text


def test_a_name_in_another_encoding_spoils_only_the_name():
    assert decode_text(LINE.format("山田＝").encode("shift_jis")).startswith(LINE[:50])


@settings(derandomize=True, deadline=None, database=None)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"+/v8"]), st.binary())
def test_any_bytes_are_some_text(mark, data):
    assert len(decode_text(mark + data)) <= len(mark + data)
