"""Small files that would unpack to too much."""

import gzip

import pandas as pd
import pytest

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_BYTES
from dcnn_viz.reading.files.archives import unzip
from tests.reading.examples import EDGES_CSV, WITHOUT_CLASSES, parquet
from tests.reading.helpers import imported, read, source, zipped


def test_small_files_that_unpack_past_the_limit():
    huge = bytes(MAX_BYTES + 1)
    repeated = pd.DataFrame({"source": pd.Categorical(["x" * 2**20] * 200), "target": "y"})
    for content in (gzip.compress(huge, 1), parquet(repeated)):
        with pytest.raises(GraphError, match="once unpacked"):
            read(content)
    with pytest.raises(GraphError, match="once unpacked"):
        unzip(source("a.zip", zipped({"a.csv": huge})))


def test_a_workbook_with_one_far_cell():
    files = unzip(source("g.xlsx", WITHOUT_CLASSES["unsplit.xlsx"]))
    files["xl/worksheets/sheet2.xml"] = files["xl/worksheets/sheet2.xml"].replace(b'r="A3"', b'r="ZZ1000000"')
    with pytest.raises(GraphError, match="cells, and the limit"):
        read(zipped(files))


def test_exported_settings_are_skipped_without_a_word():
    plain = imported(zipped({"edges.csv": EDGES_CSV})).notes
    assert imported(zipped({"edges.csv": EDGES_CSV, "dcnn_settings.json": '{"hops": 2}'})).notes == plain
    assert imported('{"hops": 2}', EDGES_CSV, name="dcnn_settings.json").notes == plain
