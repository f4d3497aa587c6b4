"""Turns a query into each service's own syntax. A service has one module, with `translate`."""

from collections.abc import Callable
from dataclasses import dataclass

from searchui.documents.record import Record


@dataclass(frozen=True)
class Translation:
    text: str  # what to send. If it is empty, the service is not asked.
    caveat: str = ""  # a sentence on what the service could not be told
    keeps: Callable[[Record], bool] = lambda hit: True  # whether one of its hits is shown
