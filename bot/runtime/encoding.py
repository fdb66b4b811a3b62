"""Turns bytes into text, however an editor or another program saved them."""

from io import BytesIO

_FIRST_LINES = 12


def decode_text(data: bytes) -> str:
    """Return the text, without any byte-order mark. Bytes that are no text become `\\ufffd`."""
    # Imported on first use, since the detector takes about 35 MB for good.
    import chardet

    # Pages of plain figures would drown the few names that show the encoding.
    sample = b"".join(
        line
        for n, line in enumerate(BytesIO(data))
        if n < _FIRST_LINES or not line.isascii() or 0 in line
    )
    found = chardet.detect(
        sample,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        max_bytes=len(sample) + 1,
    )
    return data.decode(found["encoding"] or "utf-8", "replace")
