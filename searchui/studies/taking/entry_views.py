"""Into a study and out of it: consent, declining and withdrawal."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from searchui.config import locks
from searchui.limits import is_post, rate_limited
from searchui.studies.models import Participant, Study, plain_code
from searchui.studies.taking import access, enrolment, panel_link
from searchui.studies.taking.panel_link import BadLinkError, PanelLink


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    """Lists no studies: a study's link is its invitation."""
    return redirect("studies") if request.user.is_staff else render(request, "studies/taking/front.html")


def unavailable(request: HttpRequest, study: Study) -> HttpResponse:
    context = {"study": study, "cut_off": access.participant_of(request, study)}
    return render(request, "studies/taking/unavailable.html", context, status=404 if study.is_draft else 410)


@require_http_methods(["GET", "HEAD", "POST"])
@access.in_turn
@rate_limited("enrol", when=is_post, by_address=True)
@access.with_study
def consent(request: HttpRequest, study: Study) -> HttpResponse:
    preview = "preview" in request.GET
    if preview and not request.user.is_staff:  # or a participant's work would silently not count
        return redirect(study)
    try:
        link = PanelLink() if preview else panel_link.read(study, request.GET)
    except BadLinkError:
        return render(request, "studies/taking/bad_link.html", {"study": study}, status=400)
    ticket = request.POST.get("ticket", "")
    if agreed := enrolment.with_ticket(study, ticket, preview):
        return access.remember(access.go_on(request, study), agreed, as_owner=True)
    if not preview and (response := returning(request, study, link)):
        return response
    if not (study.is_open or (preview and is_frozen(study))):
        return unavailable(request, study)

    text = study.consent
    if ticket and request.POST.get("version") == str(text.number):
        if participant := enrolment.enrol(text, ticket, link, preview):
            return access.remember(access.go_on(request, study), participant, as_owner=True)
        return redirect(request.get_full_path())  # the study closed, or the id was taken, just now
    context = {"study": study, "consent": text, "preview": preview, "changed": bool(ticket)}
    return render(request, "studies/taking/consent.html", context | {"ticket": secrets.token_urlsafe()})


def is_frozen(study: Study) -> bool:
    pairs = study.tasks.count() * study.conditions.count()
    made = study.tasks.filter(stimuli__isnull=False).count()  # a row for each stimulus
    return made == pairs > 0 and study.tasks.filter(practice=False).exists()


def returning(request: HttpRequest, study: Study, link: PanelLink) -> HttpResponse | None:
    """None for a newcomer. The cookie may be that of the last person at this computer."""
    here = access.participant_of(request, study)
    if link.id:
        known = enrolment.with_panel_id(study, link.id)
        if known is None:
            return None
        return access.go_on(request, study) if known == here else resume(request, study, known)
    if here is None or here.preview or not (here.completed or study.is_open):
        return None
    return render(request, "studies/taking/returning.html", {"study": study, "participant": here})


def resume(request: HttpRequest, study: Study, participant: Participant) -> HttpResponse:
    """All that a panel id can do."""
    if participant.completed:
        return render(request, "studies/taking/completed.html", {"study": study})
    if not study.is_open:
        return unavailable(request, study)
    return access.remember(access.go_on(request, study), participant, as_owner=False)


@require_safe
@access.with_study
def declined(request: HttpRequest, study: Study) -> HttpResponse:
    return render(request, "studies/taking/declined.html", {"study": study})


@require_http_methods(["GET", "HEAD", "POST"])
@access.in_turn
@access.with_study
def withdraw(request: HttpRequest, study: Study) -> HttpResponse:
    own, here = access.owner_of(request, study), access.participant_of(request, study)
    context = {"study": study, "own": own, "here": here}
    if request.method != "POST":
        return render(request, "studies/taking/withdraw.html", context)
    if "code" in request.POST:
        leaving = study.participants.filter(code=plain_code(request.POST["code"]))
    else:
        leaving = study.participants.filter(pseudonym=own.pseudonym if own else "")
        # The page may have been left open by somebody else.
        if here and not (own and own.pseudonym == request.POST.get("who")):
            return redirect("study-withdraw", study.pk)
    deleted = locks.delete(leaving)
    if not deleted and "code" in request.POST:
        return render(request, "studies/taking/withdraw.html", context | {"unknown": True}, status=404)
    gone = here.pseudonym if here and not access.participant_of(request, study) else ""
    response = render(request, "studies/taking/withdrawn.html", context | {"deleted": deleted, "gone": gone})
    return access.forget(response, study) if gone else response


@require_POST
@access.with_study
def hand_over(request: HttpRequest, study: Study) -> HttpResponse:
    """Makes way for the next person at a shared computer."""
    return access.forget(redirect(study), study)
