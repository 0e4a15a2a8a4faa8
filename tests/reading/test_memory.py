"""The estimate of an import's memory."""

import gzip

import pytest

from dcnn_viz.reading.importer import import_files
from dcnn_viz.reading.memory import parsing_bytes
from tests.reading.examples import WITH_CLASSES, WITHOUT_CLASSES
from tests.reading.helpers import ring, source


def test_the_estimate_grows_with_what_a_file_unpacks_to():
    text = ring(range(100_000)).encode()
    plain, packed, small = (parsing_bytes(source("e", data)) for data in (text, gzip.compress(text), b"a,b"))
    imported = import_files([source("e", text)])
    assert plain == packed > small + imported.parsed.nbytes + sum(table.nbytes for table in imported.graph.tables)


@pytest.mark.parametrize("name", WITH_CLASSES | WITHOUT_CLASSES)
def test_a_small_file_needs_little_even_if_it_is_damaged(name):
    whole = source(name, (WITH_CLASSES | WITHOUT_CLASSES)[name])
    assert max(parsing_bytes(whole), parsing_bytes(whole._replace(data=whole.data[:-20]))) < 2**26
