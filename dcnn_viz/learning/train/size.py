"""How much memory training takes, for a host that has to ration it. benchmarks/estimates.py holds it against peaks."""

from scipy import sparse

from dcnn_viz.core.features.structure import SPECTRAL, STRUCTURAL
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.train.choice import optional_groups
from dcnn_viz.learning.train.recipes import recipe_for

FOR_AN_ENTRY = 28  # bytes for each entry of A: its own, that of P, and that of P in float32
WHILE_BUILDING = 40  # more for each, while P or the triangles are worked out
FOR_AXES_BY_EDGE, FOR_AXES_BY_NODE = 105, 950
FOR_AN_EXAMPLE, FOR_A_SCORE = 200, 16  # of the split, the readout and the frames; and for each class as well
FOR_A_FILLED_CELL = 20
MARGIN = 1.2  # for what the allocator cannot use again


def training_bytes(task: Task, hops: int) -> int:
    """An estimate of the peak of a whole run, should validation choose every group that it may."""
    widest = task.having(structure=(*task.structure, *optional_groups(task)))
    axes = FOR_AXES_BY_EDGE * len(task.graph.edges) + FOR_AXES_BY_NODE * len(task.graph.nodes)
    building = max(WHILE_BUILDING * entries(task), axes * (SPECTRAL in widest.structure))
    steps = building, diffusing_bytes(widest, hops), _fitting_bytes(widest, hops)
    return int(MARGIN * (held_bytes(widest) + FOR_A_FILLED_CELL * _filled_cells(task) + max(steps)))


def entries(task: Task) -> int:
    """At most this many are in A, taken both ways."""
    return (6 if task.augmented else 2) * len(task.graph.edges) + task.row_count


def diffusing_bytes(task: Task, hops: int) -> int:
    """The inputs of all hops, and a few copies of the widest block for each row."""
    widest_block = max(len(block.names) for block in task.blocks)
    return 4 * (len(task.table) * _dense_inputs(task, hops) + 2 * task.row_count * widest_block)


def _dense_inputs(task: Task, hops: int) -> int:
    """Of one example. A node's sparse columns, such as words, fill in only from the first hop on."""
    names, X = task.graph.nodes.encoded
    return (hops + 1) * len(task.feature_names) - len(names) * (task.kind == "node" and sparse.issparse(X))


def _filled_cells(task: Task) -> int:
    """Of the sparse columns after one hop. They are still stored as sparse, however many they are."""
    names, X = task.graph.nodes.encoded
    return (
        min(X.size * entries(task) // (task.row_count or 1), task.row_count * len(names)) if sparse.issparse(X) else 0
    )


def held_bytes(task: Task) -> int:
    """What lasts through all steps: A and P for each direction that is tried, and the raw features."""
    tries_directions = task.graph.directed and task.settings.direction is None
    structural = sum(len(block.names) for block in task.blocks if block.source in STRUCTURAL)
    columns = sum(table.own_bytes for table in task.graph.tables if table.features)
    return (1 + tries_directions) * FOR_AN_ENTRY * entries(task) + 4 * len(task.graph.nodes) * structural + 2 * columns


def _fitting_bytes(task: Task, hops: int) -> int:
    """The inputs, a copy of those that train or validate, one batch's gradients, the scores and the weights."""
    examples, classes, width = len(task.table), len(task.table.classes), (hops + 1) * len(task.feature_names)
    labelled, share = int((task.table.class_codes >= 0).sum()), task.settings.train_share
    train = labelled if task.table.split else int(labelled * share)
    inputs = _dense_inputs(task, hops) * (examples + (labelled - train) // 2)
    steps = width * (train + 4 * recipe_for(task.settings).batch_size(train) + 12 * classes)
    return 4 * (inputs + steps) + examples * (FOR_AN_EXAMPLE + FOR_A_SCORE * classes)
