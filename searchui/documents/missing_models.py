"""What to say of a model that a run had to do without."""

from collections.abc import Iterable

from clustering import MODELS


def lacking(names: Iterable[str]) -> list[str]:
    """A line for each missing model, for whoever can run a command."""
    return [
        f"Sheaf lacks the model for {MODELS[name].purpose}. Run: sheaf models fetch {name}" for name in names
    ]
