"""Turns bytes into text, however an editor or another program saved them."""

from bot.runtime.i18n import ENGLISH

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CODE_PAGES = {"el": "cp1253", "ja": "cp932", "tr": "cp1254"}
"""What Windows saves in. Our other languages share Windows-1252."""


def decode_text(data: bytes, language: str = ENGLISH) -> str:
    """Read Unicode, or the language's Windows code page. Bytes that are no text become `\\ufffd`.

    A few names are too little to tell one code page from another, so the language decides that.
    """
    # Imported on first use, since the detector takes about 35 MB for good.
    import chardet

    code_page = _CODE_PAGES.get(language, "cp1252")
    found = chardet.detect(
        data,
        include_encodings=[*_UNICODE, code_page],
        no_match_encoding=code_page,
        compat_names=False,
        max_bytes=len(data) + 1,
    )
    return data.decode(found["encoding"] or code_page, "replace")
