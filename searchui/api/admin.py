from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from searchui.api.models import Token


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """A token is made and deleted, never changed."""

    list_display = ["name", "user", "created"]

    def has_change_permission(self, request: HttpRequest, obj: Token | None = None) -> bool:
        return False

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"user": request.user.pk}

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        # A token reads its user's uploads, so only a superuser may make one for someone else.
        users = User.objects.filter(is_active=True)
        users = users if request.user.is_superuser else users.filter(pk=request.user.pk or 0)
        return super().formfield_for_foreignkey(db_field, request, queryset=users, **kwargs)

    def save_model(self, request: HttpRequest, obj: Token, form: Any, change: bool) -> None:
        vars(obj)["secret"] = obj.issue()

    def response_add(self, request: HttpRequest, obj: Token, post_url_continue: Any = None) -> HttpResponse:
        # A page and not a message, which would put the secret in a cookie.
        context = {"title": f"Token “{obj}”", "secret": vars(obj)["secret"]}
        return TemplateResponse(
            request, "admin/api/secret.html", self.admin_site.each_context(request) | context
        )
