"""The `dcnn-viz` command."""

import argparse
import sys
from pathlib import Path

from dcnn_viz import __version__
from dcnn_viz.paths import APP_ROOT


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="dcnn-viz", description="See how diffusion on a graph works, and train a DCNN on it, in your browser."
    )
    files = "a graph file, an edge list with its node table, or a saved workspace"
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help=files)
    parser.add_argument("--port", type=int, help="the port to listen on (default: the first free one from 8501)")
    address = "the address to listen on (default: %(default)s, which only this computer can reach)"
    parser.add_argument("--address", default="127.0.0.1", help=address)
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser tab")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    arguments = parser.parse_args()
    for path in arguments.files:
        if not path.is_file():
            parser.error(f"{path} is not a file")

    from streamlit.web.cli import main as streamlit

    options = ["--server.address", arguments.address]
    options += ["--server.port", str(arguments.port)] if arguments.port else []
    options += ["--server.headless", "true"] if arguments.no_browser else []
    paths = [str(path.resolve()) for path in arguments.files]
    sys.exit(streamlit(["run", str(APP_ROOT / "app.py"), *options, "--", *paths], prog_name="streamlit"))
