"""JSON, with the results and their folders."""

import json

from searchui.documents.writers.base import Export


def as_json(export: Export) -> str:
    whole = {
        "query": export.query,
        "results": list(export.rows()),
        "clusters": export.groups,
        "other": export.other,
    }
    return json.dumps(whole, ensure_ascii=False, indent=1, default=vars) + "\n"
