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


@pytest.mark.parametrize("words", ["8–5", "José", "O’Neil", "Müller-Šimon"])
def test_short_text_survives_windows_1252(words):
    assert decode_text(LINE.format(words).encode("cp1252")) == LINE.format(words)


def test_a_name_in_another_encoding_spoils_only_the_name():
    assert decode_text(LINE.format("山田＝").encode("shift_jis")).startswith(LINE[:50])


@settings(derandomize=True, deadline=None, database=None)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"+/v8"]), st.binary())
def test_any_bytes_are_some_text(mark, data):
    assert len(decode_text(mark + data)) <= len(mark + data)
