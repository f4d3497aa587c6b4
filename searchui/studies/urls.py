"""Everything under /studies/manage/ is for staff: see tuning/access.py."""

from django.urls import include, path

urlpatterns = [
    path("manage/", include("searchui.studies.design_urls")),
    path("manage/", include("searchui.studies.results_urls")),
    path("", include("searchui.studies.participant_urls")),
]
