"""Seeded sequences of what a visitor does, with the session held against a model of a few sets."""

import random
from dataclasses import replace
from itertools import count, pairwise
from typing import NamedTuple

import pytest

import dcnn_viz as dv
from dcnn_viz.reading.sources import Source
from dcnn_viz.ui.files.opening import open_files
from dcnn_viz.ui.lessons.lessons import go_to
from dcnn_viz.ui.state.address import query_of, session_from_url
from dcnn_viz.ui.state.returning import SESSIONS, open_recent, receive, resume
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.edit.gestures import gesture_handlers
from tests.ui.sessions import through_the_browser


class State(NamedTuple):
    piece: int  # of work
    links: frozenset
    hops: int = 2
    trained_on: frozenset | None = None


def links_of(graph):
    return frozenset(frozenset(graph.node_ids[end] for end in ends) for ends in graph.edges.ends)


class Visit:
    """Each action changes the session and, on its own, the model: `now`, `past` and `future`."""

    def __init__(self, seed):
        self.random, self.numbers = random.Random(seed), count(1)
        self.session = session_from_url({"sample": "karate"})
        self.now, self.past, self.future = State(0, links_of(dv.sample("karate"))), [], []
        self.kept = {}  # what the browser has: the model's state and the session's, by token

    def step(self, state):
        self.now, self.past, self.future = state, [*self.past, self.now], []

    def upload(self):
        piece = next(self.numbers)
        ids = [f"g{piece}n{row}" for row in range(8)]
        pairs = list(pairwise(ids))
        edges = "source,target\n" + "".join(f"{one},{other}\n" for one, other in pairs)
        nodes = "id,class,size\n" + "".join(f"{id},{'ab'[row // 4]},{row / 2}\n" for row, id in enumerate(ids))
        open_files(self.session, [Source(f"edges {piece}.csv", edges.encode()), Source("nodes.csv", nodes.encode())])
        self.step(State(piece, frozenset(map(frozenset, pairs))))

    def bad_upload(self):
        self.session.attempt(lambda: open_files(self.session, [Source("broken.dcnn", b"nothing")]))
        assert self.session.notice

    def sample(self):
        self.session.load_sample("karate")
        self.step(State(next(self.numbers), links_of(dv.sample("karate"))))

    def edit(self):
        ends = self.random.sample(self.session.graph.node_ids, 2)
        gesture_handlers(self.session)["unlink" if frozenset(ends) in self.now.links else "link"](*ends)
        self.step(self.now._replace(links=self.now.links ^ {frozenset(ends)}))

    def _travel(self, source, destination):
        if source:
            destination.append(self.now)
            then = source.pop()
            self.now = self.now._replace(links=then.links) if then.piece == self.now.piece else then

    def undo(self):
        self.session.undo()
        self._travel(self.past, self.future)

    def redo(self):
        self.session.redo()
        self._travel(self.future, self.past)

    def train(self):
        quick = replace(self.session.settings, epochs=1, structure=("degree",))
        self.session.change(run=dv.train(self.session.graph, **vars(quick)))
        self.now = self.now._replace(trained_on=self.now.links)

    def set_hops(self):
        self.now = self.now._replace(hops=self.random.randrange(5))
        self.session.set(hops=self.now.hops)

    def take_a_lesson(self):
        go_to(self.session, "blur", 0)
        gesture_handlers(self.session)["remove"](self.session.graph.node_ids[0])
        if self.random.random() < 0.5:
            self.reload()
        self.session.leave_lesson()

    def _new_session(self):
        old, self.session = self.session, session_from_url(query_of(self.session))
        work = old.home.origin.token if old.home.is_own_work else None
        resume(self.session, old.token, query_of(old), work, False)
        return work

    def reload(self):
        SESSIONS[self.session.token] = self.session
        self._new_session()

    def restart_the_server(self):
        if work := self._new_session():
            receive(self.session, through_the_browser(self.kept[work][1]))
        self.past, self.future = [], []

    def open_recent_work_in_a_new_tab(self):
        if self.kept:
            token = self.random.choice(list(self.kept))
            self.session = session_from_url({})
            open_recent(self.session, token, "another tab")
            receive(self.session, through_the_browser(self.kept[token][1]))
            self.now, self.past, self.future = self.kept[token][0], [], []

    def check(self):
        session, now = self.session, self.now
        assert (links_of(session.graph), session.settings.hops) == (now.links, now.hops)
        assert (session.run and links_of(session.run.graph)) == now.trained_on
        assert (len(session.undo_steps.past), len(session.undo_steps.future)) == (len(self.past), len(self.future))
        scene = Scene(session)
        assert scene.task.settings == session.settings
        assert (scene.run and links_of(scene.run.graph)) == (now.trained_on and now.links)
        if session.now.is_own_work:
            self.kept[session.now.origin.token] = now, session.now


ACTIONS = [
    *[Visit.edit, Visit.undo] * 3,
    *[Visit.upload, Visit.bad_upload, Visit.sample, Visit.redo, Visit.train, Visit.set_hops, Visit.take_a_lesson],
    *[Visit.reload, Visit.restart_the_server, Visit.open_recent_work_in_a_new_tab],
]


@pytest.mark.parametrize("seed", range(12))
def test_the_session_does_what_the_model_does(seed):
    visit = Visit(seed)
    for action in visit.random.choices(ACTIONS, k=50):
        print(action.__name__)  # shown if the test fails
        action(visit)
        visit.check()
