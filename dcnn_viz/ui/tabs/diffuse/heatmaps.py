"""The heatmaps by hop. Each holds every row that the slider can reach, and the browser shows those up to H."""

import numpy as np
import pandas as pd

from dcnn_viz.core.features.columns import dense
from dcnn_viz.core.operators import OPERATORS
from dcnn_viz.figures.diffusion import by_hop, columns_that_matter, feature_scale
from dcnn_viz.saving.view import Cell
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.diffuse.ahead import FEW_HOPS, feature_ahead, kernel_ahead
from dcnn_viz.ui.tabs.diffuse.cells import pooled_values
from dcnn_viz.ui.widgets.charts import HEADING, chart
from dcnn_viz.ui.widgets.text import Html, fill

GATHERED = Html("the feature X as each node gathers it. <i>PX[i,h,f] = Σ<sub>j</sub> K[i,h,j] · X[j,f]</i>")


def kernel_and_feature(scene: Scene, cell: Cell) -> None:
    session, task, K, PX = scene.session, scene.task, kernel_ahead(scene), feature_ahead(scene)
    heard = columns_that_matter(K.values[: K.steady + 1], scene.scope, [scene.row])
    heard_ids = task.row_ids[heard].tolist()
    kernel = by_hop(K.values, K.scale, "node", task.row_names, heard, scene.scope)
    meaning = OPERATORS[session.settings.normalization].kernel_meaning
    chart(
        session,
        "kernel",
        fill("<b>K for {}:</b> {}. <i>K[i,h,j] = P<sup>h</sup>[i,j]</i>", scene.called(scene.row), meaning),
        kernel.figure,
        on_click=lambda hop, column: _open(scene, Cell("K", hop, scene.row_id, heard_ids[column])),
        outlined=_place(cell.hop, heard_ids, cell.j) if (cell.kind, cell.i) == ("K", scene.row_id) else None,
        by_hop=kernel.left_out,
        column_ids=heard_ids,
    )

    columns = columns_that_matter(PX.values[: PX.steady + 1], scene.scope, heard.tolist())
    ids = task.row_ids[columns].tolist()
    pooled = (f"→ {session.settings.pooling}", pooled_values(scene)) if task.kind == "graph" else None
    # A few neighbours are much alike, and on the scale of the whole graph would all get one colour.
    scale = PX.scale if len(columns) == len(scene.scope) else feature_scale(PX.values[:FEW_HOPS, columns])
    feature = by_hop(PX.values, scale, "node", task.row_names, columns, scene.scope, pooled)

    def open_feature(hop: int, column: int) -> None:
        _open(scene, Cell("pool", hop, scene.row_id) if column == len(ids) else Cell("PX", hop, ids[column]))

    chart(
        session,
        "diffused",
        fill(HEADING, f"P·X for {scene.feature}:", GATHERED, ""),
        feature.figure,
        on_click=open_feature,
        outlined={"PX": _place(cell.hop, ids, cell.i), "pool": (cell.hop, len(ids))}.get(cell.kind),
        by_hop=feature.left_out,
        column_ids=ids,
    )


def all_features(scene: Scene, cell: Cell) -> None:
    task, K = scene.task, kernel_ahead(scene)
    values = np.hstack([dense(K.values @ task.pad(block, task.block_values(block))) for block in task.blocks])
    every, chosen = np.arange(values.shape[1]), task.feature_names.index(scene.feature)
    columns = columns_that_matter(values[: K.steady + 1], every, [chosen])
    names = [task.feature_names[column] for column in columns]
    excerpt = by_hop(
        values, feature_scale(values[:FEW_HOPS, columns]), "feature", pd.Index(task.feature_names), columns, every
    )
    meaning = "every feature as it gathers them, hop by hop. This is all that the network sees of it."
    chart(
        scene.session,
        "features",
        fill(HEADING, f"P·X for {scene.called(scene.row)}:", meaning, ""),
        excerpt.figure,
        on_click=lambda hop, column: _open(scene, Cell("PX", hop, scene.row_id), feature=names[column]),
        outlined=_place(cell.hop, names, scene.feature) if (cell.kind, cell.i) == ("PX", scene.row_id) else None,
        by_hop=excerpt.left_out,
    )


def _open(scene: Scene, cell: Cell, **view: str) -> None:
    scene.session.look(cell=cell, colour="reach" if cell.kind == "K" else "feature", **view)


def _place(hop: int, names: list[str], name: str) -> tuple[int, int] | None:
    return (hop, names.index(name)) if name in names else None
