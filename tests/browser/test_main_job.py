import csv
import io

import pytest
from playwright.sync_api import expect

from tests.graphs import AWKWARD_NAMES


@pytest.fixture
def two_files(tmp_path):
    """Two rings of twenty, joined by one edge."""
    ring = [(f"{side}{i}", f"{side}{(i + step) % 20}") for side in "ab" for i in range(20) for step in (1, 2)]
    edges, nodes = tmp_path / "edges.csv", tmp_path / "nodes.csv"
    edges.write_text("source,target,weight\n" + "".join(f"{u},{v},1\n" for u, v in [*ring, ("a0", "b0")]))
    rows = [f"{side}{i},{side}-side,{(side == 'a') + i % 3}\n" for side in "ab" for i in range(20)]
    nodes.write_text("id,class,score\n" + "".join(rows))
    return edges, nodes


def test_upload_slide_open_edit_and_train(visit, two_files):
    visitor = visit()
    visitor.click_cell("diffused", 1, 1)
    visitor.sees("PX[1,1,0] = ⅓·2 + ¼·5 + ½·9 = 6.4167")
    visitor.upload(*two_files)
    visitor.sees("40 nodes · 81 edges")
    expect(visitor.box("Normalization")).to_have_value("Random walk")

    visitor.slide("ArrowRight")
    visitor.sees("After 3 hops")
    assert len(visitor.heatmap("kernel")) == len(visitor.heatmap("diffused")) == 4
    visitor.click_cell("kernel", 1, 1)
    visitor.sees("K[a0,1,a1] = ⅕ = 0.2")

    visitor.tab("Edit")
    place = visitor.node("b7")
    visitor.type_in_last_column(row=0, text="6")
    assert visitor.node("b7") == place
    visitor.tab("Diffuse")
    visitor.sees("K[a0,1,a1] = ⅗ = 0.6")

    visitor.tab("Train")
    before = visitor.colours()
    visitor.page.emulate_media(reduced_motion="no-preference")
    visitor.button("Train").click()
    visitor.press("Pause")
    visitor.press("Reset")
    untrained = visitor.colours()
    visitor.press("Step")
    visitor.sees("epoch 1 of")
    visitor.press("Skip to the end")
    visitor.sees("Test accuracy")
    assert len({before, untrained, visitor.colours()}) == 3
    visitor.page.get_by_role("button", name="Export").click()
    rows = list(csv.DictReader(io.StringIO(visitor.download("Predictions").decode("utf-8-sig"))))
    assert sum(row["dcnn_predicted"] == row["class"] for row in rows) >= 34

    visitor.slide("ArrowLeft")
    visitor.sees("It was trained with hops 3")


def test_files_join_in_either_order_and_a_guess_can_be_changed(visit, two_files):
    visitor = visit()
    visitor.upload(two_files[1])
    visitor.upload(two_files[0])
    visitor.sees("40 nodes · 81 edges · 1 feature · 2 classes")
    visitor.settle()
    visitor.page.reload()
    visitor.press("Check the import")
    visitor.text("Directed").click()
    visitor.sees("81 directed edges")


def test_bad_input_keeps_the_graph_and_offers_a_way_on(visit, tmp_path):
    visitor = visit("sample=karate")
    (tmp_path / "noise.csv").write_bytes(bytes(range(256)) * 9)
    visitor.upload(tmp_path / "noise.csv")
    expect(visitor.page.get_by_role("alert")).to_contain_text("noise.csv")
    visitor.sees("34 nodes")
    (tmp_path / "signed.csv").write_text("source,target,weight\na,b,1\nb,c,-2\n")
    visitor.upload(tmp_path / "signed.csv")
    expect(visitor.page.get_by_role("alert")).to_contain_text("line 3")
    visitor.page.locator(".dv-answers button").first.click()
    visitor.sees("3 nodes · 2 edges")
    visitor.press("Undo")
    visitor.sees("34 nodes")


def test_names_stay_text(visit, tmp_path):
    visitor, names = visit(), AWKWARD_NAMES[:4]
    with open(tmp_path / "edges.csv", "w", newline="") as file:
        csv.writer(file).writerows([("source", "target"), *((names[0], name) for name in names[1:])])
    with open(tmp_path / "nodes.csv", "w", newline="") as file:
        rows = [(name, names[place % 2], place**2) for place, name in enumerate(names)]
        csv.writer(file).writerows([("id", "class", names[1]), *rows])
    visitor.upload(tmp_path / "edges.csv", tmp_path / "nodes.csv")
    visitor.sees("K for node <b>x</b>")
    visitor.sees(f"P·X for {names[1]}")
    ticks = visitor.page.locator(".st-key-kernel .dv-columns span")
    expect(ticks).to_have_text(["<b>x</b>", names[1][:10] + "…", "$x$", "=1+1"])
    visitor.press("Check the import")
    visitor.train()
    visitor.tab("Explain")
    visitor.sees("Node <b>x</b> is predicted <b>x</b>")
    assert visitor.page.locator("img").count() == 0
    assert "x" not in visitor.page.url.partition("?")[2].replace("explain", "")


def test_search_click_and_keyboard_select_on_cora(visit):
    visitor = visit("sample=cora")
    visitor.box("Node").fill("1154500")
    visitor.page.keyboard.press("Enter")
    visitor.sees("K for node 1154500")
    visitor.page.mouse.click(*visitor.node("35"))
    visitor.sees("K for node 35")
    for key in ("ArrowDown", "Enter"):
        visitor.page.locator(".st-key-kernel .dv-frame").press(key)
    visitor.sees("K[35,1,35] = 0")


def test_explain_and_compare(visit):
    visitor = visit("sample=cora")
    visitor.train()
    visitor.tab("Explain")
    visitor.option("Ranked list")
    visitor.choose("Show", "Wrong")
    visitor.page.locator(".dv-ranked button").first.click()
    visitor.option("This node")
    visitor.sees("its label is")
    visitor.choose("Sample", "Opposites")
    visitor.tab("Compare")
    visitor.press("Run the comparison")
    visitor.press("Sweep the hops")
    visitor.sees("The graph helps")
    visitor.sees("Validation recommends")
    visitor.slide("End")
    visitor.press("Apply")
    expect(visitor.button("Applied")).to_be_disabled()


def test_edges_and_whole_graphs(visit):
    visitor = visit("sample=relations")
    visitor.train()
    visitor.tab("Explain")
    visitor.page.mouse.click(*visitor.edge("10", "11"))
    visitor.sees("Edge 10 – 11 is predicted")
    plain = visitor.colours()
    visitor.text("Draw edges as nodes").click()
    visitor.settle()
    assert visitor.colours() != plain

    visitor.choose("Sample", "MUTAG")
    visitor.train()
    card = visitor.page.locator(".dv-gallery button").nth(4)
    assert "Predicted" in card.get_attribute("title")
    card.click()
    visitor.tab("Explain")
    visitor.sees("Graph 5 is predicted")
    visitor.tab("Diffuse")
    visitor.click_cell("diffused", 1, len(visitor.heatmap("diffused")[0]) - 1)
    visitor.sees("mean at hop 1")


def test_a_row_is_typed_to_its_end_and_a_bad_value_changes_nothing(visit):
    visitor = visit("tab=edit")
    keyboard = visitor.page.keyboard
    visitor.page.get_by_test_id("stDataFrame").click(position={"x": 70, "y": 35 * 5 + 52})
    for text, key in (("2", "Tab"), ("4", "Tab"), ("3", "Enter")):
        visitor.settle()
        keyboard.type(text)
        visitor.settle()
        keyboard.press(key)
    visitor.sees("6 edges")
    visitor.settle()
    visitor.tab("Train")
    visitor.tab("Edit")
    visitor.type_in_last_column(row=1, text="5")
    visitor.type_in_last_column(row=0, text="-1")
    visitor.sees("A weight cannot be negative")
    visitor.tab("Diffuse")
    visitor.option("Matrices")
    visitor.option("A")
    A = visitor.heatmap("matrix-chart")
    assert (A[2][4], A[0][3], A[0][1]) == (3, 5, 1)
