from playwright.sync_api import expect


def test_the_comparison_fills_its_table_and_goes_into_the_report(visit):
    visitor = visit("sample=opposites")
    visitor.train()
    visitor.tab("Compare")
    visitor.press("Run the comparison")
    visitor.sees("The graph helps: by AUC")
    visitor.sees("The split was dealt by each seed")
    expect(visitor.page.locator(".dv-methods .dv-meter")).to_have_count(7)
    visitor.press("Export")
    assert "The graph helps: by AUC" in visitor.download("Report").decode()


def test_quick_rows_show_while_the_slow_ones_run_and_outlast_a_cancel(visit):
    visitor = visit("sample=cora&tab=compare")
    visitor.button("Run the comparison").click()
    visitor.sees("So far: The graph helps")
    expect(visitor.page.locator(".dv-methods tr", has_text="GCN")).to_contain_text("to come")
    visitor.press("Cancel")
    expect(visitor.page.locator(".dv-methods tr", has_text="GCN")).to_contain_text("not finished")
    expect(visitor.page.locator(".dv-methods tr", has_text="DCNN")).to_contain_text("%")
