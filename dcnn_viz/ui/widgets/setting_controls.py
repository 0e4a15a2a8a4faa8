"""A control for any setting, made from its row in the table of settings."""

from typing import Any

import streamlit as st

from dcnn_viz.core.settings import RULES, Settings
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.controls import bind, choose, into


def setting(
    session: Session, name: str, widget: Any = None, captions: dict[Any, str] | None = None, **more: Any
) -> None:
    """`widget` overrides the usual one for the setting's kind, and `captions` its options. Pass `value` to show one."""
    rule, value = RULES[name], more.pop("value", getattr(session.settings, name))
    change = into(session.set, name)
    if rule.kind is str or captions:
        options = captions or {option: option.capitalize() for option in rule.options}
        choose(
            session, widget or st.segmented_control, name, rule.label, options, value, change, help=rule.help, **more
        )
    elif rule.kind is bool:
        st.toggle(rule.label, value, key=bind(session, name, value, change), help=rule.help, **more)
    else:
        bounds = rule.kind(rule.low), rule.kind(rule.high)
        key = bind(session, name, value, change)
        if getattr(Settings, name) is None:  # only a box that starts empty can be emptied again
            st.session_state.setdefault(key, value)
            value = None
        (widget or st.number_input)(rule.label, *bounds, value, key=key, help=rule.help, **more)
