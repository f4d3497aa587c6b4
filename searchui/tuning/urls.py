from django.urls import include, path

urlpatterns = [
    path("evidence/", include("searchui.tuning.evidence_urls")),
]
