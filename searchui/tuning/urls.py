from django.urls import include, path

from searchui.tuning import editor_views, preset_views

urlpatterns = [
    path("", preset_views.listing, name="presets"),
    path("presets/new", preset_views.create, name="preset-new"),
    path("presets/import", preset_views.import_file, name="preset-import"),
    path("presets/<int:preset_id>/", editor_views.editor, name="preset-editor"),
    path("presets/<int:preset_id>/save", editor_views.save, name="preset-save"),
    path("presets/<int:preset_id>/preview", editor_views.live_preview, name="preset-preview"),
    path("presets/<int:preset_id>/history", preset_views.history, name="preset-history"),
    path("presets/<int:preset_id>/rename", preset_views.rename, name="preset-rename"),
    path("presets/<int:preset_id>/delete", preset_views.delete, name="preset-delete"),
    path("presets/<int:preset_id>/roll-back", preset_views.roll_back, name="preset-roll-back"),
    path("presets/<int:preset_id>/<int:number>/publish", preset_views.publish, name="preset-publish"),
    path("presets/<int:preset_id>/<int:number>/export", preset_views.export, name="preset-export"),
    path("tabs/<int:tab_id>", preset_views.assign, name="preset-assign"),
    path("search", editor_views.search, name="tuning-search"),
    path("results/<slug:set_id>", editor_views.tune_results, name="tune-results"),
    path("evidence/", include("searchui.tuning.evidence_urls")),
]
