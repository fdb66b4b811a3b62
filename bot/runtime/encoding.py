"""Turns bytes into text, however an editor or another program saved them."""


def decode_text(data: bytes) -> str:
    """Return the text, without any byte-order mark. Bytes that are no text become `\\ufffd`."""
    # Imported on first use, since the detector takes about 35 MB for good.
    import chardet

    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        max_bytes=len(data) + 1,
    )
    return data.decode(found["encoding"] or "utf-8", "replace")
