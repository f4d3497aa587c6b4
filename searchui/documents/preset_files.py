"""What a preset holds, how it is checked, and its JSON file."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten
from typing import Any, Self

from clustering import ALGORITHMS, DEFAULT_ALGORITHM, OPTIONS, ClusteringError, Options

MAX_BYTES = 10_000_000  # above four full lists of the longest entries
MAX_NAME_LENGTH = 100
MAX_ERRORS = 30
FIELDS = ("name", "algorithm", "options")
AUTO = "auto"  # the depth of a preset that names none: the app chooses, and all else takes it as quick

OptionValues = dict[str, Any]  # by a name in OPTIONS, which declares each value's type


class PresetError(ValueError):
    """`errors` has a message for each bad field: "file", "name", "note", "algorithm" or an option's name."""

    def __init__(self, errors: Mapping[str, str]) -> None:
        # Messages quote the bad value, which may be long or hold half a character.
        self.errors = {
            name: shorten(message, 400).encode(errors="replace").decode()
            for name, message in [*errors.items()][:MAX_ERRORS]
        }
        super().__init__(" ".join(self.errors.values()))


@dataclass(frozen=True)
class Tuning:
    """An algorithm, the options that differ from its defaults, and the depth if that is fixed."""

    algorithm: str = DEFAULT_ALGORITHM
    options: OptionValues = field(default_factory=dict)

    @classmethod
    def checked(cls, algorithm: object, options: Mapping[str, object]) -> Self:
        """Raises PresetError with every bad field. None stands for an option's default."""
        errors, values = {}, {}
        if not isinstance(algorithm, str) or algorithm not in ALGORITHMS:
            errors["algorithm"] = f"algorithm must be one of {', '.join(ALGORITHMS)}, not {algorithm!r}."
        for name, given in options.items():
            if len(errors) == MAX_ERRORS:
                break
            if name == "depth" and given in (None, AUTO):
                continue
            try:
                value = getattr(Options.checked({name[:MAX_NAME_LENGTH]: given}, str(algorithm)), name)
            except ClusteringError as error:
                errors[name] = str(error) if name in str(error) else f"{name}: {error}"
                continue
            if isinstance(value, tuple) and not all(map(is_text, value)):
                errors[name] = f"{name} holds a character that is not text."
            elif name == "depth" or value != OPTIONS[name].default_for(str(algorithm)):
                values[name] = (
                    list(dict.fromkeys(map(one_line, value))) if isinstance(value, tuple) else value
                )
        if errors:
            raise PresetError(errors)
        return cls(str(algorithm), {name: values[name] for name in OPTIONS if name in values})

    def value(self, name: str) -> Any:
        """Of "algorithm" or of any option, given or not."""
        if name == "algorithm":
            return self.algorithm
        if name == "depth":
            return self.options.get(name, AUTO)
        value = self.options.get(name, OPTIONS[name].default_for(self.algorithm))
        return list(value) if OPTIONS[name].kind is list else value

    @property
    def depth(self) -> str:
        """AUTO, "quick" or "deep"."""
        return str(self.value("depth")) if has_depth(self.algorithm) else "quick"

    def options_for(self, algorithm: str) -> OptionValues:
        """Numbers suit the algorithm that they were tuned for; word lists and the language suit any."""
        return {
            name: value
            for name, value in self.options.items()
            if algorithm == self.algorithm or OPTIONS[name].kind is list or name == "language"
        }


def has_depth(algorithm: str) -> bool:
    return algorithm in OPTIONS["depth"].algorithms


def is_text(text: str) -> bool:
    """PostgreSQL stores neither NUL nor half a surrogate pair, both of which JSON can spell."""
    return not any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def checked_name(name: object) -> str:
    if not isinstance(name, str) or not 0 < len(one_line(name)) <= MAX_NAME_LENGTH or not is_text(name):
        raise PresetError({"name": f"name must be a text of 1 to {MAX_NAME_LENGTH} characters."})
    return one_line(name)


def to_json(name: str, tuning: Tuning) -> str:
    whole = {"name": name, "algorithm": tuning.algorithm, "options": tuning.options}
    return json.dumps(whole, ensure_ascii=False, indent=2) + "\n"


def from_json(content: bytes) -> tuple[str, Tuning]:
    """Return the name, which may be empty, and the tuning. Read at most MAX_BYTES + 1 for `content`."""
    if len(content) > MAX_BYTES:
        raise PresetError({"file": f"The file is larger than a preset's limit of {MAX_BYTES // 10**6} MB."})
    try:
        whole = json.loads(content, object_pairs_hook=without_repeats)
    except PresetError:
        raise
    except UnicodeDecodeError as error:
        raise PresetError({"file": "The file is not JSON in UTF-8. Save it as UTF-8."}) from error
    except (ValueError, RecursionError) as error:
        raise PresetError({"file": f"The file is not JSON: {error}."}) from error
    if not isinstance(whole, dict) or not whole:
        raise PresetError({"file": f"The file must hold one JSON object, with {', '.join(FIELDS)}."})
    for name in whole:
        if name not in FIELDS:
            hint = 'It belongs inside "options".' if name in OPTIONS else f"It has {', '.join(FIELDS)}."
            raise PresetError({name: f"A preset has no field named {name}. {hint}"})
    if not isinstance(options := whole.get("options", {}), dict):
        raise PresetError({"options": 'options must be an object, such as {"title_boost": 2}.'})
    name = checked_name(whole["name"]) if whole.get("name") else ""
    return name, Tuning.checked(whole.get("algorithm", DEFAULT_ALGORITHM), options)


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of two word lists and silently drop the first."""
    whole: dict[str, Any] = {}
    for name, value in pairs:
        if name in whole:
            raise PresetError({name: f"{name} is given twice."})
        whole[name] = value
    return whole


def read_preset(path: Path) -> tuple[str, Tuning]:
    try:
        with path.open("rb") as file:
            return from_json(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise PresetError({"file": f"Cannot read {path}: {error.strerror}."}) from error
