"""Returns what a large job used to the system, or each of a worker's ten threads would keep its own."""

import ctypes

from django.db import connection

LIBC = ctypes.CDLL(None)
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
LARGE_BYTES = 4_000_000


def keep_large_arrays_apart() -> None:
    """glibc would put those of up to 32 MB on its heap, where the gaps between them add a tenth to a peak."""
    if hasattr(LIBC, "mallopt"):
        LIBC.mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
        LIBC.mallopt(M_TRIM_THRESHOLD, 4 * LARGE_BYTES)


def give_back() -> None:
    if not connection.in_atomic_block:
        connection.close()  # its cached statements hold their last values, such as a whole upload
    if hasattr(LIBC, "malloc_trim"):  # glibc keeps freed memory for the thread that used it
        LIBC.malloc_trim(0)
