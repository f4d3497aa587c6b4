"""Turns a query into each service's own syntax. A service has one module, with `translate`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Translation:
    text: str  # what to send. If it is empty, the service is not asked.
    caveat: str = ""  # a sentence on what the service could not be told
