"""The indexes in a backup."""

import shutil
from pathlib import Path

from django.conf import settings

from searchui.backups import BackupError
from searchui.documents import index
from searchui.sources.collections import local
from searchui.sources.models import SAMPLE, Source


def builds(alias: str) -> set[Path]:
    """The index folders that a database refers to, relative to the data folder."""
    collections = Source.objects.using(alias).filter(kind=local.KIND).values_list("name", "config")
    folders = (local.folder_of(name) / config["build"] for name, config in collections if "build" in config)
    return {folder.relative_to(settings.DATA_DIR) for folder in folders}


def mend(folder: Path, wanted: set[Path]) -> list[str]:
    """Make the damaged indexes in an unpacked backup again. Returns a sentence for each that had a fault."""
    warnings = []
    for build in sorted(wanted):
        name = build.parent.name
        advice = "`sheaf serve` makes it again." if name == SAMPLE else "Index its documents again."
        if not (folder / build).is_dir():
            warnings.append(
                f"The backup lacks the index of {name}, which was not in the data folder. {advice}"
            )
        elif index.is_damaged(folder / build):
            try:
                index.up_to_date(folder / build)
                warnings.append(f"The index of {name} was damaged, and has been made again from its records.")
            except index.DamagedIndex:
                warnings.append(f"The index of {name} is damaged beyond repair. {advice}")
            except ValueError as error:  # how tantivy reports a full disk
                raise BackupError(f"Cannot make the damaged index of {name} again: {error}") from error
    return warnings


def put_in_place(folder: Path, build: Path) -> None:
    """Where the data folder has the same build, the backup's copy replaces it unless it is the worse one."""
    place = settings.DATA_DIR / build
    if not (folder / build).is_dir() or (place.exists() and index.is_damaged(folder / build)):
        return
    place.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if place.exists():
        shutil.rmtree(place)
    shutil.move(folder / build, place)
