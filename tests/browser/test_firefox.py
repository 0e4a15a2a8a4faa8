"""A short tour of the main jobs in a second browser."""

import os

import pytest

from dcnn_viz.reading.samples import TEMPLATES
from tests.driver import until
from tests.firefox import FIREFOX, firefox

ROWS = "document.querySelector('.st-key-{} .js-plotly-plot')?.data?.[0].z.length"
NODES = "document.querySelector('.dv-nodes').toDataURL()"


@pytest.fixture
def tab(tmp_path_factory):
    if FIREFOX is None:
        reason = "Firefox was not found: install it, or set FIREFOX to its path"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with firefox(tmp_path_factory.mktemp("profile")) as opened:
        yield opened
        assert not opened.faults


def test_watch_search_train_explain_upload_draw_and_reload(tab, server, tmp_path):
    tab.open(f"{server.url}/?sample=cora-ml")
    tab.sees("After 1 hop")  # the opening plays by itself
    tab.wait_for(f"!!{tab.find('[title=Play]')}")
    before = tab.value(NODES)
    tab.drag(tab.spot("#dv-hops", right=0.11), tab.spot("#dv-hops", right=0.5))
    tab.sees("After 10 hops")
    for chart in ("kernel", "diffused"):
        tab.wait_for(f"{ROWS.format(chart)} === 11")
    assert tab.value(NODES) != before
    tab.click("#dv-hops", right=0.11)
    tab.sees("PX[116553,2,")
    tab.click(".st-key-kernel .dv-cells", right=0.02, down=0.1)
    tab.sees("K[116553,0,116553] = 1")
    tab.click("[role=combobox][aria-label=Feature]")
    tab.type(*"crossover", "Enter")
    tab.sees("P·X for crossover")

    tab.click("[role=tab]", "Train")
    tab.click(".st-key-train button")
    tab.click("[title='Skip to the end']")
    tab.sees("Test accuracy")
    linked = tab.node("116553")
    tab.click(".dv-switch", "Arrange by what the network sees")
    until(lambda: tab.node("116553") != linked, "the nodes to glide")
    tab.click("[role=tab]", "Explain")
    tab.sees("116553 is predicted genetic")

    for name, data in TEMPLATES.items():
        (tmp_path / name).write_bytes(data)
    tab.upload(*(tmp_path / name for name in TEMPLATES))
    tab.sees("6 nodes · 7 edges")
    tab.sees("Header row")  # the import's tables come last, and push the tabs down
    tab.click("button", "Done")
    tab.wait_for("!document.body.innerText.includes('Header row')")
    tab.click("[role=tab]", "Edit")
    tab.sees("Click to add a node")
    tab.drag(tab.node("a"), tab.node("c"), tab.node("f"))
    tab.sees("6 nodes · 8 edges")
    tab.wait_for("location.search.includes('work=')")
    tab.open(tab.value("location.href"))
    tab.sees("6 nodes · 8 edges")
