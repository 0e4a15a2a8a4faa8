import re
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest

import dcnn_viz as dv
from tests.learning.graphs import CASES, labelled, planted, with_columns


class Page(HTMLParser):
    """The words of a report by section, and its elements."""

    def __init__(self, run, folder, comparison=None):
        super().__init__()
        self.elements, self.sections, self._section = [], {}, "top"
        dv.report(run, folder / "report.html", comparison=comparison)
        self.source = (folder / "report.html").read_text("utf-8")
        self.feed(self.source)
        self.sections = {title: " ".join(text.split()) for title, text in self.sections.items()}

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, text):
        if self.lasttag == "h2" and text.strip():
            self._section = text
        elif self.lasttag != "style":
            self.sections[self._section] = f"{self.sections.get(self._section, '')} {text}"


def test_a_column_may_be_named_as_a_structural_feature_is(tmp_path):
    graph = labelled([(0, 1)], list("ab") * 20, **{"log degree": np.arange(40) % 2})
    assert "log degree" in Page(dv.train(graph, structure=("degree",)), tmp_path).sections["What drives it"]


def test_a_given_split_is_reported_though_the_files_own_could_not_train(tmp_path):
    graph = with_columns(planted(30), part="test")
    graph = replace(graph, nodes=replace(graph.nodes, split="part"))
    run = dv.train(graph, split={"0": "train", "1": "train", "2": "test"}, epochs=1)
    assert "split=saved.split" in Page(run, tmp_path).sections["How to reproduce it"]


def test_it_refuses_the_comparison_of_another_graph_and_what_is_no_path(tmp_path):
    run, table = dv.train(planted(45), epochs=1), dv.compare(planted(48), seeds=1, epochs=1)
    with pytest.raises(dv.GraphError, match="another graph"):
        dv.report(run, tmp_path / "report.html", table)
    with pytest.raises(dv.GraphError, match="written to a path"):
        dv.report(run, table)


def test_it_holds_the_figures_of_the_run_and_the_comparison(tmp_path):
    graph = planted(120, signal=2)
    graph = with_columns(graph, **{"class": graph.nodes.frame["class"].mask(np.arange(120) >= 100)})
    graph = replace(graph, notes=("Three repeated rows were merged. Pass count_repeats=True to count them.",))
    run, table = dv.train(graph, seed=4), dv.compare(graph, seeds=1, seed=4)
    page = Page(run, tmp_path, table)
    result, compared = page.sections["The result"], page.sections["Does the graph help?"]
    assert f"Test accuracy {run.test_accuracy:.1%}" in result
    assert f"{(run.split == 'train').sum()} train" in result
    found = run.predictions.query("split == 'test' and label == 'b'").eval("predicted == 'b'")
    assert f"b {(run.predictions.predicted == 'b').sum()} {len(found)} {found.mean():.0%}" in result
    assert table.attrs["verdict"] in compared
    assert all(f"{row.macro_f1:.3f} {row.mean:.1%}" in compared for row in table.itertuples())
    leading = run.importance.by_feature["a"]
    assert f"{leading.idxmax()} {leading.max():.1%}" in page.sections["What drives it"]
    surest = run.predictions.iloc[100:].confidence.idxmax()
    assert f"Reasons {surest} {run.predictions.predicted[surest]}" in page.sections["The top of the list"]
    assert "Three repeated rows were merged. The network" in page.sections["The data and the network"]
    assert "seed=4" in page.sections["How to reproduce it"]
    dots = [attributes["d"].count("h") for tag, attributes in page.elements if tag == "path"]
    assert sorted(filter(None, dots)) == sorted(run.predictions.predicted.value_counts())


def test_users_text_stays_text_and_nothing_is_fetched(tmp_path):
    def odd(word):
        return f'</title><img src="{word}">{{{{7*7}}}}'

    x = np.arange(40) % 2
    graph = labelled([(0, 1), (1, 2)], np.array([odd("a"), odd("b")])[x], **{odd("x"): x})
    nodes = replace(graph.nodes, frame=graph.nodes.frame.rename(index=odd))
    page = Page(dv.train(replace(graph, nodes=nodes, title=odd("t"), notes=(odd("n"),))), tmp_path)
    words = " ".join(page.sections.values())
    assert all(odd(word) in words for word in "abxtn")
    assert any(odd(row) in page.sections["The top of the list"] for row in range(40))
    assert not {"img", "script", "link", "iframe"} & {tag for tag, _ in page.elements}
    assert not any({"src", "href"} & attributes.keys() for _, attributes in page.elements)
    assert not re.search(r"url\(|@import", page.source)


@pytest.mark.parametrize("case", ["edges", "graphs", "no hops", "edge features"])
def test_every_task_has_a_report(tmp_path, case):
    graph, settings = CASES[case]
    run = dv.train(graph, epochs=5, **settings)
    page = Page(run, tmp_path)
    assert "Does the graph help?" not in page.sections
    assert f"Each {run.task.kind} has the colour" in page.sections["The predictions on the graph"]
    assert ("No label was held out" in page.sections["The result"]) == (run.test_accuracy is None)
    assert not re.search(r"\b(nan|None)\b", " ".join(list(page.sections.values())[:-1]))


def test_bad_arguments_get_a_plain_message(tmp_path):
    run = dv.train(planted(60), epochs=2)
    for arguments, words in [
        ((run.graph, tmp_path / "a.html"), "not of a Graph"),
        ((run, tmp_path / "a.html", run.predictions), "the table that compare returns"),
        ((run, tmp_path / "absent" / "a.html"), "cannot be written"),
    ]:
        with pytest.raises(dv.GraphError, match=words):
            dv.report(*arguments)


def test_the_list_gives_ids_beside_names_and_says_whose_probability_it_shows(tmp_path):
    graph = labelled([(0, 1)], list("aaab") * 10, x=np.arange(40) % 4)
    frame = graph.nodes.frame.assign(title=[f"Firm no. {row}." for row in range(40)])
    run = dv.train(replace(graph, nodes=replace(graph.nodes, frame=frame, name="title")), structure=())
    listing = Page(run, tmp_path).sections["The top of the list"]
    assert "p(b)" in listing and "Firm no. 3. 3 b" in listing
