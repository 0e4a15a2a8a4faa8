"""What the Diffuse tab puts on the plot: each hop's colours, and the streams from one hop to the next."""

import numpy as np
from scipy import sparse

from dcnn_viz.drawing.picture import Picture
from dcnn_viz.figures.flow import Ways
from dcnn_viz.figures.paints import Shades
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.plot.parcels import Flow
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.diffuse.ahead import Ahead, feature_ahead, kernel_ahead


def diffusion_stage(scene: Scene) -> Stage:
    session, picture = scene.session, scene.picture
    is_feature = session.view.colour == "feature"
    ahead = feature_ahead(scene) if is_feature else kernel_ahead(scene)
    flow = session.cached(
        _flow, ahead, picture, session.cached(_ways, scene.diffusion.P, picture, is_feature), is_feature
    )
    if session.view.colour == "label":
        return Stage(scene.labels, flow=flow)
    title = f"P·X for {scene.feature}" if is_feature else f"Reach K of {scene.called(scene.row)}"
    return Stage(session.cached(_shades, title, ahead, picture), flow=flow)


def _shades(title: str, ahead: Ahead, picture: Picture) -> Shades:
    is_whole = len(picture.items) == ahead.values.shape[1]
    return Shades(title, ahead.values if is_whole else ahead.values[:, picture.items], ahead.scale)


def _ways(P: sparse.csr_array, picture: Picture, is_backwards: bool) -> Ways:
    return Ways.of(P, picture.items, is_backwards)


def _flow(ahead: Ahead, picture: Picture, ways: Ways, is_backwards: bool) -> Flow:
    # In a collection, "all that moves" is what moves in the open graph.
    counts = 1 if picture.graph.members is None else np.isin(np.arange(ahead.values.shape[1]), picture.items)
    return Flow([ways.streams(values * counts) for values in ahead.values[:-1]], is_backwards)
