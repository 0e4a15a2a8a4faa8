"""Start the page with: streamlit run app.py"""

import sys

from dcnn_viz.ui.start import start

start(sys.argv[1:])
