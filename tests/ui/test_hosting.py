import threading

import pytest

from dcnn_viz.ui import hosting
from dcnn_viz.ui.state.address import session_from_url
from dcnn_viz.ui.state.orders import ABANDONED
from dcnn_viz.worker.budget import Budget
from dcnn_viz.worker.running import Job


@pytest.mark.parametrize(("others_wait", "grace"), [(False, hosting.AWAY_FOR), (True, hosting.BLOCKING_FOR)])
def test_a_tab_that_has_gone_keeps_its_jobs_for_a_while_and_its_work_for_longer(monkeypatch, others_wait, grace):
    session, finish = session_from_url({}), threading.Event()
    job = session.orders.reading = Job(lambda job: finish.wait())
    monkeypatch.setattr(hosting, "_gone_since", {session: 0})
    monkeypatch.setattr(Budget, "is_contended", others_wait)

    hosting._sweep(grace - 1, reconnect_within=60)
    assert not job.done
    hosting._sweep(grace + 1, reconnect_within=60)
    assert job.error == ABANDONED and not session.has_ended
    hosting._sweep(62, reconnect_within=60)
    assert session.has_ended
    finish.set()
