"""Makes typed text comparable, whatever keyboard it came from."""

import re
import unicodedata

# Latin and Greek accents only: the Japanese voicing marks make a different letter.
_ACCENTS = re.compile("[\u0300-\u036f]")
_LOOKALIKES = str.maketrans("ı’ʼ−–", "i''--")


def fold(text: str) -> str:
    """Return the text without case, accents, character width or spare spaces.

    Compare names by this, so that `izmir kupasi` finds `İzmir Kupası`.
    """
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(unicodedata.normalize("NFC", letters).translate(_LOOKALIKES).split())
