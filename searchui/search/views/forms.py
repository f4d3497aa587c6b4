from collections.abc import Mapping
from typing import TypeVar

from django import forms
from django.http import QueryDict

from clustering import ALGORITHMS
from searchui.search import presets
from searchui.search.explore.regrouping import CHOICES, STEPS
from searchui.search.models import DEFAULT_LIMIT, LIMITS, MAX_QUERY_LENGTH, PresetVersion, ResultSet
from searchui.sources.collections.local import MOST_BROWSED
from searchui.sources.models import Source, Visitor
from searchui.sources.tabs import VisibleTab, tabs_over, usual_tab

REPLY_FORMATS = ("html", "json", "csv", "ris", "bib", "xml")

T = TypeVar("T")


class AlgorithmForm(forms.Form):
    algorithm = forms.ChoiceField(
        required=False,
        choices=[(name, name) for name in ALGORITHMS],
        error_messages={"invalid_choice": f"The algorithms are: {', '.join(ALGORITHMS)}."},
    )

    @property
    def problem(self) -> str:
        return " ".join(str(message) for messages in self.errors.values() for message in messages)


class RegroupForm(AlgorithmForm):
    regroup = forms.ChoiceField(choices=[(name, name) for name in ("within", "remix", "adjust")])
    step = forms.IntegerField(required=False, min_value=0, max_value=len(STEPS) - 1)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for name, option in CHOICES.items():
            self.fields[name] = forms.ChoiceField(
                required=False,
                choices=[(each, each) for each in option.choices],
                error_messages={"invalid_choice": f"The choices of {name} are: {', '.join(option.choices)}."},
            )


class SearchForm(AlgorithmForm):
    q = forms.CharField(
        required=False,
        max_length=MAX_QUERY_LENGTH,
        error_messages={
            "max_length": f"A query can have up to {MAX_QUERY_LENGTH:,} characters. This one is longer."
        },
    )
    source = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    tab = forms.CharField(required=False)
    limit = forms.IntegerField(
        required=False,
        min_value=LIMITS[0],
        max_value=LIMITS[-1],
        error_messages=dict.fromkeys(
            ["invalid", "min_value", "max_value"], f"Ask for {LIMITS[0]} to {LIMITS[-1]:,} results a source."
        ),
    )
    live = forms.BooleanField(required=False)  # added by search.js: this browser can show progress
    again = forms.SlugField(required=False)  # the set on whose page the search was asked for
    anew = forms.BooleanField(required=False)  # added by Try again: no kept answer will do
    format = forms.ChoiceField(
        required=False,
        choices=[(name, name) for name in REPLY_FORMATS],
        error_messages={"invalid_choice": f"The formats are: {', '.join(REPLY_FORMATS)}."},
    )

    def __init__(self, data: QueryDict, visitor: Visitor, last_tab: str, as_page: bool = False) -> None:
        super().__init__(data)
        self.as_page = as_page
        self.visitor = visitor
        self.visible = Source.visible_to(visitor)
        self.last_tab = last_tab
        self.searched_tab: VisibleTab | None = None

    def clean_limit(self) -> int:
        return self.cleaned_data["limit"] or DEFAULT_LIMIT

    def clean(self) -> None:
        """Set `sources`: those of the tab, or else those named, or else those of the usual tab."""
        asked = self.cleaned_data
        names = dict.fromkeys(name.lower() for name in asked.get("source", []) if name)
        if asked.get("tab"):
            tabs = {tab.name: tab for tab in tabs_over(self.visible)}
            self.searched_tab = self.find("tab", asked["tab"], tabs)
            asked["sources"] = self.searched_tab.sources
        elif names:
            visible = {source.name: source for source in self.visible}
            asked["sources"] = [self.find("source", name, visible) for name in names]
        elif tab := usual_tab(tabs_over(self.visible), self.last_tab):
            self.searched_tab = tab
            asked["sources"] = tab.sources
        else:
            raise forms.ValidationError("Pick a tab to search in, or sign in.")
        if asked.get("q") == "":
            asked["sources"] = self.browsed(asked["sources"], is_named=bool(asked.get("tab") or names))

    def browsed(self, sources: list[Source], is_named: bool) -> list[Source]:
        """No query asks for all that the collections hold. From a program, it is more likely a slip."""
        collections = [source for source in sources if not source.remote]
        if not collections or not (is_named or (self.as_page and "q" in self.data)):
            raise forms.ValidationError("Type something to search for.")
        return collections

    @property
    def most_hits(self) -> int:
        """A source. The search box always sends a limit, which is meant for queries."""
        asked = self.cleaned_data
        if asked["q"] or (self.data.get("limit") and not self.as_page):
            return int(asked["limit"])
        return MOST_BROWSED // len(asked["sources"])

    def preset_version(self) -> PresetVersion:
        if self.searched_tab:
            return presets.live_version(self.searched_tab.name)
        return presets.for_sources(self.cleaned_data["sources"], self.visible, self.last_tab)

    def earlier(self) -> str:
        """The set that this search repeats, if it has the same query."""
        again = self.cleaned_data["again"]
        repeats = again and ResultSet.objects.filter(pk=again, query=self.cleaned_data["q"]).exists()
        return again if repeats else ""

    def find(self, kind: str, name: str, visible: Mapping[str, T]) -> T:
        # One message for both cases, so that a private source's name is not given away.
        found = visible.get(name) or visible.get(name.lower())
        if found is None:
            advice = "" if self.visitor.is_authenticated else " If it is private, sign in first."
            raise forms.ValidationError(f"There is no {kind} named “{name}”.{advice}")
        return found
