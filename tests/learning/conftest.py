import pytest

import dcnn_viz as dv
from tests.learning.graphs import CASES


@pytest.fixture(scope="session", params=CASES)
def run(request):
    graph, settings = CASES[request.param]
    return dv.train(graph, epochs=10, learning_rate=0.1, **settings)


@pytest.fixture(scope="session")
def cora_run():
    return dv.train(dv.sample("cora"), seed=100)
