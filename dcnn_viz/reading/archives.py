"""Unpack zip and gzip files, within the limit on bytes."""

import io
import zipfile

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_BYTES
from dcnn_viz.reading.sources import Source


def unzip(source: Source) -> dict[str, bytes]:
    """The files in a zip, by their path inside it."""
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise GraphError(f"{source.name} unpacks past the limit.")
        return {member.filename: archive.read(member) for member in archive.infolist() if not member.is_dir()}
