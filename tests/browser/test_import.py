import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 800}}


@pytest.fixture
def write(tmp_path):
    def write(name, *lines):
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def edges(write):
    return write("edges.csv", "source,target,year", *(f"n{i},n{(i + 1) % 40},{2000 + i % 3}" for i in range(40)))


@pytest.fixture
def nodes(write):
    return write("nodes.csv", "id,class,pay", *(f"n{i},{'ab'[i // 20]},{1000.5 + 37 * i}" for i in range(40)))


def role(visitor, column):
    return visitor.page.get_by_label(f"Role of {column}", exact=True)


def answer(visitor, words):
    return visitor.page.locator(".dv-answers").get_by_role("button", name=words)


def test_an_ordinary_file_shows_its_rows_beside_the_plot_and_a_role_changes_there(visit, edges, nodes):
    visitor = visit(viewport={"width": 1280, "height": 720})
    visitor.upload(edges, nodes)
    expect(visitor.page.get_by_label("First rows of nodes.csv")).to_contain_text("1037.5")
    expect(role(visitor, "class")).to_have_value("class")
    expect(visitor.page.locator(".dv-question")).to_have_count(0)
    expect(visitor.page.locator(".dv-stage")).to_be_in_viewport(ratio=1)

    role(visitor, "pay").select_option("class")
    expect(answer(visitor, "Thirds")).to_contain_text("3 classes")
    answer(visitor, "Thirds").click()
    expect(visitor.page.locator(".st-key-counts")).to_contain_text("3 classes")
    expect(visitor.page.locator(".dv-question")).to_have_count(0)
    visitor.tab("Train")
    expect(role(visitor, "pay")).to_have_count(0)


def test_files_are_listed_and_can_be_replaced_or_removed(visit, write, edges, nodes):
    visitor = visit()
    visitor.upload(edges, nodes)
    files = visitor.page.locator(".dv-file")
    expect(files).to_have_text(["edges.csvedges", "nodes.csvnodes"])
    visitor.page.get_by_role("button", name="Replace edges.csv").click()
    replacement = visitor.page.get_by_test_id("stPopoverBody").locator("input[type=file]")
    replacement.set_input_files(write("march.csv", "source,target", "n1,n2", "n2,n30"))
    expect(files).to_have_text(["march.csvedges", "nodes.csvnodes"])
    visitor.sees("40 nodes · 2 edges")
    visitor.page.get_by_role("button", name="Remove nodes.csv").click()
    visitor.sees("3 nodes · 2 edges")
    expect(files).to_have_count(1)


def test_a_node_table_that_does_not_match_is_reported_once_and_changes_nothing(visit, write, edges, nodes):
    visitor = visit()
    visitor.upload(edges, nodes)
    visitor.upload(write("nodes.csv", "id,class", "x,a", "y,b", "z,a"))
    expect(visitor.page.get_by_text("Use the same ids").filter(visible=True)).to_have_count(1)
    visitor.press("Dismiss")
    visitor.sees("40 nodes · 40 edges")


def test_on_a_phone_a_question_comes_into_view_with_what_each_answer_gives(visit, write):
    visitor = visit(**PHONE)
    visitor.upload(write("ratings.csv", "user_id,movie_id", "1,1", "1,2", "2,1", "3,3", "4,2"))
    expect(answer(visitor, "4 nodes")).to_be_in_viewport()
    answer(visitor, "7 nodes").click()
    expect(visitor.page.locator(".st-key-counts")).to_contain_text("7 nodes")


def test_one_of_thousands_of_columns_can_be_found_on_a_phone(visit, write, edges):
    header = ",".join(["id", *(f"<b>word{number}</b>" for number in range(3000)), "class"])
    rows = (",".join([f"n{i}", *[f"{i}.5"] * 3000, "ab"[i % 2]]) for i in range(40))
    visitor = visit(**PHONE)
    visitor.upload(edges, write("nodes.csv", header, *rows))
    expect(role(visitor, "class")).to_have_value("class")
    search = visitor.page.get_by_label("Find a column of nodes.csv")
    search.press_sequentially("word2999")
    role(visitor, "<b>word2999</b>").select_option("unused")
    expect(visitor.page.locator(".st-key-counts")).to_contain_text("2,999 features")
    expect(search).to_have_value("word2999")
    assert visitor.page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")


def test_clicking_tabs_during_an_upload_loses_neither(visit, write):
    large = write("large.csv", "source,target", *(f"n{i % 9000},n{i * 7 % 8999}" for i in range(200_000)))
    visitor = visit()
    visitor.page.locator("input[type=file]").set_input_files(large)
    for name in ("Train", "Explain", "Edit"):
        visitor.page.get_by_role("tab", name=name).click()
    visitor.sees("9,000 nodes")
    expect(visitor.page.get_by_role("tab", name="Edit")).to_have_attribute("aria-selected", "true")
