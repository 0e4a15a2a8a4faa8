import io
import zipfile

from playwright.sync_api import expect

import dcnn_viz as dv
from dcnn_viz.saving.graphml import graphml


def test_a_file_outlasts_reruns_and_a_failed_fetch_and_is_then_no_longer_served(visit):
    visitor, held = visit("sample=karate"), []
    visitor.page.route("**/media/*", lambda route: held.append(route), times=1)
    with visitor.page.expect_request("**/media/*") as first:
        visitor.button("Save").click()
    visitor.tab("Edit")
    visitor.tab("Diffuse")
    with visitor.page.expect_download() as pending:
        held[0].abort()
    assert pending.value.suggested_filename == "workspace.dcnn"
    assert zipfile.ZipFile(pending.value.path()).testzip() is None
    expect(visitor.page.locator(".st-key-downloads")).to_have_count(0)
    visitor.settle()
    assert visitor.page.request.get(first.value.url).status == 404


def test_files_that_are_asked_for_in_a_row_all_come_once(visit):
    visitor, files = visit("sample=karate"), []
    visitor.page.on("download", lambda file: files.append(file))
    visitor.train()
    visitor.press("Export")
    for label in ("Refitted on all labels", "Keras model", "K", "GraphML"):
        visitor.button(label).click()
    while len(files) < 4:
        visitor.page.wait_for_event("download")
    expect(visitor.page.locator(".st-key-downloads")).to_have_count(0)
    by_name = {file.suggested_filename: file.path().read_bytes() for file in files}
    assert len(files) == 4
    assert set(by_name) == {"predictions-refitted.csv", "dcnn.keras", "kernel.csv", "graph.graphml"}
    assert "config.json" in zipfile.ZipFile(io.BytesIO(by_name["dcnn.keras"])).namelist()


def test_a_large_file_comes_whole_in_pieces(visit):
    visitor, ranges = visit("sample=cora-ml"), []
    visitor.page.on("request", lambda request: "/media/" in request.url and ranges.append(request.headers["range"]))
    visitor.press("Export")
    assert visitor.download("GraphML") == graphml(dv.sample("cora-ml"), None)
    assert len(set(ranges)) > 1
