"""The `sheaf` command: Django's management commands, with Sheaf's own up front."""

import io
import os
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

COMMANDS = {
    "serve": "searchui",
    "cluster": "searchui.documents",
    "evaluate": "searchui.documents",
    "tune": "searchui.tuning",
    "alignment": "searchui.documents",
    "index": "searchui.sources",
    "models": "searchui",
    "demo-study": "searchui.studies",
    "login-link": "searchui.accounts",
    "backup": "searchui",
    "restore": "searchui",
}


def usage() -> str:
    lines = ["usage: sheaf COMMAND [options]", ""]
    for name, app in COMMANDS.items():
        lines.append(f"  {name:12}{load_command_class(app, name.replace('-', '_')).help}")
    lines += ["", "`sheaf COMMAND --help` lists its options. `sheaf help` lists Django's commands too."]
    return "\n".join(lines)


def run(command: str, arguments: list[str]) -> None:
    if command == "models":  # without Sheaf's settings, which would make a data folder
        settings.configure()
        load_command_class(COMMANDS[command], command).run_from_argv(["sheaf", command, *arguments])
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "searchui.config.settings"
    django.setup()
    if command in ("-h", "--help"):
        print(usage())
    elif command == "--version":
        print(version("sheaf"))
    else:
        execute_from_command_line(["sheaf", command.replace("-", "_"), *arguments])


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # labels come in any script, whatever the locale
    command, *arguments = sys.argv[1:] or ["--help"]
    try:
        run(command, arguments)
        sys.stdout.flush()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as in `sheaf cluster FILE | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
