"""Files from the Hugging Face hub. Its client takes long to import, so each function does that itself."""

from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from threading import Thread

HASTY_SECONDS, PATIENT_SECONDS = 1.2, 60


def cached(repository: str, revision: str, names: Sequence[str]) -> dict[str, Path] | None:
    """Return the files if another program has already downloaded them all."""
    from huggingface_hub import try_to_load_from_cache

    found = {name: try_to_load_from_cache(repository, name, revision=revision) for name in names}
    files = {name: Path(path) for name, path in found.items() if isinstance(path, str)}
    return files if len(files) == len(names) else None


def check_reachable(repository: str, revision: str, patient: bool) -> None:
    """Raise an error unless the hub answers. A download would find that out only after many retries."""
    from huggingface_hub import get_session, hf_hub_url, is_offline_mode

    if is_offline_mode():
        raise ConnectionError("HF_HUB_OFFLINE is set")
    url = hf_hub_url(repository, "config.json", revision=revision)
    seconds = PATIENT_SECONDS if patient else HASTY_SECONDS
    answered = Future[bool]()

    def ask() -> None:
        try:
            answered.set_result(get_session().head(url, timeout=seconds).status_code < 500)
        except Exception:
            answered.set_result(False)

    # No timeout covers looking up the name, so the wait is for a thread.
    (asking := Thread(target=ask, daemon=True)).start()
    asking.join(seconds)
    if not (answered.done() and answered.result()):
        raise ConnectionError("the model hub does not answer")


def download(repository: str, revision: str, names: Sequence[str], folder: Path) -> dict[str, Path]:
    from huggingface_hub import hf_hub_download

    return {
        name: Path(hf_hub_download(repository, name, revision=revision, local_dir=folder)) for name in names
    }
