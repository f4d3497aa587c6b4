from django.urls import path
from django.views.generic import RedirectView

from searchui.api import v1
from searchui.api.carrot2 import service
from searchui.api.carrot2.cors import for_any_site

service_urls = service.api.urls
for pattern in service_urls[0]:
    if getattr(pattern, "name", "") in {"cluster", "list"}:
        pattern.callback = for_any_site(pattern.callback)  # type: ignore[arg-type]

urlpatterns = [
    path("api/v1/", RedirectView.as_view(pattern_name="api:openapi-view")),
    path("api/v1/", v1.api.urls),
    path("service/openapi/dcs.yaml", RedirectView.as_view(pattern_name="service:openapi-json")),
    path("service/", service_urls),
]
