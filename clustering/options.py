"""Every option, declared once. Validation, flags, forms and the reference page derive from this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any, Self

from clustering.model import ClusteringError
from clustering.text.languages import LANGUAGES

MAX_LIST_ENTRIES = 2_000
MAX_ENTRY_LENGTH = 200
MAX_WILDCARDS = 1_000  # every search pays for them

DEPTHS = ("quick", "deep")
TOPOLOGIES = ("basic-tree", "stop-word-tree", "optimal-tree", "basic-graph")
DISTANCES = ("feature", "node")
PATHS = ("plain", "weighted")

SMALL_WORLD = ("small-world",)
LINGOS = ("semantic-lingo", "lingo", *SMALL_WORLD)
EVERY = (*LINGOS, "stc")


def declare(
    default: Any,
    help: str,
    range: tuple[float, float] | None = None,
    algorithms: tuple[str, ...] = EVERY,
    own_defaults: Mapping[str, Any] | None = None,
    choices: Iterable[str] = (),
) -> Any:
    metadata = {"help": help, "range": range, "algorithms": algorithms, "own_defaults": own_defaults or {}}
    return field(default=default, metadata=metadata | {"choices": tuple(choices)})


@dataclass(frozen=True, kw_only=True)
class Options:
    depth: str = declare(
        "quick",
        "Deep also reads each result with a sentence encoder. Folders are better, and take longer.",
        algorithms=("semantic-lingo",),
        choices=DEPTHS,
    )
    term_frequency_threshold: int = declare(
        2,
        "How often a word or phrase must occur to be a label. Raise it for fewer, more common labels.",
        (1, 100),
    )
    candidate_label_threshold: float = declare(
        0.8,
        "How much of the results' detail the concepts keep; in Lingo, the share of the Frobenius norm. "
        "Raise it for more, narrower folders.",
        (0.05, 1.0),
        LINGOS,
    )
    label_similarity_threshold: float = declare(
        0.7,
        "Of two labels more alike than this, only the better stays. Lower it for more distinct labels.",
        (0.0, 1.0),
        LINGOS,
        {"lingo": 0.4},
    )
    snippet_assignment_threshold: float = declare(
        0.25,
        "How close a result must be to a folder to join it. Raise it for smaller, purer folders.",
        (0.0, 1.0),
        LINGOS,
        {"lingo": 0.1},
    )
    title_boost: float = declare(
        1.5, "The weight of a word in a title. Raise it where titles say more than snippets.", (1, 10), LINGOS
    )
    topology: str = declare(
        "basic-graph",
        "How results are joined: one of the paper's three trees, or its graph.",
        algorithms=SMALL_WORLD,
        choices=TOPOLOGIES,
    )
    distance: str = declare(
        "feature",
        "Compare results by the paths between their words (feature) or between their own nodes (node).",
        algorithms=SMALL_WORLD,
        choices=DISTANCES,
    )
    paths: str = declare(
        "weighted",
        "A link's length is 1 (plain), or shorter the more alike its ends are (weighted).",
        algorithms=SMALL_WORLD,
        choices=PATHS,
    )
    max_clusters: int = declare(0, "The most top-level folders. 0 leaves it to the algorithm.", (0, 1000))
    min_cluster_size: int = declare(2, "The fewest results in a folder.", (1, 200_000))
    language: str = declare("", "The ISO 639-1 code of the results' language. Leave it empty to detect.")
    stop_words: Sequence[str] = declare((), "Words to ignore, in any inflection.")
    stop_labels: Sequence[str] = declare(
        (), "Labels never to show, in any inflection. * stands for any text, as in 'buy *'."
    )
    pinned_labels: Sequence[str] = declare(
        (), "Labels that always get a folder, at the top, of the results that hold their words."
    )
    synonyms: Sequence[str] = declare(
        (), "Words or phrases that mean the same, as 'car, automobile'. The first one is shown."
    )

    @classmethod
    def checked(cls, given: Mapping[str, object], algorithm: str) -> Self:
        """Build options from values of unknown quality. None stands for the default."""
        for name in given:
            if name not in OPTIONS:
                hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, OPTIONS, 1))
                raise ClusteringError(f"There is no option named {name}.{hint}")
        values = {name: option.default_for(algorithm) for name, option in OPTIONS.items()}
        values |= {name: OPTIONS[name].check(value) for name, value in given.items() if value is not None}
        return cls(**values)


@dataclass(frozen=True)
class Option:
    name: str
    kind: type
    """int, float, str, or list for a list of strings."""
    default: Any
    range: tuple[float, float] | None
    help: str
    algorithms: tuple[str, ...]
    own_defaults: Mapping[str, Any]
    """Where an algorithm's scale differs, its own default."""
    choices: tuple[str, ...]
    """The allowed texts, if there are only a few."""

    def default_for(self, algorithm: str) -> Any:
        return self.own_defaults.get(algorithm, self.default)

    def check(self, value: object) -> Any:
        """Return the value in its plain type, or raise an error that says what is allowed."""
        if self.range:
            return self._check_number(value, *self.range)
        if self.choices:
            if value not in self.choices:
                raise ClusteringError(f"{self.name} must be one of {', '.join(self.choices)}, not {value!r}.")
            return value
        return self._check_list(value) if self.kind is list else self._check_language(value)

    def _check_number(self, value: Any, low: float, high: float) -> Any:
        wanted, noun = (Integral, "a whole number") if self.kind is int else (Real, "a number")
        is_number = isinstance(value, wanted) and not isinstance(value, bool)
        if not (is_number and low <= value <= high):
            raise ClusteringError(f"{self.name} must be {noun} from {low:g} to {high:g}, not {value!r}.")
        return self.kind(value)

    def _check_list(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple | set | frozenset) or not all(
            isinstance(v, str) for v in value
        ):
            raise ClusteringError(f"{self.name} must be a list of texts. {self.help}")
        if len(value) > MAX_LIST_ENTRIES or any(len(entry) > MAX_ENTRY_LENGTH for entry in value):
            raise ClusteringError(
                f"{self.name} takes at most {MAX_LIST_ENTRIES:,} entries of {MAX_ENTRY_LENGTH} characters."
            )
        if sum(entry.count("*") for entry in value) > MAX_WILDCARDS:
            raise ClusteringError(f"{self.name} takes at most {MAX_WILDCARDS:,} * in all.")
        entries = value if isinstance(value, list | tuple) else sorted(value)
        return tuple(entry.strip() for entry in entries if entry.strip())

    def _check_language(self, value: object) -> str:
        if not isinstance(value, str) or (value and value.lower() not in LANGUAGES):
            raise ClusteringError(f"Unknown language {value!r}. Use one of: {', '.join(sorted(LANGUAGES))}.")
        return value.lower()


OPTIONS = {
    item.name: Option(
        item.name, item.type if isinstance(item.type, type) else list, item.default, **item.metadata
    )
    for item in fields(Options)
}
