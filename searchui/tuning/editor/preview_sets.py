"""The result sets that an admin can preview on. Choosing one never asks a remote source."""

from django.db.models import QuerySet
from django.http import HttpRequest

from searchui.documents import bundled_sample
from searchui.search.models import DEFAULT_LIMIT, ResultSet
from searchui.search.sets import owned
from searchui.search.sets.making import run_search
from searchui.search.sets.sharing import may_read
from searchui.search.sets.showing import fit_to
from searchui.sources.models import LOCAL, SAMPLE, Source

SAMPLE_PREFIX = "sample:"
FIRST = f"{SAMPLE_PREFIX}jaguar"
RECENT = "tuning_sets"  # in the session: searches belong to nobody, so nothing else knows who made them
RECENT_KEPT = 10
SCORED_FROM = "tuning_scored_from"  # in the session: the results to preview on after a look at the scores


def current() -> QuerySet[ResultSet]:
    return ResultSet.objects.exclude(ResultSet.expired())


def sample_source() -> Source | None:
    return Source.objects.filter(name=SAMPLE, kind=LOCAL).first()


def find(request: HttpRequest, key: str) -> ResultSet | None:
    """`key` is a set's id, or names a query of the sample."""
    query = key.removeprefix(SAMPLE_PREFIX)
    if query == key:
        found = current().filter(pk=key).first()
        return fit_to(request, found) if found and may_read(request, found) else None
    if query not in bundled_sample.queries() or not (sample := sample_source()):
        return None
    # A real search, so that the preview shows the very folders that a visitor gets.
    made = current().filter(query=query, source_ids=[sample.pk], limit=DEFAULT_LIMIT).order_by("-created")
    latest = made.first()
    return latest if latest and latest.hits else run_search(query, [sample], DEFAULT_LIMIT)


def remember(request: HttpRequest, result_set: ResultSet) -> None:
    others = [key for key in request.session.get(RECENT, []) if key != result_set.pk]
    request.session[RECENT] = [result_set.pk, *others][:RECENT_KEPT]


def choices(request: HttpRequest) -> dict[str, list[tuple[str, str]]]:
    """Keys and titles, in groups."""
    recent = current().filter(pk__in=request.session.get(RECENT, [])).order_by("-created")
    saves = [row.saved for row in owned.searches(request) if row.url]
    queries = bundled_sample.queries() if sample_source() else []
    groups = {
        "Recent": [(each.pk, described(each)) for each in recent if may_read(request, each)],
        "Saved": [(saved.result_set_id, saved.name) for saved in saves],
        "Your files": [(each.pk, each.title) for each in owned.files(request)],
        "Sample": [(SAMPLE_PREFIX + query, query) for query in queries],
    }
    return {title: group for title, group in groups.items() if group}


def described(result_set: ResultSet) -> str:
    sources = ", ".join(outcome["title"] for outcome in result_set.outcomes)
    return f"{result_set.title} · {sources}" if sources else result_set.title
