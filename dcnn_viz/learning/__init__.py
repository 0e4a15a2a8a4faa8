"""Train a DCNN and understand it. TensorFlow and scikit-learn are imported only once something trains."""

import os

# TensorFlow reads these as it loads. With oneDNN it announces itself whatever the log level, and its allocator never
# gives back what the largest job took.
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
