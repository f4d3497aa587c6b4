"""JSON, with the results and their folders."""

import json

from searchui.documents.writers.base import Export, cells_of


def as_json(export: Export) -> str:
    whole = {
        "query": export.query,
        "results": list(map(cells_of, export.rows())),
        "clusters": export.groups,
        "other": export.other,
    }
    return json.dumps(whole, ensure_ascii=False, indent=1, default=vars) + "\n"
