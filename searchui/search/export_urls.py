from django.urls import path

from searchui.search.export import export

urlpatterns = [path("results/<slug:set_id>/<slug:clustering_id>/export.<slug:ending>", export, name="export")]
