"""A progress bar for encoding, on a terminal only."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from tqdm import tqdm

from clustering.meaning.encoder import Progress


@contextmanager
def encoding_bar() -> Iterator[Progress]:
    """The bar appears with the first report, so quick folders have none."""
    with ExitStack() as stack:

        @cache
        def bar_for(total: int) -> "tqdm[Any]":
            return stack.enter_context(
                tqdm(total=total, desc="Encoding", unit=" texts", disable=None, leave=False)
            )

        yield lambda done, total: bar_for(total).update(done - bar_for(total).n)
