"""The `sheaf` command: Django's management commands, with Sheaf's own up front.

Starting takes longer than most runs, so each path imports only what it uses.
"""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from searchui.management.catalogue import STANDALONE, SUMMARIES


def usage() -> str:
    lines = ["usage: sheaf COMMAND [options]", ""]
    lines += [f"  {name:12}{summary}" for name, summary in SUMMARIES.items()]
    lines += ["", "`sheaf COMMAND --help` lists its options. `sheaf help` lists Django's commands too."]
    return "\n".join(lines)


@contextmanager
def loading() -> Iterator[None]:
    """Modules last as long as the process, so the garbage collector need never look through them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def run_alone(command: str, arguments: list[str]) -> None:
    with loading():
        from django.conf import settings
        from django.core.management import load_command_class

        settings.configure()
        loaded = load_command_class(STANDALONE[command], command)
    loaded.run_from_argv(["sheaf", command, *arguments])


def run_in_django(command: str, arguments: list[str]) -> None:
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "searchui.config.settings"
    try:
        with loading():
            django.setup()
        execute_from_command_line(["sheaf", command.replace("-", "_"), *arguments])
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def run(command: str, arguments: list[str]) -> None:
    if command in ("-h", "--help"):
        print(usage())
    elif command == "--version":
        from importlib.metadata import version

        print(version("sheaf"))
    elif command in STANDALONE:
        run_alone(command, arguments)
    else:
        run_in_django(command, arguments)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # labels come in any script, whatever the locale
    # Clustering uses one BLAS thread. Unless told so before it loads, BLAS starts one for every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    command, *arguments = sys.argv[1:] or ["--help"]
    try:
        run(command, arguments)
        sys.stdout.flush()
        gc.freeze()  # or Python would look through everything for garbage as it ends
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as in `sheaf cluster FILE | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
