"""Train a DCNN and understand it. TensorFlow and scikit-learn are imported only once something trains."""
