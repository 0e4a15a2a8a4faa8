"""Streamlit widgets that show the session's values and hand changes back to it.

The session is the only source of truth. Changes are applied together before anything is drawn, in a step that a
rerun can interrupt and repeat without loss.
"""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import streamlit as st

from dcnn_viz.ui.state.session import Session


class Binding(NamedTuple):
    key: str
    value: Any
    on_change: Callable[[Any], None] | None  # None once the widget is off the page, or has had its one change
    graph: str | None  # the token of the work that the widget was drawn for, or None if it suits any
    once: bool


@dataclass
class Bindings:
    by_name: dict[str, Binding] = field(default_factory=dict)
    # A tab that outlives its session still reports the old widgets, so a new session must not reuse their keys.
    numbers: Iterator[int] = field(default_factory=lambda: count(time.time_ns() // 1000))


def bind(
    session: Session,
    name: str,
    value: Any,
    on_change: Callable[[Any], None],
    *,
    any_graph: bool = False,
    once: bool = False,
) -> str:
    """The key for a widget whose default is `value`.

    When something else changes the value or the graph, the key changes too, so a late message from the old widget is
    lost on it. A widget that suits `any_graph` outlives the graph, and one that acts `once` is renewed after a change.
    """
    bindings, graph = session.told(Bindings), None if any_graph else session.now.origin.token
    old = bindings.by_name.get(name)
    key = old.key if old and (old.value, old.graph) == (value, graph) else f"{name}-{next(bindings.numbers)}"
    bindings.by_name[name] = Binding(key, value, on_change, graph, once)
    return key


def into(update: Callable[..., object], name: str) -> Callable[[Any], None]:
    """An `on_change` that passes the new value on as the keyword `name`."""

    def on_change(value: Any) -> None:
        update(**{name: value})

    return on_change


def is_shown(session: Session, name: str) -> bool:
    """Whether a bound widget still has its state, which Streamlit drops once it is off the page."""
    binding = session.told(Bindings).by_name.get(name)
    return binding is not None and binding.key in st.session_state


def renew(session: Session, name: str) -> None:
    """The next widget of this name is another one, even if its value is the same."""
    session.told(Bindings).by_name.pop(name, None)


def apply_changes(session: Session) -> None:
    """Widgets first, so that a button acts on the values that were typed before it was pressed."""
    bindings = session.told(Bindings).by_name
    for name, binding in list(bindings.items()):
        if binding.key not in st.session_state or binding.graph not in (None, session.now.origin.token):
            bindings[name] = binding._replace(on_change=None)  # which may hold a whole graph
        elif binding.on_change and (value := st.session_state[binding.key]) != binding.value:
            with progress("Reading…", name == "upload"):
                bindings[name] = binding._replace(value=value, on_change=None if binding.once else binding.on_change)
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
    any_graph: bool = False,
    **more: Any,
) -> None:
    """One of `options`, which maps values to their captions, by st.selectbox or st.segmented_control."""
    if widget == st.selectbox:
        more["index"] = list(options).index(value) if value in options else None
    else:
        more |= {"default": value, "required": True}
    key = bind(session, name, value, on_change, any_graph=any_graph)
    widget(label, list(options), format_func=options.get, key=key, **more)


def progress(text: str, is_slow: bool) -> AbstractContextManager[Any]:
    """A spinner costs a thread and two messages, so quick work goes without."""
    return st.spinner(text) if is_slow else nullcontext()
