"""How Sheaf introduces itself to a service. A source stores only the name of its secret's variable."""

import re
from base64 import b64encode
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote, quote_plus

from django.conf import settings

from searchui.config import environment
from searchui.sources.backend import Setting, SourceError

CA_FILE = Setting("ca_file", "The path of a PEM file, if the certificate is from a private authority.")
KEY = Setting(
    "secret_variable",
    "The name of the environment variable that holds the password or key, such as SHEAF_WIKI_SECRET. "
    "It starts with SHEAF_, and is not Sheaf's own key, database or data folder.",
    # Otherwise an admin could have any of the server's secrets sent to a service.
    pattern=r"SHEAF_(?!SECRET_KEY$|DATABASE|DATA_DIR$)[A-Z0-9_]+",
)
LOGIN = (
    Setting("auth", "How the secret is sent.", "none", choices=("none", "basic", "bearer", "header")),
    Setting("username", "For basic authentication."),
    Setting(
        "header", "For header authentication: the header's name.", "Authorization", pattern=r"[A-Za-z0-9_-]+"
    ),
    KEY,
    CA_FILE,
)


def contact() -> str:
    return " ".join(settings.CONTACT.split())


def contact_email() -> str:
    email = re.search(r"[\w.+-]+@[\w.-]+", contact())
    return email[0] if email else ""


def user_agent() -> str:
    agent = f"Sheaf/{version('sheaf')}"
    return f"{agent} ({quote(contact(), safe=' @:/;,+=?&%#')})" if contact() else agent


def not_set_up(fix: str) -> SourceError:
    return SourceError("It is not set up.", fix)


class Credentials:
    def __init__(self, config: Mapping[str, str]) -> None:
        self.config = config
        self.ca_file = config.get("ca_file", "")
        if self.ca_file and not Path(self.ca_file).exists():
            raise not_set_up("The CA file does not exist on the server.")
        variable = config.get("secret_variable", "")
        self.secret = read_secret(variable) if variable else ""
        self.basic = b64encode(f"{config.get('username', '')}:{self.secret}".encode()).decode()

    def headers(self) -> dict[str, str]:
        auth = self.config.get("auth", "none")
        if auth == "none":
            return {}
        if not self.secret:
            raise not_set_up("Name the secret's variable, or set the authentication to none.")
        if auth == "header":
            return {self.config["header"]: self.secret}
        return {"Authorization": f"Basic {self.basic}" if auth == "basic" else f"Bearer {self.secret}"}

    def hide(self, text: str) -> str:
        """Some services quote the key in their errors."""
        if self.secret:
            for form in (self.basic, quote_plus(self.secret), self.secret, self.secret.split()[-1]):
                text = text.replace(form, "[secret]")
        return text


def read_secret(variable: str) -> str:
    if not re.fullmatch(KEY.pattern, variable):
        raise not_set_up(KEY.help)
    secret = environment.text(variable)
    if not secret:
        raise not_set_up(f"Set {variable} in the server's environment, and restart Sheaf.")
    if not secret.isprintable():
        raise not_set_up(f"{variable} holds a line break or another control character.")
    return secret
