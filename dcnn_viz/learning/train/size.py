"""How much memory training takes, for a host that has to ration it."""

from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.train.choice import optional_groups

# Measured peaks in bytes, for each edge: of A, P and the structural features, and the same with edges as nodes.
FOR_AN_EDGE, FOR_AN_AUGMENTED_EDGE = 200, 330


def training_bytes(task: Task, hops: int) -> int:
    """An estimate of the peak of a whole run, in float32, should validation choose every group that it may."""
    widest = task.having(structure=(*task.structure, *optional_groups(task)))
    features, classes, examples = len(widest.feature_names), len(task.table.classes), len(task.table)
    labelled = int((task.table.class_codes >= 0).sum())
    inputs = (hops + 1) * features * (examples + 2 * labelled // 3)  # and TensorFlow's copy of those that it sees
    diffusing = 3 * task.row_count * features
    edges = len(task.graph.edges) * (FOR_AN_AUGMENTED_EDGE if task.augmented else FOR_AN_EDGE)
    return edges + 4 * (inputs + diffusing + 8 * examples * classes + 12 * (hops + 1) * features * classes)
