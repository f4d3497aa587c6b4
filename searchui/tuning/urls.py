from django.urls import include, path

from searchui.tuning.editor import preset_views, publish_views
from searchui.tuning.editor import views as editor_views
from searchui.tuning.evidence import views as evidence_views

evidence = [
    path("", evidence_views.index, name="evidence"),
    path("correct/<slug:saved_id>", evidence_views.correct, name="evidence-correct"),
    path("sets/<int:set_id>", evidence_views.show_set, name="evidence-set"),
    path("sets/<int:set_id>/delete", evidence_views.delete_set, name="evidence-delete"),
    path("sets/<int:set_id>/compare", evidence_views.compare, name="evidence-compare"),
    path("sets/<int:set_id>/plot", evidence_views.sweep, name="evidence-sweep"),
    path("sets/<int:set_id>/tune", evidence_views.tune, name="evidence-tune"),
    path("runs/<int:run_id>", evidence_views.show_run, name="evidence-run"),
]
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
    path("presets/<int:preset_id>/roll-back", publish_views.roll_back, name="preset-roll-back"),
    path("presets/<int:preset_id>/<int:number>/publish", publish_views.publish, name="preset-publish"),
    path("presets/<int:preset_id>/<int:number>/export", preset_views.export, name="preset-export"),
    path("tabs/<int:tab_id>", preset_views.assign, name="preset-assign"),
    path("search", editor_views.search, name="tuning-search"),
    path("results/<slug:set_id>", editor_views.tune_results, name="tune-results"),
    path("evidence/", include(evidence)),
]
