"""What a panel such as Prolific says in a participant's link."""

import re
from dataclasses import dataclass, field

from django.http import QueryDict

from searchui.studies.models import Study

MAX_LENGTH = 200
PLACEHOLDER = re.compile(r"[{\[<]|^%.*%$")  # as in {{%PROLIFIC_PID%}}, [id] or %SURVEY_CODE%


class BadLinkError(Exception):
    pass


@dataclass(frozen=True)
class PanelLink:
    id: str = ""  # empty for somebody whom no panel sent
    details: dict[str, str] = field(default_factory=dict)


def read(study: Study, query: QueryDict) -> PanelLink:
    given = {name: query.get(name, "").strip() for name in study.panel_parameters.split()}
    panel_id = given.pop(next(iter(given))) if given else ""
    # A placeholder that the panel did not fill in would make everybody the same participant.
    if not is_filled_in(panel_id):
        raise BadLinkError
    return PanelLink(panel_id, {name: value for name, value in given.items() if is_filled_in(value)})


def is_filled_in(value: str) -> bool:
    return len(value) <= MAX_LENGTH and value.isprintable() and not PLACEHOLDER.search(value)
