"""The Edit tab's tables and tools, in the browser."""

from playwright.sync_api import expect


def cells(visitor, row):
    return visitor.page.get_by_test_id("stDataFrame").locator("tbody tr").nth(row).locator("td")


def paste(visitor, row, text):
    table = visitor.page.get_by_test_id("stDataFrame")
    visitor.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    table.click(position={"x": 80, "y": 35 * row + 52})
    visitor.settle()
    visitor.page.keyboard.press("Control+v")


def test_a_number_cell_takes_a_decimal_comma_and_an_exponent(visit):
    visitor = visit("tab=edit")
    visitor.type_in_last_column(0, "1,5")
    visitor.type_in_last_column(2, "1e3")
    visitor.type_in_last_column(4, "many")
    visitor.sees('Left out 1 row. A weight must be a number of ordinary size, not "many".')
    for row, weight in enumerate(["1.5", "1", "1000", "1", "1"]):
        expect(cells(visitor, row).last).to_have_text(weight)


def test_a_duplicate_leaves_the_rest_of_a_pasted_block(visit):
    visitor = visit("tab=edit", permissions=["clipboard-read", "clipboard-write"])
    paste(visitor, 4, "0\t2\n1\t0\n4\tnew")
    visitor.sees('Left out 1 row. "1" and "0" are linked already.')
    visitor.sees("6 nodes · 6 edges")


def test_draw_one_puts_the_draw_tool_in_hand(visit):
    visitor = visit("tab=edit")
    visitor.press("Erase")
    visitor.press("Draw one")
    visitor.page.mouse.click(*visitor.spot(0.5, 0.5))
    visitor.sees("1 node · 0 edges")
