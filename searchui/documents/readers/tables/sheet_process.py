"""Unpacks a spreadsheet in a process of its own, under a cap on memory. It imports nothing of Sheaf.

A sheet takes memory for every cell up to its farthest one, so a tiny file can ask for gigabytes, and the
library then aborts the process. It pickles an error or the sheets' heads, reads a sheet's number, and
pickles that sheet's rows and then None.
"""

import pickle
import resource
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def send(value: object) -> None:
    pickle.dump(value, sys.stdout.buffer)


def main(path: Path, max_memory: int, head_rows: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS, or a lower cap already
        resource.setrlimit(resource.RLIMIT_AS, (max_memory, max_memory))
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        sheets = [
            book.get_sheet_by_name(each.name)
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
        ]
    except (CalamineError, OSError) as error:
        send(str(error))
        return
    sheets = [sheet for sheet in sheets if sheet.height]
    send([(sheet.name, sheet.height, list(islice(sheet.iter_rows(), head_rows))) for sheet in sheets])
    sys.stdout.flush()
    for row in sheets[int(input())].iter_rows():
        send(row)
    send(None)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
