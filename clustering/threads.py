"""Which threads work on a list. Our matrices are small, so BLAS's own only get in each other's way."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

changing = Lock()


@cache
def blas() -> ThreadpoolController:
    """Finding the libraries takes milliseconds."""
    import scipy.linalg  # noqa: F401  Its own BLAS must be loaded to be found.

    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limit BLAS for a block, or as a decorator for a call.

    The limit may hold for the whole process. A thread that finds it set leaves it alone, or it would take 1
    for the number to restore.
    """
    restoring = ExitStack()
    try:
        with changing:
            if any(library.num_threads > 1 for library in blas().lib_controllers):
                restoring.enter_context(blas().limit(limits=1))
        yield
    finally:
        with changing:
            restoring.close()


@contextmanager
def meanwhile(work: Callable[[], object]) -> Iterator[None]:
    """Do `work` in a thread while the block runs. That pays if one of them mostly runs outside Python."""
    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(work)
        yield
        done.result()
