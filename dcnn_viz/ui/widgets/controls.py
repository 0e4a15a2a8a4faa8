"""Streamlit widgets that show the session's values and hand changes back to it.

The session is the only source of truth. Changes are applied together before anything is drawn, in a step that a
rerun can interrupt and repeat without loss.
"""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from dcnn_viz.ui.state.session import Session


class Binding(NamedTuple):
    generation: int
    value: Any
    on_change: Callable[[Any], None]


def bind(session: Session, name: str, value: Any, on_change: Callable[[Any], None]) -> str:
    """The key for a widget whose default is `value`.

    When something else changes the value, the key changes too, so a late message from the old widget cannot undo it.
    """
    bindings = session.page.setdefault("bindings", {})
    old = bindings.get(name, Binding(0, value, on_change))
    bindings[name] = Binding(old.generation + (old.value != value), value, on_change)
    return f"{name}-{bindings[name].generation}"


def into(update: Callable[..., object], name: str) -> Callable[[Any], None]:
    """An `on_change` that passes the new value on as the keyword `name`."""

    def on_change(value: Any) -> None:
        update(**{name: value})

    return on_change


def is_shown(session: Session, name: str) -> bool:
    """Whether a bound widget still has its state, which Streamlit drops once it is off the page."""
    binding = session.page.get("bindings", {}).get(name)
    return binding is not None and f"{name}-{binding.generation}" in st.session_state


def apply_changes(session: Session) -> None:
    """Widgets first, so that a button acts on the values that were typed before it was pressed."""
    bindings = session.page.get("bindings", {})
    for name, binding in list(bindings.items()):
        if not is_shown(session, name):
            bindings[name] = binding._replace(on_change=lambda _: None)  # the old one may hold a whole graph
        elif (value := st.session_state[f"{name}-{binding.generation}"]) != binding.value:
            with progress("Reading…", name == "upload"):
                bindings[name] = binding._replace(value=value)
                session.attempt(partial(binding.on_change, value))
    while session.actions:
        session.attempt(session.actions.popleft())


def button(session: Session, label: str, action: Callable[[], None], **options: Any) -> None:
    st.button(label, on_click=lambda: session.actions.append(action), **options)


def choose(
    session: Session,
    widget: Callable[..., Any],
    name: str,
    label: str,
    options: Mapping[Any, str],
    value: Any,
    on_change: Callable[[Any], None],
    **more: Any,
) -> None:
    """One of `options`, which maps values to their captions, by st.selectbox or st.segmented_control."""
    if widget == st.selectbox:
        more["index"] = list(options).index(value) if value in options else None
    else:
        more |= {"default": value, "required": True}
    widget(label, list(options), format_func=options.get, key=bind(session, name, value, on_change), **more)


def progress(text: str, is_slow: bool) -> AbstractContextManager[Any]:
    """A spinner costs a thread and two messages, so quick work goes without."""
    return st.spinner(text) if is_slow else nullcontext()
