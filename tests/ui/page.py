"""The page, run without a browser."""

from streamlit.testing.v1 import AppTest

from dcnn_viz.paths import APP_ROOT


def opened(**query):
    app = AppTest.from_file(APP_ROOT / "app.py", default_timeout=120)
    app.query_params.update(query)
    return rerun(app)


def rerun(app):
    app.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def words(app):
    return " ".join(element.proto.body for element in app.get("html"))
