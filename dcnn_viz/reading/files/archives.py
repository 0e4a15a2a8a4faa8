"""Unpack compressed files and archives, within the limit on bytes."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable
from typing import Any

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_BYTES, MAX_FILES, MEGABYTE, check_limit
from dcnn_viz.reading.files.file import File, parsing
from dcnn_viz.reading.sources import Source

_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_NOT_DATA = re.compile(r"(^|/)(__MACOSX/|\.[^/]+$|(readme|licen[cs]e|citation|meta\.)[^/]*$)", re.I)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def unpack(source: Source) -> list[File]:
    """The files of data in a source: itself, or what it holds without folders, READMEs and hidden files."""
    check_size(len(source.data), source.name)
    outer = _decompress(File(source.name, source.data, source.choices.encoding))
    if not is_archive(outer):
        return [outer]
    files, size = [], 0
    for path, data in (unzip(outer) if is_zip(outer) else _untar(outer)).items():
        if not _NOT_DATA.search(path) and not is_ours(path):
            files.append(_decompress(File(path.rpartition("/")[2], data, outer.encoding, outer.name)))
            size += len(files[-1].data)
            check_size(size, f"{outer.name}, once unpacked,")
    return files


def is_ours(path: str) -> bool:
    """The settings that this app exports beside its tables are no part of the graph."""
    return re.search(r"(^|/)dcnn_settings[^/]*\.json$", path) is not None


def is_archive(file: File) -> bool:
    """Workbooks, NumPy's arrays and some documents are zips too, but each is one file."""
    is_document = any(name.endswith(("word/document.xml", "/data.pkl")) for name in _names(file))
    return (is_zip(file) and not (is_document or is_workbook(file) or is_npz(file))) or file.data[257:262] == b"ustar"


def is_workbook(file: File) -> bool:
    is_named = is_zip(file) and file.name.lower().endswith(".xlsx")
    return is_named or "xl/workbook.xml" in _names(file) or file.data.startswith(_OLD_EXCEL)


def is_npz(file: File) -> bool:
    names = _names(file)
    return bool(names) and all(name.endswith(".npy") for name in names)


def _names(file: File) -> list[str]:
    if not is_zip(file):
        return []
    with parsing(file.name, "a zip file"), zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        return archive.namelist()


def check_size(size: int, name: str, limit: int | None = None) -> None:
    limit = MAX_BYTES if limit is None else limit
    if size > limit:
        raise GraphError(f"{name} holds more than the limit of {limit // MEGABYTE} MB. Use a smaller part of it.")


def is_zip(source: File | Source) -> bool:
    return source.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _decompress(source: File) -> File:
    """Undo gzip, bzip2 or xz. Any other file comes back as it is."""
    for magic, opener in _DECOMPRESSORS.items():
        if re.match(magic, source.data):
            with parsing(source.name, "a compressed file"), opener(io.BytesIO(source.data)) as stream:
                data = stream.read(MAX_BYTES + 1)
            check_size(len(data), f"{source.name}, once unpacked,")
            return source._replace(name=re.sub(r"(?i)\.(gz|gzip|bz2|xz)$", "", source.name), data=data)
    return source


def unzip(source: File | Source, limit: int | None = None) -> dict[str, bytes]:
    """The files in a zip, by their path inside it."""
    with parsing(source.name, "a zip file"), zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        _check_members([member.file_size for member in members], source.name, limit)
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            # zipfile puts no bound on what its other methods unpack in one step.
            raise GraphError(f"{source.name} uses an unusual kind of compression. Zip it again with default settings.")
        return {member.filename: archive.open(member).read(member.file_size) for member in members}


def _untar(source: File) -> dict[str, bytes]:
    with parsing(source.name, "a tar file"), tarfile.open(fileobj=io.BytesIO(source.data), mode="r:") as archive:
        members = [member for member in archive if member.isfile()]
        _check_members([member.size for member in members], source.name)
        return {member.name: stream.read() for member in members if (stream := archive.extractfile(member))}


def _check_members(sizes: list[int], name: str, limit: int | None = None) -> None:
    check_limit(len(sizes), MAX_FILES, "files", name)
    check_size(sum(sizes), f"{name}, once unpacked,", limit)
