"""Mounts the modules of browser/ as components. The other half is browser/channel.js."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np
import streamlit as st

from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.component import component


class Parcel(NamedTuple):
    """Data that is built and sent only when its `version` changes. Its NumPy arrays arrive as flat typed arrays."""

    version: object
    build: Callable[[], Any]


class Sent(NamedTuple):
    version: object
    id: str


@dataclass
class Channel:
    """What has passed between one component and Python."""

    confirmed: int = 0  # the number of the last event that was taken
    sent: dict[str, Sent] = field(default_factory=dict)


@dataclass
class Channels:
    by_key: defaultdict[str, Channel] = field(default_factory=lambda: defaultdict(Channel))


def mount(
    session: Session,
    module: str,
    key: str,
    data: Mapping[str, Any],
    parcels: Mapping[str, Parcel],
    handlers: Mapping[str, Callable[..., None]],
    *,
    any_graph: bool = False,
) -> None:
    """`handlers` maps each type of event to a function of the event's fields.

    An event names the graph that it was made on, and is dropped if another has taken its place, unless `any_graph`.
    """
    channel = session.told(Channels).by_key[key]

    def take(number: int, type: str, graph: str, **fields: Any) -> None:
        if number <= channel.confirmed:
            return
        channel.confirmed = number
        if type == "resend":
            channel.sent.clear()
        elif type in handlers and (any_graph or graph in (session.now.origin.token, session.now.origin.sample)):
            handlers[type](**fields)

    def receive() -> None:
        session.actions.extend(partial(take, **event) for event in st.session_state[key].get("events") or ())

    wrapped = {name: _wrapped(parcel, channel.sent.get(name)) for name, parcel in parcels.items()}
    # An unedited sample goes by its name, which still holds after the server has restarted.
    graph = session.now.sample or session.now.origin.token
    envelope = {"module": module, "key": key, "session": session.token, "graph": graph, "confirmed": channel.confirmed}
    component()(key=key, data=_encoded({**data, **envelope, "parcels": wrapped}), on_events_change=receive)
    channel.sent = {name: Sent(parcel.version, wrapped[name]["id"]) for name, parcel in parcels.items()}


def _wrapped(parcel: Parcel, sent: Sent | None) -> dict[str, Any]:
    if sent and sent.version == parcel.version:
        return {"id": sent.id}
    return {"id": uuid4().hex, "body": parcel.build()}


def _encoded(message: dict[str, Any]) -> bytes:
    """A line of JSON, and then the bytes of its arrays, which as text would take both sides longer."""
    arrays = bytearray()

    def set_aside(array: object) -> dict[str, Any]:
        if not isinstance(array, np.ndarray):
            raise TypeError(f"A {type(array).__name__} cannot go to the browser.")
        start = len(arrays)
        arrays.extend(array.tobytes())
        return {"dtype": array.dtype.name, "span": (start, len(arrays))}

    line = json.dumps(message, default=set_aside)
    return b"".join([line.encode(), b"\n", arrays])
