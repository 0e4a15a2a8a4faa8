import os

import pytest

from tests import driver


@pytest.fixture(scope="package")
def browser():
    if driver.CHROMIUM is None:
        reason = "Chromium was not found: install it, or set CHROMIUM to its path"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with driver.chromium() as running:
        yield running


@pytest.fixture(scope="package")
def server(browser):
    with driver.streamlit() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens visitors, and fails the test if any of them met a script error, a traceback or another host."""
    visitors = []

    def open_visitor(query="", url=server.url, **options):
        visitors.append(driver.Visitor(browser, url, query, **options))
        return visitors[-1]

    yield open_visitor
    faults = [fault for visitor in visitors for fault in visitor.faults]
    for visitor in visitors:
        visitor.context.close()
    assert not faults
