"""The researcher's pages, from the list of studies to launching and closing one."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from searchui.search.views.access import View
from searchui.studies.design import editing, launching
from searchui.studies.design.demo import demo_studies
from searchui.studies.design.editing import DesignError
from searchui.studies.design.forms import (
    ConditionForm,
    ConsentForm,
    NewSearchForm,
    QuestionForm,
    SettingsForm,
    StoredSearchForm,
    TaskForm,
)
from searchui.studies.models import Study


def with_study(view: View) -> View:
    """Call the view with the study. A refusal leads back to its page, with the reason."""

    @wraps(view)
    def found(request: HttpRequest, study_id: str, **kwargs: Any) -> HttpResponse:
        study = get_object_or_404(Study, pk=study_id)
        try:
            return view(request, study, **kwargs)
        except DesignError as error:
            messages.error(request, str(error))
            return redirect(study.manage_url)
        except Study.DoesNotExist as error:  # it was deleted just now
            raise Http404 from error

    return found


def checked(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise DesignError(" ".join(str(each) for errors in form.errors.values() for each in errors))
    return form.cleaned_data


def edit(
    request: HttpRequest,
    study: Study,
    form: forms.Form,
    save: Callable[..., None],
    template: str = "form",
    section: str = "",
    **context: Any,
) -> HttpResponse:
    """A page with one form. A refusal keeps what was typed."""
    if form.is_valid():
        try:
            save(**form.cleaned_data)
            return redirect(study.manage_url + section)
        except DesignError as error:
            form.add_error(None, str(error))
    context |= {"study": study, "form": form}
    return render(request, f"studies/design/{template}.html", context, status=400 if form.errors else 200)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    real = Q(participants__preview=False)
    studies = Study.objects.annotate(
        started=Count("participants", filter=real),
        finished=Count("participants", filter=real & Q(participants__completed__isnull=False)),
    )
    return render(request, "studies/design/index.html", {"studies": studies.order_by("-created")})


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    if (kind := request.POST.get("kind", "")) not in Study.Kind.values:
        raise Http404
    return redirect(editing.create(kind, request.user.get_username()).manage_url)


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    try:
        demo_studies(request.user.get_username())
        messages.success(request, "The two demo studies are open. Their links are below.")
    except DesignError as error:
        messages.error(request, str(error))
    return redirect("studies")


@require_safe
@with_study
def overview(request: HttpRequest, study: Study) -> HttpResponse:
    context: dict[str, Any] = {"study": study, "conditions": launching.conditions_now(study)}
    if study.is_draft:
        context |= {
            "obstacles": launching.obstacles(study),
            "gaps": launching.gaps(study),
            "advice": launching.advice(study),
            "new_condition": ConditionForm(study),
            "new_search": NewSearchForm(request),
            "stored_search": StoredSearchForm(request),
        }
    return render(request, "studies/design/study.html", context)


@with_study
def settings(request: HttpRequest, study: Study) -> HttpResponse:
    form = SettingsForm(study, request.POST or None)
    return edit(request, study, form, lambda **new: editing.change(study, **new), name="Title and settings")


@with_study
def consent(request: HttpRequest, study: Study) -> HttpResponse:
    form = ConsentForm(request.POST or None, initial={"text": study.consent.text})
    lead = "" if study.is_draft else "A change makes a new version. Those who have agreed keep theirs."
    return edit(
        request, study, form, lambda text: editing.set_consent(study, text), name="Consent", lead=lead
    )


@require_POST
@with_study
def add_condition(request: HttpRequest, study: Study) -> HttpResponse:
    editing.add_condition(study, checked(ConditionForm(study, request.POST))["preset"])
    return redirect(f"{study.manage_url}#conditions")


@require_POST
@with_study
def add_task(request: HttpRequest, study: Study) -> HttpResponse:
    form = (StoredSearchForm if "stored" in request.POST else NewSearchForm)(request, request.POST)
    checked(form)
    found = form.results()
    added = editing.add_task(study, found)
    for each in found.troubles:
        messages.warning(request, f"Results from {each['title']} are missing. {each['message']}")
    if study.is_rating and not found.troubles:
        return redirect(f"{study.manage_url}#tasks")
    return redirect("study-design-task", study.pk, added.pk)


@with_study
def task(request: HttpRequest, study: Study, number: int) -> HttpResponse:
    found = get_object_or_404(study.tasks, pk=number)
    form = TaskForm(found, request.POST or None)
    return edit(
        request, study, form, lambda **new: editing.change_task(found, **new), "task", "#tasks", task=found
    )


@with_study
def question(request: HttpRequest, study: Study, number: int | None = None) -> HttpResponse:
    found = None if number is None else get_object_or_404(study.questions, pk=number)
    save = partial(editing.change_question, found) if found else partial(editing.add_question, study)
    form = QuestionForm(found, request.POST or None)
    return edit(request, study, form, save, section="#questions", name="A question of your own")


@with_study
def remove(request: HttpRequest, study: Study, parts: str, number: int) -> HttpResponse:
    if part := getattr(study, parts).filter(pk=number).first():
        if request.method != "POST":
            context = {"study": study, "part": part, "parts": parts}
            return render(request, "studies/design/remove.html", context)
        editing.remove(part)
    return redirect(f"{study.manage_url}#{parts}")


@require_POST
@with_study
def preview(request: HttpRequest, study: Study) -> HttpResponse:
    if study.is_draft:
        launching.freeze(study)
    return redirect(f"{study.get_absolute_url()}?preview=1")


@with_study
def launch(request: HttpRequest, study: Study) -> HttpResponse:
    if request.method == "POST":
        launching.launch(study, show_private="show_private" in request.POST)
    if not study.is_draft or launching.obstacles(study):
        return redirect(study.manage_url)
    context = {
        "study": study,
        "conditions": launching.conditions_now(study),
        "private": launching.private_tasks(study),
        "advice": launching.advice(study),
    }
    return render(request, "studies/design/launch.html", context)


@with_study
def close(request: HttpRequest, study: Study) -> HttpResponse:
    if request.method != "POST":
        context = {"study": study, "active": launching.under_way(study)}
        return render(request, "studies/design/close.html", context)
    launching.close(study)
    return redirect(study.manage_url)


@require_POST
@with_study
def reopen(request: HttpRequest, study: Study) -> HttpResponse:
    launching.reopen(study)
    return redirect(study.manage_url)


@require_POST
@with_study
def copy(request: HttpRequest, study: Study) -> HttpResponse:
    made = editing.copy(study, request.user.get_username())
    messages.success(request, "This is the copy: a draft with the same results, and no participants.")
    return redirect(made.manage_url)


@with_study
def delete(request: HttpRequest, study: Study) -> HttpResponse:
    if request.method == "POST":
        editing.delete(study, request.POST.get("title", ""))
        messages.success(request, f"Deleted “{study}”.")
        return redirect("studies")
    context = {"study": study, "count": study.participants.filter(preview=False).count()}
    return render(request, "studies/design/delete.html", context)
