import json

from dcnn_viz.ui.state.stored import parts_of, record_of, restored


def through_the_browser(snapshot):
    """The snapshot as the browser would store it and send it back."""
    parts = parts_of(snapshot)
    record = json.loads(json.dumps(record_of(snapshot, parts)))
    return restored(record, {part.id: part.pack() for part in parts.values()})
