"""How much memory a fit takes, for a host that has to ration it."""

from dcnn_viz.core.tasks import Task


def training_bytes(task: Task, hops: int) -> int:
    """An estimate of the peak of one fit, in float32."""
    features, classes, examples = len(task.feature_names), len(task.table.classes), len(task.table)
    labelled = int((task.table.class_codes >= 0).sum())
    inputs = (hops + 1) * features * (examples + labelled)  # all examples, and TensorFlow's copy of those it sees
    diffusing = 3 * task.row_count * features
    return 4 * (inputs + diffusing + 4 * examples * classes + 12 * (hops + 1) * features * classes)
