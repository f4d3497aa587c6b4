from django.contrib import admin
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from searchui.accounts.views import use_link
from searchui.search import upload_views, views

admin.site.site_header = admin.site.site_title = "Sheaf"

urlpatterns = [
    path("", views.home, name="home"),
    path("search", views.search, name="search"),
    path("searching/<slug:set_id>", views.waiting, name="waiting"),
    path("upload", upload_views.upload, name="upload"),
    path("upload/<slug:set_id>/columns", upload_views.columns, name="upload-columns"),
    path("upload/<slug:set_id>/share", upload_views.share, name="upload-share"),
    path("upload/<slug:set_id>/delete", upload_views.delete, name="upload-delete"),
    path("", include("searchui.search.keep_urls")),
    path("", include("searchui.search.export_urls")),
    path("", include("searchui.search.map_urls")),
    path("", include("searchui.search.feel_urls")),
    path("results/<slug:set_id>", views.recluster, name="recluster"),
    path("results/<slug:set_id>/<slug:clustering_id>", views.results, name="results"),
    path("entries/<str:source_name>/<slug:key>", views.entry, name="entry"),
    path("sign-in", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-out", LogoutView.as_view(), name="sign-out"),
    path("welcome", use_link, name="login-link"),
    path("tuning/", include("searchui.tuning.urls")),
    path("studies/", include("searchui.studies.urls")),
    path("", include("searchui.api.urls")),
    path("admin/", admin.site.urls),
]
