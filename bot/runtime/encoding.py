"""Bytes as text, however an editor or another program saved them."""

from math import inf

from charset_normalizer import CharsetMatch, from_bytes

# Latin-1 reads any bytes at all, so there is always a reading.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]


def decode_text(data: bytes) -> str:
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    return str(min(readings, key=_strangeness))


def _strangeness(reading: CharsetMatch) -> tuple[int, bool]:
    """Notation is nearly all ASCII. The library's ranking, made for prose, garbles `8→5`."""
    text = str(reading)
    outside_ascii = len(text) - len(text.encode("ascii", "ignore")) + text.count("\0")
    return outside_ascii, reading.encoding == "latin_1"
