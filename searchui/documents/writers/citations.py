"""RIS, for reference managers."""

from searchui.documents.writers.base import Export, flat
from searchui.documents.writers.columns import PROVIDER


def as_ris(export: Export) -> str:
    lines = []
    for row in export.rows():
        year, month, day = [*row["date"].split("-"), "", ""][:3]
        tags = [
            ("TY", "JOUR" if row["doi"] or row["pmid"] else "ELEC"),
            ("TI", row["title"]),
            ("AB", row["snippet"]),
            ("UR", row["url"]),
            ("PY", year),
            ("DA", month and f"{year}/{month}/{day}/"),
            ("DO", row["doi"]),
            ("AN", row["pmid"]),
            ("DB", row["pmid"] and "PubMed"),
            ("DP", PROVIDER),
            *(("KW", label) for label in row["folders"]),
            *(("N1", f"{name.title()}: {flat(row[name])}") for name in ("sources", "mark") if row[name]),
        ]
        lines += [*(f"{tag}  - {value}" for tag, value in tags if value), "ER  - ", ""]
    return "".join(f"{line}\r\n" for line in lines)
