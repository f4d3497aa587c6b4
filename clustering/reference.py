"""Writes docs/options.md from the declarations: `python -m clustering.reference > docs/options.md`."""

from clustering.algorithms import ALGORITHMS
from clustering.options import OPTIONS, Option

HEAD = """# Options

Each is a keyword of `cluster()` and, with hyphens, a flag of `sheaf cluster` and `sheaf evaluate`.
An algorithm ignores those that do not apply to it. `python -m clustering.reference` writes this page.

| Option | Default | Range | Algorithms | Effect |
|---|---|---|---|---|
"""


def row(option: Option) -> str:
    default = "empty" if option.default in ("", ()) else str(option.default)
    default += "".join(f"; {value} in `{name}`" for name, value in option.own_defaults.items())
    kind = "list of texts" if option.kind is list else ", ".join(option.choices) or "text"
    allowed = "{:g} to {:g}".format(*option.range) if option.range else kind
    everywhere = set(option.algorithms) == set(ALGORITHMS)
    algorithms = "all" if everywhere else ", ".join(f"`{name}`" for name in option.algorithms)
    effect = option.help.replace("*", r"\*")
    return f"| `{option.name}` | {default} | {allowed} | {algorithms} | {effect} |\n"


def page() -> str:
    return HEAD + "".join(map(row, OPTIONS.values()))


if __name__ == "__main__":
    print(page(), end="")
