"""Keep small dense products on one thread."""

from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)  # finding the libraries takes milliseconds


def one_blas_thread() -> AbstractContextManager:
    """BLAS threads spin while they wait for each other, which on a busy host makes small products ten times slower."""
    return _controller().limit(limits=1, user_api="blas")
