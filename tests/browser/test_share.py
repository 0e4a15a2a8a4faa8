def test_copy_puts_the_link_on_the_clipboard(visit):
    visitor = visit("sample=karate&hops=3", permissions=["clipboard-read"])
    visitor.press("Share")
    visitor.press("Copy")
    visitor.sees("Copied")
    copied = visitor.page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == f"{visitor.url}?v=2&sample=karate&hops=3"
