"""Returns what a large job used to the system, or each of a worker's ten threads would keep its own."""

import ctypes

from django.db import connection

LIBC = ctypes.CDLL(None)


def give_back() -> None:
    if not connection.in_atomic_block:
        connection.close()  # its cached statements hold their last values, such as a whole upload
    if hasattr(LIBC, "malloc_trim"):  # glibc keeps freed memory for the thread that used it
        LIBC.malloc_trim(0)
