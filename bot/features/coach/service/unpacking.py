"""Turns the attachments of one request, zips among them, into a bounded list of files."""

import io
import zlib
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bot.backgammon.rules import Refusal
from bot.runtime.i18n import Message

MOST_FILES = 20
_MOST_MEGABYTES = 20
MOST_BYTES = _MOST_MEGABYTES * 1_000_000

TOO_MUCH = Message(
    "I take up to {most} files at once, and {size} MB when they are unpacked. "
    "Send them in smaller parts.",
    most=MOST_FILES,
    size=_MOST_MEGABYTES,
)
_BAD_ZIP = Message(
    "I cannot open that zip. It is damaged, has a password, or is packed in an unusual way."
)


class File(NamedTuple):
    name: str
    data: bytes


def unpack(attachments: Iterable[File]) -> list[File]:
    """Return the files, with each zip's in its place and in the order of their names."""
    files: list[File] = []
    for attachment in attachments:
        is_zip = attachment.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))
        room = MOST_BYTES - sum(len(file.data) for file in files)
        files += _members(attachment.data, room) if is_zip else [attachment]
        if len(files) > MOST_FILES or sum(len(file.data) for file in files) > MOST_BYTES:
            raise Refusal(TOO_MUCH)
    if not files:
        raise Refusal(Message("That zip holds no file."))
    return files


def _members(data: bytes, room: int) -> Iterator[File]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            wanted = sorted(filter(_is_wanted, archive.infolist()), key=lambda m: m.filename)
            if len(wanted) > MOST_FILES or sum(member.file_size for member in wanted) > room:
                raise Refusal(TOO_MUCH)
            for member in wanted:
                # Only these two are unpacked no further than they are read.
                if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise Refusal(_BAD_ZIP)
                with archive.open(member) as stream:
                    yield File(PurePosixPath(member.filename).name, stream.read(member.file_size))
    except Refusal:
        raise
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error) as error:
        raise Refusal(_BAD_ZIP) from error


def _is_wanted(member: ZipInfo) -> bool:
    """Leave out folders, and the hidden files that macOS adds."""
    name = member.filename
    return not (name.endswith("/") or PurePosixPath(name).name.startswith("."))
