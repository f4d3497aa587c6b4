"""Which of its file's other columns a collection shows. They may be private, so only those that are named."""

from collections.abc import Iterable, Mapping

from searchui.documents.record import Record
from searchui.sources.backend import Setting

SETTING = Setting(
    "shown_columns",
    "The file's other columns that searchers may see and export, with commas between them. "
    "Titles, texts, addresses, dates and a reference's details are always shown.",
)
ALL = "*"


def key_of(name: str) -> str:
    return " ".join(name.replace(",", " ").casefold().split())


class ShownColumns:
    def __init__(self, config: Mapping[str, object]) -> None:
        self.names = {key_of(name): name.strip() for name in SETTING.read(config).split(",") if name.strip()}

    def of(self, record: Record) -> dict[str, str]:
        cells = record.columns if self.names else {}
        return {name: cell for name, cell in cells.items() if key_of(name) in self.names}

    def report(self, held: Iterable[str], advice: str) -> list[str]:
        """Sentences on which of the columns that a collection holds it shows."""
        names = {key_of(name): name for name in held}
        shown = ", ".join(name for key, name in names.items() if key in self.names)
        hidden = ", ".join(name for key, name in names.items() if key not in self.names)
        unknown = ", ".join(name for key, name in self.names.items() if key not in names)
        lines = [
            shown and f"Other columns shown: {shown}.",
            hidden and f"Other columns kept, but not shown: {hidden}. {advice}",
            unknown and f"These are to be shown, but are not among its other columns: {unknown}.",
        ]
        return list(filter(None, lines))


def spelt_out(chosen: str, held: Iterable[str]) -> str:
    """ALL stands for today's columns, and not for those that a later file may add."""
    return ", ".join(name.replace(",", " ") for name in held) if chosen.strip() == ALL else chosen
