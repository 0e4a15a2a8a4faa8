"""Start the page with: streamlit run app.py"""

import sys

from dcnn_viz.ui.page import main

main(sys.argv[1:])
