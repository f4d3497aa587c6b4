"""OpenAlex refuses wildcards, | and !word, and takes -word for the word."""

import re

from searchui.sources.syntax.dialect import Dialect


class OpenAlex(Dialect):
    live = re.compile(r'\w{3,}~[012]|"[\w -]+"~\d{1,3}')
    special = re.compile(r"[()+&^:/<>=]")


translate = OpenAlex.translate
