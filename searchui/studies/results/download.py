"""The ZIP of a study's data, and the panel ids that are kept out of it."""

import csv
import io
import json
from collections.abc import Iterable
from dataclasses import asdict
from datetime import UTC, datetime
from functools import lru_cache
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from searchui.documents.markup import one_line
from searchui.documents.writers.columns import guarded
from searchui.search.explore.folders import Folder, Tree
from searchui.studies.design.editing import values_of
from searchui.studies.models import PANEL_COLUMNS, Stimulus, Study
from searchui.studies.results.data import Data
from searchui.studies.results.tables import TABLES, Row
from searchui.studies.statistics.scores import SUS_ITEMS
from searchui.studies.usability_scale import STATEMENTS

PREFACE = """# Codebook

The CSV files are UTF-8, parted by commas. Times are ISO 8601 in UTC, shares run from 0 to 1, and an empty
cell has no value. Line breaks in a text are written as spaces. Where a spreadsheet would compute or rewrite
a text, an apostrophe stands at its start or after its semicolon: '=1+1 is no formula, '3-1 no date, and the
id '007 keeps its zeros. A text that itself starts with an apostrophe gets a second. Remove that one
apostrophe to get the text back. The same holds for the separate file of panel ids.

Previews and people who withdrew are in no file. Keep the rows whose `counted` is 1 to get the statistics of
summary.csv, where each participant's trials under a condition are averaged first.

## stimuli.json

What participants saw: the consent texts, instructions and questions; each condition's algorithm and options;
and each task's results, with its folders under each condition. Results are named by their rank, from 1.
`relevant` lists those that the researcher picked, and `rated` those that raters were asked about.
"""


def write_zip(study: Study, file: IO[bytes]) -> None:
    data = Data(study)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("codebook.md", codebook())
        archive.writestr(
            "stimuli.json", json.dumps(stimuli(data), ensure_ascii=False, indent=1, default=cell)
        )
        for table in TABLES:
            with archive.open(table.name, "w") as member:
                write_csv(member, table.columns, table.rows(data))


def write_panel_ids(study: Study, file: IO[bytes]) -> None:
    found = study.panel_ids.filter(participant__preview=False).order_by("pk")
    rows = found.values_list("details", "value", "participant__pseudonym", "participant__completed")
    write_csv(
        file,
        [*PANEL_COLUMNS, *study.panel_parameters.split()[1:]],
        (dict(zip(PANEL_COLUMNS, row, strict=True)) | details for details, *row in rows),
    )


def write_csv(file: IO[bytes], columns: Iterable[str], rows: Iterable[Row]) -> None:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    writer = csv.DictWriter(text, list(columns), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    known = lru_cache(4096, typed=True)(cell)  # row after row repeats its names and times
    writer.writerows(dict(zip(row, map(known, row.values()), strict=True)) for row in rows)
    text.detach()


def cell(value: object) -> object:
    match value:
        case bool():
            return int(value)
        case float():
            return float(f"{value:.7g}")
        case datetime():
            return value.astimezone(UTC).isoformat(timespec="milliseconds")
        case str():
            return guarded(one_line(value))
    return value


def codebook() -> str:
    parts = [PREFACE]
    for table in TABLES:
        columns = "".join(f"| `{name}` | {meaning} |\n" for name, meaning in table.columns.items())
        parts.append(
            f"## {table.name}\n\nA row is {table.row}.\n\n| Column | Meaning |\n|---|---|\n{columns}"
        )
    return "\n".join(parts)


def stimuli(data: Data) -> dict[str, Any]:
    return values_of(data.study, "title kind instructions sus version launched closed") | {
        "consents": list(data.study.consents.values("number", "text", "created")),
        "conditions": [
            values_of(each, "name preset_number algorithm options") for each in data.conditions.values()
        ],
        "questions": [
            {"id": each.item, **values_of(each, "text kind when choices required")} for each in data.questions
        ],
        "sus_items": dict(zip(SUS_ITEMS, STATEMENTS, strict=True)) if data.study.sus else {},
        "tasks": [
            values_of(task, "id prompt practice")
            | {
                "query": task.searched_for,
                "relevant": ranks(task.relevant),
                "results": [
                    {"rank": rank, **asdict(hit)} for rank, hit in enumerate(task.result_set.records, 1)
                ],
                "folders": {
                    each.condition.name: folders(each) for each in data.stimuli.values() if each.task == task
                },
            }
            for task in data.tasks.values()
        ],
    }


def folders(stimulus: Stimulus) -> list[dict[str, Any]]:
    rated = {row["folder"]: row["results"] for row in stimulus.sheet}

    def described(folder: Folder) -> dict[str, Any]:
        return {
            "key": folder.key,
            "label": folder.label,
            "score": folder.score,
            "results": ranks(folder.positions),
            "rated": ranks(rated.get(folder.key, [])),
            "children": list(map(described, folder.children)),
        }

    tree = Tree(stimulus.clustering.found, range(len(stimulus.task.result_set.hits)))
    return list(map(described, [*tree.top, tree.other])) if stimulus.condition.has_folders else []


def ranks(positions: Iterable[int]) -> list[int]:
    return [position + 1 for position in positions]
