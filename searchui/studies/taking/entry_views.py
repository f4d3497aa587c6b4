"""Into a study and out of it: consent, declining and withdrawal."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from searchui.limits import is_post, rate_limited
from searchui.studies.models import Participant, Study
from searchui.studies.taking import access, enrolment

PANEL_PARAMETER = "PROLIFIC_PID"
MAX_PANEL_ID_LENGTH = 200


def unavailable(request: HttpRequest, study: Study) -> HttpResponse:
    status = 404 if study.is_draft else 410
    return render(request, "studies/taking/unavailable.html", {"study": study}, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@access.in_turn
@rate_limited("enrol", when=is_post, by_address=True)
@access.with_study
def consent(request: HttpRequest, study: Study) -> HttpResponse:
    preview = "preview" in request.GET
    if preview and not request.user.is_staff:  # or a participant's work would silently not count
        return redirect(study)
    panel_id = "" if preview else request.GET.get(PANEL_PARAMETER, "").strip()
    # A placeholder that the panel did not fill in would make everybody the same participant.
    if len(panel_id) > MAX_PANEL_ID_LENGTH or not panel_id.isprintable() or "{" in panel_id:
        return render(request, "studies/taking/bad_link.html", {"study": study}, status=400)
    if not preview and (known := returning(request, study, panel_id)):
        return access.remember(access.go_on(request, study), known)
    if not (study.is_open or (preview and is_frozen(study))):
        return unavailable(request, study)

    text, ticket = study.consent, request.POST.get("ticket", "")
    if ticket and request.POST.get("version") == str(text.number):
        participant = enrolment.enrol(text, ticket, panel_id, preview)
        if participant is None:
            return unavailable(request, study)
        return access.remember(access.go_on(request, study), participant)
    context = {"study": study, "consent": text, "preview": preview, "changed": bool(ticket)}
    return render(request, "studies/taking/consent.html", context | {"ticket": secrets.token_urlsafe()})


def is_frozen(study: Study) -> bool:
    pairs = study.tasks.count() * study.conditions.count()
    made = study.tasks.filter(stimuli__isnull=False).count()  # a row for each stimulus
    return made == pairs > 0 and study.tasks.filter(practice=False).exists()


def returning(request: HttpRequest, study: Study, panel_id: str) -> Participant | None:
    """A panel id outranks the cookie, which may be that of the last person at this computer."""
    if panel_id:
        return enrolment.with_panel_id(study, panel_id)
    participant = access.participant_of(request, study)
    return participant if participant and not participant.preview else None


@require_safe
@access.with_study
def declined(request: HttpRequest, study: Study) -> HttpResponse:
    return render(request, "studies/taking/declined.html", {"study": study})


@require_http_methods(["GET", "HEAD", "POST"])
@access.in_turn
@access.with_study
def withdraw(request: HttpRequest, study: Study) -> HttpResponse:
    own = access.participant_of(request, study)
    context = {"study": study, "own": own}
    if request.method != "POST":
        return render(request, "studies/taking/withdraw.html", context)
    if "code" in request.POST:
        code = "".join(filter(str.isalnum, request.POST["code"])).upper()
        leaving = study.participants.filter(code=code)
    else:
        leaving = study.participants.filter(pseudonym=own.pseudonym if own else "")
        if own and own.pseudonym != request.POST.get("who"):  # a page left open by somebody else
            return redirect("study-withdraw", study.pk)
    deleted, _ = leaving.delete()
    if not deleted and "code" in request.POST:
        return render(request, "studies/taking/withdraw.html", context | {"unknown": True}, status=404)
    gone = own.pseudonym if own and not access.participant_of(request, study) else ""
    response = render(request, "studies/taking/withdrawn.html", context | {"deleted": deleted, "gone": gone})
    return access.forget(response, study) if gone else response


@require_POST
@access.with_study
def hand_over(request: HttpRequest, study: Study) -> HttpResponse:
    """Makes way for the next person at a shared computer."""
    return access.forget(redirect(study), study)
