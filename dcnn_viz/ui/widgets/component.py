"""The one Streamlit component, which loads the modules of browser/."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

BROWSER = Path(__file__).parent.with_name("browser")
STYLE = "".join(path.read_text(encoding="utf-8") for path in sorted(BROWSER.rglob("*.css")))

# Relative to the page, so that the app works under any path prefix.
# Updates wait on one promise: those that each imported a module still loading could arrive in the wrong order.
LOADER = f"""
const folder = location.origin + location.pathname.replace(/[/]?$/, "/") + "component/{__name__}.browser/";
const modules = {{}};
export default async (component) => {{
  const name = component.data?.module ?? "preload";
  return (await (modules[name] ??= import(folder + name + ".js"))).default(component);
}};
"""


@st.cache_resource(show_spinner=False)
def component() -> Callable[..., Any]:
    """Mounts any module of browser/. Declaring a folder is Streamlit's way to serve the files of a package."""
    declare_component("browser", path=BROWSER)
    declare_component("plotly", path=Path(plotly.__file__).with_name("package_data"))
    return st.components.v2.component("dcnn_viz", js=LOADER, isolate_styles=False)
