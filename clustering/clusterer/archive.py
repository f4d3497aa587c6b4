"""The container of saved folders: a ZIP file of one JSON text and some NumPy arrays. It holds no code."""

import json
import os
import secrets
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clustering.model import ClusteringError

HEADER = "sheaf-folders.json"
# Raise it when an older release would misread a file, and go on reading the older formats.
FORMAT = 1
MAX_BYTES = 1_000_000_000  # unpacked

Arrays = Mapping[str, NDArray[Any]]


def is_archive(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return HEADER in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def check_writable(path: Path) -> None:
    """Raise the error that saving there would give, as far as it can be foreseen."""
    with beside(path):
        pass


@contextmanager
def beside(path: Path) -> Iterator[Path]:
    """Yield a new, empty file that can take the place of `path`."""
    try:
        if path.exists() and not path.is_file():
            raise ClusteringError(f"The folders cannot be saved as {path}, which is not a file.")
        partial = path.resolve().with_name(f".{secrets.token_hex(8)}.partial")
        partial.touch(path.stat().st_mode & 0o777 if path.exists() else 0o666, exist_ok=False)
        try:
            yield partial
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise ClusteringError(f"The folders cannot be saved as {path}: {error.strerror}.") from error


def write(path: Path, header: Mapping[str, object], arrays: Arrays) -> None:
    """An earlier file stays whole until the new one is."""
    members = {HEADER: json.dumps({"format": FORMAT, **header}).encode()}
    for name, array in arrays.items():
        np.save(packed := BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = packed.getvalue()
    with beside(path) as partial:
        with partial.open("wb") as file:
            with zipfile.ZipFile(file, "w") as archive:
                for name, content in members.items():
                    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path.resolve())


@contextmanager
def opened(path: Path) -> Iterator[tuple[Any, Arrays]]:
    """Yield the header and the arrays. Any error in making sense of them is put down to damage."""
    try:
        content = path.read_bytes() if path.stat().st_size <= MAX_BYTES else b""
    except OSError as error:
        raise ClusteringError(f"{path} cannot be read: {error.strerror}.") from error
    # The first member's name is near the start, so even a file that was cut short shows it.
    if HEADER.encode() not in content:
        raise ClusteringError(f"{path} is not a file of saved folders.")
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise ValueError("too large")
            header = json.loads(archive.read(HEADER))
            if header["format"] > FORMAT:
                raise ClusteringError(f"{path} was saved by a newer Sheaf. Upgrade Sheaf to open it.")
            arrays = {
                name.removesuffix(".npy"): np.load(BytesIO(archive.read(name)), allow_pickle=False)
                for name in archive.namelist()
                if name.endswith(".npy")
            }
        yield header, arrays
    except ClusteringError:
        raise
    # The readers of three formats each have errors of their own.
    except Exception as error:
        raise ClusteringError(f"{path} is damaged. Use a copy, or make the folders again.") from error
