from django.urls import path

from searchui.search import keep_views, upload_views

urlpatterns = [
    path("saved", keep_views.saved, name="saved"),
    path("saved/<slug:saved_id>/delete", keep_views.delete, name="saved-delete"),
    path("results/<slug:set_id>/<slug:clustering_id>/save", keep_views.save, name="save"),
    path("results/<slug:set_id>/<slug:clustering_id>/mark", keep_views.mark, name="mark"),
    path("results/<slug:set_id>/<slug:clustering_id>/undo", keep_views.undo, name="undo"),
    path("upload/<slug:set_id>", upload_views.opened, name="upload-open"),
]
