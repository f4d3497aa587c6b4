from django.contrib import admin
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from searchui.accounts.views import use_link
from searchui.limits import guesses_limited

admin.site.site_header = admin.site.site_title = "Sheaf"
admin.site.login = guesses_limited(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("", include("searchui.search.urls")),
    path(
        "sign-in", guesses_limited(LoginView.as_view(template_name="accounts/sign_in.html")), name="sign-in"
    ),
    path("sign-out", LogoutView.as_view(), name="sign-out"),
    path("welcome", use_link, name="login-link"),
    path("tuning/", include("searchui.tuning.urls")),
    path("studies/", include("searchui.studies.urls")),
    path("", include("searchui.api.urls")),
    path("admin/", admin.site.urls),
]
