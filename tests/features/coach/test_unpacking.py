"""Zips, and the limits on what one request may hold."""

import io
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from bot.backgammon.rules import Refusal
from bot.features.coach.service.unpacking import MOST_BYTES, MOST_FILES, File, unpack


def zipped(files, compression=ZIP_DEFLATED):
    packed = io.BytesIO()
    with ZipFile(packed, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def many(count):
    return zipped({f"{number}.mat": b"x" for number in range(count)})


def test_a_zip_gives_its_files_by_name_without_folders_or_hidden_files():
    files = {"m/": b"", "m/b.mat": b"B", "m/a.mat": b"A", "__MACOSX/m/._a.mat": b"?"}
    unpacked = unpack([File("any name", zipped(files)), File("c.mat", b"C")])
    assert unpacked == [("a.mat", b"A"), ("b.mat", b"B"), ("c.mat", b"C")]
    assert len(unpack([File("full.zip", many(MOST_FILES))])) == MOST_FILES


@pytest.mark.parametrize(
    ("attachments", "reason"),
    [
        (lambda: [many(MOST_FILES + 1)], "up to 20 files"),
        (lambda: [many(MOST_FILES), b"one more"], "up to 20 files"),
        (lambda: [zipped({"a": bytes(MOST_BYTES // 2 + 1)})] * 2, "20 MB"),
        (lambda: [zipped({})], "holds no file"),
        (lambda: [many(2)[:-30]], "cannot open"),
        (lambda: [zipped({"a": b"x"}, ZIP_BZIP2)], "cannot open"),
    ],
)
def test_too_much_or_an_unreadable_zip_is_refused(attachments, reason):
    with pytest.raises(Refusal, match=reason):
        unpack([File("a.zip", data) for data in attachments()])


def test_damage_to_any_byte_of_a_zip_is_at_worst_refused():
    whole, outcomes = zipped({"a.mat": b"match " * 20}), set()
    for place in range(4, len(whole)):
        for flipped in (0x01, 0x40, 0xFF):
            damaged = whole[:place] + bytes([whole[place] ^ flipped]) + whole[place + 1 :]
            try:
                outcomes.update(file.data for file in unpack([File("a.zip", damaged)]))
            except Refusal:
                outcomes.add("refused")
    assert outcomes == {b"match " * 20, "refused"}
