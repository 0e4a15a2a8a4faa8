"""Mounts the modules of browser/ as components. The other half is browser/channel.js."""

import base64
from collections.abc import Callable, Mapping
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.component import component

_parcel_ids = count()


class Parcel(NamedTuple):
    """Data that is built and sent only when its `version` changes."""

    version: object
    build: Callable[[], Any]


def packed(values: np.ndarray, dtype: str) -> dict[str, str]:
    """An array that arrives in the browser as a flat typed array."""
    return {"dtype": dtype, "base64": base64.b64encode(np.asarray(values, dtype).tobytes()).decode()}


def mount(
    session: Session,
    module: str,
    key: str,
    data: Mapping[str, Any],
    parcels: Mapping[str, Parcel],
    handlers: Mapping[str, Callable[..., None]],
) -> None:
    """`handlers` maps each type of event to a function of the event's fields."""
    line = session.page.setdefault(("line", key), {"confirmed": 0, "sent": {}})
    sent, wrapped = line["sent"], {}
    for name in sent.keys() - parcels.keys():
        del sent[name]
    for name, parcel in parcels.items():
        if name in sent and sent[name][0] == parcel.version:
            wrapped[name] = {"id": sent[name][1]}
        else:
            wrapped[name] = {"id": f"{session.token}-{next(_parcel_ids)}", "body": parcel.build()}

    def receive() -> None:
        for event in st.session_state[key].get("events") or ():
            fields = dict(event)
            number, handler = fields.pop("number"), {"resend": sent.clear, **handlers}.get(fields.pop("type"))
            if number > line["confirmed"]:
                line["confirmed"] = number
                if handler:
                    session.actions.append(partial(handler, **fields))

    envelope = {"module": module, "key": key, "confirmed": line["confirmed"], "parcels": wrapped}
    component()(key=key, data={**data, **envelope}, on_events_change=receive)
    sent.update({name: (parcel.version, wrapped[name]["id"]) for name, parcel in parcels.items()})
