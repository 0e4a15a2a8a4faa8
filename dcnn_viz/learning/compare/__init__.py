"""The DCNN beside baselines, and beside other settings of its own."""
