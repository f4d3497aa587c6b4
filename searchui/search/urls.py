from django.urls import path

from searchui.search.views import (
    depth,
    entry,
    export,
    home,
    map_picture,
    marking,
    opensearch,
    results,
    saved,
    searching,
    table_file,
    uploading,
)

CLUSTERING = "results/<slug:set_id>/<slug:clustering_id>"

urlpatterns = [
    path("", home.home, name="home"),
    path("opensearch.xml", opensearch.description, name="opensearch"),
    path("search", searching.search, name="search"),
    path("searching/<slug:set_id>", searching.waiting, name="waiting"),
    path("upload", uploading.upload, name="upload"),
    path("upload/<slug:set_id>", uploading.opened, name="upload-open"),
    path("upload/<slug:set_id>/columns", uploading.columns, name="upload-columns"),
    path("upload/<slug:set_id>/share", uploading.share, name="upload-share"),
    path("upload/<slug:set_id>/delete", uploading.delete, name="upload-delete"),
    path("results/<slug:set_id>", results.recluster, name="recluster"),
    path(CLUSTERING, results.results, name="results"),
    path(f"{CLUSTERING}/save", marking.save, name="save"),
    path(f"{CLUSTERING}/mark", marking.mark, name="mark"),
    path(f"{CLUSTERING}/undo", marking.undo, name="undo"),
    path(f"{CLUSTERING}/depth", depth.change, name="depth"),
    path(f"{CLUSTERING}/progress", depth.progress, name="depth-progress"),
    path(f"{CLUSTERING}/export.<slug:ending>", export.export, name="export"),
    path(f"{CLUSTERING}/map.svg", map_picture.download, name="map"),
    path(f"{CLUSTERING}/table.csv", table_file.download, name="table"),
    path("saved", saved.saved, name="saved"),
    path("saved/<slug:saved_id>/delete", saved.delete, name="saved-delete"),
    path("entries/<str:source_name>/<slug:key>", entry.entry, name="entry"),
    path("entries/<str:source_name>/<slug:key>/file", entry.file, name="entry-file"),
]
