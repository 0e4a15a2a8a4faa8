def test_a_file_outlasts_the_reruns_that_come_before_a_slow_browser_fetches_it(visit):
    visitor = visit("sample=karate")
    with visitor.page.expect_download() as pending:
        visitor.button("Save").click()
    for key in ("ArrowRight", "ArrowLeft", "ArrowRight"):
        visitor.slide(key)
    assert visitor.page.request.get(pending.value.url).body() == pending.value.path().read_bytes()
