"""How much memory comparing and sweeping take, for a host that has to ration it."""

from math import inf

from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare.baselines import GCN_WIDTH, TREE_COLUMNS, gcn_task
from dcnn_viz.learning.compare.methods import CONTROL, METHODS
from dcnn_viz.learning.train.size import entries, held_bytes, training_bytes

SCIKIT_LEARN = 40 * MEGABYTE  # the first comparison loads it


def comparing_bytes(task: Task, most_bytes: float = inf) -> int:
    """An estimate of the peak of a comparison that leaves out what needs over `most_bytes`."""
    return max(_peak(method, task) for method in methods_that_fit(task, most_bytes)[0])


def methods_that_fit(task: Task, most_bytes: float) -> tuple[list[str], list[str]]:
    """Of the methods that apply to a task, those to run and those to leave out."""
    methods = [name for name, method in METHODS.items() if task.kind in method.tasks]
    left_out = [name for name in methods if name in _OWN_BYTES and _peak(name, task) > most_bytes]
    return [name for name in methods if name not in left_out], [name for name in left_out if name != CONTROL]


def _peak(method: str, task: Task) -> int:
    """The methods that have no estimate of their own need less than the DCNN."""
    answers = 4 * 2 * len(METHODS) * len(task.table) * len(task.table.classes)  # of the first seed, and of this one
    if method not in _OWN_BYTES:
        return answers + training_bytes(task, task.settings.hops)
    return answers + SCIKIT_LEARN + held_bytes(task) + _OWN_BYTES[method](task)


def _crf_bytes(task: Task) -> int:
    """A message each way along every edge, in four float32 arrays, with its sender and receiver."""
    return 2 * task.graph.edge_count * (16 * len(task.table.classes) + 48)


def _trees_bytes(task: Task) -> int:
    """The columns in float64 for all examples and again for training, and a few arrays of scores."""
    return 8 * len(task.table) * (3 * min(len(task.feature_names), 2 * TREE_COLUMNS) + 6 * len(task.table.classes))


def _gcn_bytes(task: Task) -> int:
    """S and R · S with TensorFlow's 64-bit indices; X, S · X and its copy; each layer's values and gradients."""
    per_row = 3 * len(gcn_task(task).feature_names) + 8 * GCN_WIDTH + 6 * len(task.table.classes)
    return 90 * entries(task) + 4 * task.row_count * per_row


_OWN_BYTES = {"crf": _crf_bytes, CONTROL: _trees_bytes, "boosted trees": _trees_bytes, "gcn": _gcn_bytes}
