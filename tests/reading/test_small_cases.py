"""Small inputs that each stand for a kind of misreading. One with `or_error` may stop with that message instead."""

import json
import re
from pathlib import Path

import pytest
from scipy import sparse

import dcnn_viz as dv
from dcnn_viz.reading.questions import OpenQuestion

CASES = json.loads(Path(__file__).with_name("small_cases.json").read_text("utf-8"))
REFUSED = ("multiline-adjlist", "spreadsheet-errors-as-ends", "saved-error-page")
RIGHT_ANSWERS = {"ragged-adjacency-csv": 0, "user-movie-ids": 0, "pipe-targets": 0, "first-row-looks-like-counts": 1}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_a_small_case(case, tmp_path):
    for name, text in case["files"].items():
        (tmp_path / name).write_text(text, "utf-8")
    files = [tmp_path / case[key] for key in ("edges", "nodes_file") if case[key]]
    options, expected = case.get("options", {}), dict(case["expect"])
    if case["case"] in (*REFUSED, *RIGHT_ANSWERS):
        with pytest.raises(dv.GraphError, match=case["or_error"]) as caught:
            dv.read_graph(*files)
        if not isinstance(caught.value, OpenQuestion):
            assert case["case"] in REFUSED
            return
        options = caught.value.question.answers[RIGHT_ANSWERS[case["case"]]].choices
    graph = dv.read_graph(*files, **options)
    features = list(graph.nodes.encoded.names)
    assert re.search(expected.pop("note", ""), " ".join(graph.notes))
    assert not set(expected.pop("no_features", ())) & set(features)
    found = {
        "nodes": len(graph.nodes),
        "pairs": sparse.triu(graph.adjacency + graph.adjacency.T, k=1).nnz,
        "directed": graph.directed,
        "total_weight": sparse.triu(graph.adjacency, k=1).sum(),
        "classes": len(graph.nodes.classes),
        "unlabelled": graph.labels.count(None),
        "features": features,
        "feature_count": len(features),
    }
    assert {key: found[key] for key in expected} == expected
