"""A finished run's scores, with what a reader needs to judge them."""

import streamlit as st

from dcnn_viz.core.wording import quoted
from dcnn_viz.figures import training as figures
from dcnn_viz.learning.findings import summary
from dcnn_viz.learning.results.run import Run
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.charts import chart
from dcnn_viz.ui.widgets.text import Html, fill, join, say

# Each score's name, format and meaning.
OF_MANY_CLASSES = {
    "macro_f1": ("Macro-F1", ".3f", "The mean F1 score of the classes, so a small one counts as much as a large one."),
}
OF_TWO_CLASSES = {
    "auc": ("AUC", ".3f", "How often an example of one class is ranked above one of the other. Guessing gets 0.5."),
    "precision": ("Precision", ".1%", "Of the examples predicted to be of the rarer class, the share that are."),
    "recall": ("Recall", ".1%", "Of the examples of the rarer class, the share that are found."),
}


def result(run: Run) -> None:
    if warnings := summary.warnings(run):
        say("{}", " ".join(warnings), style="warning")
    scores = run.scores
    with st.container(horizontal=True, key="result"):
        if scores is None:
            right, total = run.score("train")
            st.metric("Training accuracy", f"{right / total:.1%} ({right:,} of {total:,})", width="content")
        else:
            st.metric("Test accuracy", f"{scores['accuracy']:.1%}", width="content")
            for score, (name, style, meaning) in (OF_TWO_CLASSES if _has_auc(run) else OF_MANY_CLASSES).items():
                st.metric(name, format(scores[score], style), help=meaning, width="content")
    say("{}<small class='dv-below'>{}</small>", summary.score_sentence(run), _background(run))


def _has_auc(run: Run) -> bool:
    """It takes two classes, and both in the test part."""
    return (scores := run.scores) is not None and "auc" in scores.dropna()


def _background(run: Run) -> Html:
    sentences = list(run.notes)
    if run.split_summary.origin == "column" or run.test_accuracy is not None:  # else a note says that all labels train
        sentences.insert(0, summary.split_sentence(run.split_summary, f"seed {run.settings.seed}"))
    if threshold := summary.threshold_sentence(run):
        sentences.insert(0, threshold)
    if _has_auc(run):
        sentences.insert(0, f"Precision and recall are those of {quoted(run.rare_class)}.")
    if choice := summary.choice_sentence(run):
        sentences.append(fill("{} <b>Settings</b> can overrule that.", choice))
    if run.task.direction != "along":
        sentences.append("Diffuse shows the flow along the edges.")
    return join(sentences, " ")


def confusion(session: Session, run: Run) -> None:
    part = "training" if run.test_accuracy is None else "test"
    heading = fill("<b>Confusion matrix:</b> {} {}s by label and prediction.", part, run.task.kind)
    chart(session, "confusion", heading, figures.confusion(run.confusion, run.classes))
