"""The Diffuse view of Cora drawn by st.plotly_chart alone, from the same cached numbers and figures."""

import streamlit as st

import dcnn_viz as dv
from dcnn_viz.drawing.picture import picture_of
from dcnn_viz.figures.colours import thin_scale
from dcnn_viz.figures.graph import graph_figure
from dcnn_viz.figures.paints import Shades

st.set_page_config(layout="wide")
graph = dv.sample("cora")
diffusion = dv.Diffusion(graph, st.slider("Hops", 0, 20, 2))
K = diffusion.kernel("35")
plot = graph_figure(diffusion.task, picture_of(graph), Shades("Reach", K, thin_scale(K)))
left, right = st.columns(2)
figures = [plot, dv.plot.kernel(diffusion, "35").to_dict(), dv.plot.feature(diffusion, "word 1177").to_dict()]
for place, (column, figure) in enumerate(zip((left, right, right), figures, strict=True)):
    figure["layout"]["meta"] = diffusion.hops
    column.plotly_chart(figure, key=f"chart-{place}")
