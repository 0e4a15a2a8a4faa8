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
from dcnn_viz.reading.sources import Source, parsing

_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_NOT_DATA = re.compile(r"(^|/)(__MACOSX/|\.[^/]+$|(readme|licen[cs]e|citation|meta\.)[^/]*$)", re.IGNORECASE)


def check_size(size: int, name: str, limit: int | None = None) -> None:
    limit = MAX_BYTES if limit is None else limit
    if size > limit:
        raise GraphError(f"{name} holds more than the limit of {limit // MEGABYTE} MB. Use a smaller part of it.")


def is_zip(source: Source) -> bool:
    return source.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def decompress(source: Source) -> Source:
    """Undo gzip, bzip2 or xz. Any other file comes back as it is."""
    for magic, opener in _DECOMPRESSORS.items():
        if re.match(magic, source.data):
            with parsing(source.name, "a compressed file"), opener(io.BytesIO(source.data)) as stream:
                data = stream.read(MAX_BYTES + 1)
            check_size(len(data), f"{source.name}, once unpacked,")
            return Source(re.sub(r"(?i)\.(gz|gzip|bz2|xz)$", "", source.name), data)
    return source


def unzip(source: Source, limit: int | None = None) -> dict[str, bytes]:
    """The files in a zip, by their path inside it."""
    with parsing(source.name, "a zip file"), zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        _check_members([member.file_size for member in members], source.name, limit)
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            # zipfile puts no bound on what its other methods unpack in one step.
            raise GraphError(f"{source.name} uses an unusual kind of compression. Zip it again with default settings.")
        return {member.filename: archive.open(member).read(member.file_size) for member in members}


def _untar(source: Source) -> dict[str, bytes]:
    with parsing(source.name, "a tar file"), tarfile.open(fileobj=io.BytesIO(source.data), mode="r:") as archive:
        members = [member for member in archive if member.isfile()]
        _check_members([member.size for member in members], source.name)
        return {member.name: stream.read() for member in members if (stream := archive.extractfile(member))}


def _check_members(sizes: list[int], name: str, limit: int | None = None) -> None:
    check_limit(len(sizes), MAX_FILES, "files", name)
    check_size(sum(sizes), f"{name}, once unpacked,", limit)


def is_archive(source: Source) -> bool:
    return is_zip(source) or source.data[257:262] == b"ustar"


def data_files(archive: Source) -> list[Source]:
    """What an archive holds, without its folders, READMEs and hidden files."""
    files, size = [], 0
    for path, data in (unzip(archive) if is_zip(archive) else _untar(archive)).items():
        if not _NOT_DATA.search(path):
            files.append(decompress(Source(path.rpartition("/")[2], data)))
            size += len(files[-1].data)
            check_size(size, f"{archive.name}, once unpacked,")
    return files
