from django.urls import path

from searchui.search.treemap_views import download

urlpatterns = [path("results/<slug:set_id>/<slug:clustering_id>/map.svg", download, name="map")]
