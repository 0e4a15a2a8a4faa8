import time

PATIENCE = 120  # seconds after which a test gives up; none is meant to come near it


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()
