from django.contrib.auth import login
from django.contrib.auth.forms import BaseUserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from searchui.accounts.models import LoginLink
from searchui.config import locks


@never_cache
@transaction.atomic
def use_link(request: HttpRequest) -> HttpResponse:
    """Only a POST spends the link, since terminals and chat programs fetch links to preview them."""
    if request.method == "POST":
        locks.hold(locks.ADMIN)
    link = LoginLink.find(request.GET.get("token", ""))
    if link is None:
        return render(request, "accounts/link_spent.html", status=410)
    form: BaseUserCreationForm[User] = BaseUserCreationForm(
        request.POST or None, instance=User(is_staff=True, is_superuser=True), label_suffix=""
    )
    if request.method == "POST" and (link.user or form.is_valid()):
        login(request, link.user or form.save())
        link.delete()
        return redirect("home")
    return render(request, "accounts/welcome.html", {"form": form, "account": link.user})
