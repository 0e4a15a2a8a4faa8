"""The one Streamlit component, which loads the modules of browser/."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

BROWSER = Path(__file__).parent.with_name("browser")
STYLE = "".join(path.read_text(encoding="utf-8") for path in sorted(BROWSER.rglob("*.css")))

# It splits what bridge.py has encoded. The folder is relative to the page, for the sake of a path prefix.
# Updates wait on one promise: those that each imported a module still loading could arrive in the wrong order.
LOADER = f"""
const folder = location.origin + location.pathname.replace(/[/]?$/, "/") + "component/{__name__}.browser/";
const modules = {{}};
export default async ({{ data: bytes, ...component }}) => {{
  const end = bytes?.indexOf(10);
  const data = bytes && JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const name = data?.module ?? "preload";
  const module = await (modules[name] ??= import(folder + name + ".js"));
  return module.default({{ ...component, data, arrays: bytes?.subarray(end + 1) }});
}};
"""


@st.cache_resource(show_spinner=False)
def component() -> Callable[..., Any]:
    """Mounts any module of browser/. Declaring a folder is Streamlit's way to serve the files of a package."""
    declare_component("browser", path=BROWSER)
    declare_component("plotly", path=Path(plotly.__file__).with_name("package_data"))
    return st.components.v2.component("dcnn_viz", js=LOADER, isolate_styles=False)
