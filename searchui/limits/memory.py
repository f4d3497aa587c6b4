"""Returns freed memory to the system. glibc keeps it for the thread that used it, and a worker has ten."""

import ctypes

LIBC = ctypes.CDLL(None)


def give_back() -> None:
    if hasattr(LIBC, "malloc_trim"):
        LIBC.malloc_trim(0)
