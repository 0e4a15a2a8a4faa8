import pytest

from dcnn_viz.ui.files import attempts


@pytest.fixture(autouse=True)
def files_are_read_at_once(monkeypatch):
    """On the page, a slow reading goes on in the background."""
    monkeypatch.setattr(attempts, "SHOWN_AFTER", 120)
