"""Keeps one visitor, or one large job, from taking the server. docs/settings.md lists the limits.

A `Refused` that leaves a view becomes a page or JSON. A view with its own kind of errors catches it.
"""

from searchui.limits.decorators import guesses_limited, is_post, rate_limited
from searchui.limits.rates import rate_limit
from searchui.limits.refusals import Busy, Refused, TooMany
from searchui.limits.slots import clustering_slot, slot_for

__all__ = [
    "Busy",
    "Refused",
    "TooMany",
    "clustering_slot",
    "guesses_limited",
    "is_post",
    "rate_limit",
    "rate_limited",
    "slot_for",
]
