"""Writes a palette PNG from bands of rows that are compressed apart, and so can be reused.

Compression is most of a board's cost, and most bands of a board have been seen before.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image
from zlib_ng import zlib_ng as zlib

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))
_ZLIB_HEADER = b"\x78\x01"
_EMPTY_FINAL_BLOCK = b"\x03\x00"
_ADLER_MODULUS = 65521


class Band(NamedTuple):
    deflated: bytes
    adler: int
    length: int
    """Of the rows before compression."""


def rows(indexes: Image.Image) -> Image.Image:
    """Shifted right by a column of zeros: each PNG row starts with its filter, 0 for none."""
    return indexes.crop((-1, 0, *indexes.size))


def compress(band: Image.Image, *, quickly: bool = False) -> Band:
    """Compress a band from `rows`. A sync flush ends it on a byte, so any other can follow.

    zlib-ng makes a small file in two thirds of zlib's time. ISA-L makes a larger one much sooner.
    """
    raw, raw_stream = band.tobytes(), -zlib.MAX_WBITS
    deflater = (
        isal_zlib.compressobj(1, wbits=raw_stream)
        if quickly
        else zlib.compressobj(6, wbits=raw_stream)
    )
    deflated = deflater.compress(raw) + deflater.flush(zlib.Z_SYNC_FLUSH)
    return Band(deflated, isal_zlib.adler32(raw), len(raw))


def assemble(size: tuple[int, int], colors: bytes, bands: Sequence[Band]) -> bytes:
    stream = [_ZLIB_HEADER, *(band.deflated for band in bands), _EMPTY_FINAL_BLOCK, _adler(bands)]
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">II", *size) + _EIGHT_BIT_PALETTE),
            _chunk(b"PLTE", colors),
            _chunk(b"IDAT", b"".join(stream)),
            _chunk(b"IEND", b""),
        )
    )


def _adler(bands: Sequence[Band]) -> bytes:
    """The checksum of the whole from those of the parts, each of which counted from 1."""
    total, running = 1, 0
    for band in bands:
        band_running, band_total = divmod(band.adler, 1 << 16)
        running += band_running + band.length * (total - 1)
        total += band_total - 1
    return struct.pack(">HH", running % _ADLER_MODULUS, total % _ADLER_MODULUS)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return (
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))
    )
