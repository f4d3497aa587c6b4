"""What a backend has to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from searchui.documents.record import Record


class SourceError(Exception):
    """A source could not answer.

    The message tells any visitor what happened, and `fix` tells an admin what to do.
    Both are stored and logged, so neither holds the query or a secret.
    `detail` is the service's own words. They may quote the query, so they are for the admin's eyes only.
    """

    def __init__(self, message: str, fix: str = "", detail: str = "") -> None:
        super().__init__(message)
        self.fix = fix
        self.detail = detail
        self.sent = ""  # the query as the source was sent it


class SourceTimeout(SourceError):
    def __init__(self) -> None:
        super().__init__("It timed out.", "Check that the service is up, or allow searches more time.")


@dataclass(frozen=True)
class Answer:
    hits: list[Record]  # best first
    total: int | None = None  # how many the source has in all, if it says
    notice: str = ""  # why hits may be missing, such as a later page that failed
    fix: str = ""  # what an admin can do about the notice
    sent: str = ""  # the query in the source's own syntax, without an admin's filter
    caveat: str = ""  # a sentence on how the search departs from what was typed
    suggestion: str = ""  # another spelling of the query, where this one has no hits


@dataclass(frozen=True)
class Credit:
    """What a service asks to have shown beside its results. A link may end the sentence."""

    text: str
    link: str = ""
    url: str = ""


@dataclass(frozen=True)
class Setting:
    """One text entry of a source's config. The admin's form derives from these."""

    name: str
    help: str
    default: str = ""
    required: bool = False
    choices: Sequence[str] = ()
    pattern: str = ""  # a regular expression that the whole value must match

    @property
    def label(self) -> str:
        words = [
            word.upper() if word in ("url", "ca", "doi", "pmid") else word for word in self.name.split("_")
        ]
        return " ".join(words)[0].upper() + " ".join(words)[1:]

    def read(self, config: Mapping[str, object]) -> str:
        return str(config.get(self.name) or "").strip() or self.default


class Backend(Protocol):
    """Made from a Source. It may have a `title`, `settings`, `keep_minutes` and `credit`, as Service has."""

    def search(self, query: str, limit: int, deadline: float) -> Answer:
        """Return up to `limit` hits by `deadline`, a value of time.monotonic(), or raise SourceError."""
