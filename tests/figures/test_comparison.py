import numpy as np
import pandas as pd

import dcnn_viz as dv
from dcnn_viz.figures.comparison import lines

TABLE = pd.DataFrame(
    {"mean": [0.95, 0.94], "std": [0, 0.012], "macro_f1": [0.49, 0.7], "auc": [0.5, 0.88]}, ["majority", "dcnn"]
)


def test_the_figure_marks_the_measure_beside_accuracy():
    for table, marks in [
        (TABLE, {"AUC": (0.5, 0.88)}),
        (TABLE.assign(auc=np.nan), {"macro-F1": (0.49, 0.7)}),
        (TABLE[["mean", "std"]], {}),
    ]:
        assert {trace.name: trace.x for trace in dv.plot.comparison(table).data} == {"accuracy": (0.95, 0.94), **marks}


def test_a_line_has_a_spread_only_where_seeds_differ():
    assert lines(TABLE)[1][3:] == (0.88, "94.0% ± 1.2")
    assert lines(TABLE.assign(std=0))[1].accuracy == "94.0%"
