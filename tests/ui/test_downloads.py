from dcnn_viz.core.errors import GraphError
from dcnn_viz.saving.workspace import Workspace
from tests.ui.page import opened, rerun, words


def test_a_file_that_cannot_be_made_says_why(monkeypatch):
    def refuse(workspace):
        raise GraphError("It is too large.")

    monkeypatch.setattr(Workspace, "to_bytes", refuse)
    monkeypatch.setattr("dcnn_viz.ui.widgets.downloads.QUICK", 120)
    app = opened()
    next(button for button in app.button if button.label == "Save").click()
    assert "workspace.dcnn was not made. It is too large." in words(rerun(app))
    assert not app.session_state["session"].orders.downloads
