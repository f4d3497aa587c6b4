"""JSON, with the results and their folders."""

from searchui.documents.writers.base import Export, cells_of


def as_json(export: Export) -> str:
    from pydantic_core import to_json  # Python's own encoder is slow when it indents

    whole = {
        "query": export.query,
        "results": list(map(cells_of, export.rows())),
        "clusters": export.groups,
        "other": export.other,
    }
    return to_json(whole, indent=1).decode() + "\n"
