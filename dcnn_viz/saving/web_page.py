"""A figure as a page of its own."""

from dcnn_viz.figures.basics import Figure


def web_page(figure: Figure) -> bytes:
    """One HTML file that holds plotly.js, so it opens offline."""
    from dcnn_viz.figures.plot import standalone

    config = {"showSendToCloud": False, "displaylogo": False, "scrollZoom": True}
    return standalone(figure).to_html(include_plotlyjs=True, config=config).encode()
