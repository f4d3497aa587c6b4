from django.urls import path

from searchui.tuning import evidence_views as views

urlpatterns = [
    path("", views.index, name="evidence"),
    path("correct/<slug:saved_id>", views.correct, name="evidence-correct"),
    path("sets/<int:set_id>", views.show_set, name="evidence-set"),
    path("sets/<int:set_id>/delete", views.delete_set, name="evidence-delete"),
    path("sets/<int:set_id>/compare", views.compare, name="evidence-compare"),
    path("sets/<int:set_id>/plot", views.sweep, name="evidence-sweep"),
    path("sets/<int:set_id>/tune", views.tune, name="evidence-tune"),
    path("runs/<int:run_id>", views.show_run, name="evidence-run"),
]
