"""Everything under /studies/manage/ is for staff: see tuning/access.py."""

from django.urls import URLPattern, URLResolver, include, path

from searchui.studies.design import views as design_views
from searchui.studies.results import views as results_views
from searchui.studies.taking import entry_views, step_views, task_views

of_a_study = [
    path("", design_views.overview, name="study-design"),
    path("settings", design_views.settings, name="study-design-settings"),
    path("consent", design_views.consent, name="study-design-consent"),
    path("conditions", design_views.add_condition, name="study-add-condition"),
    path("tasks", design_views.add_task, name="study-add-task"),
    path("tasks/<int:number>", design_views.task, name="study-design-task"),
    path("questions", design_views.question, name="study-add-question"),
    path("questions/<int:number>", design_views.question, name="study-design-question"),
    *(
        path(
            f"{parts}/<int:number>/remove",
            design_views.remove,
            {"parts": parts},
            name=f"study-remove-{parts}",
        )
        for parts in ("conditions", "tasks", "questions")
    ),
    path("try", design_views.preview, name="study-design-preview"),
    path("launch", design_views.launch, name="study-launch"),
    path("close", design_views.close, name="study-close"),
    path("reopen", design_views.reopen, name="study-reopen"),
    path("copy", design_views.copy, name="study-copy"),
    path("delete", design_views.delete, name="study-delete"),
]
designing: list[URLPattern | URLResolver] = [
    path("", design_views.index, name="studies"),
    path("new", design_views.new, name="study-new"),
    path("demo", design_views.demo, name="study-demo"),
    path("<slug:study_id>/", include(of_a_study)),
]
results = [
    path("<slug:study_id>/results", results_views.results, name="study-results"),
    path("<slug:study_id>/data.zip", results_views.data, name="study-data"),
    path("<slug:study_id>/panel-ids.csv", results_views.panel_ids, name="study-panel-ids"),
    path("<slug:study_id>/check-code", results_views.check_code, name="study-check-code"),
    path("<slug:study_id>/withdraw", results_views.withdraw, name="study-withdraw-for"),
    path("<slug:study_id>/test-set", results_views.make_test_set, name="study-test-set"),
]
taking_part = [
    path("", entry_views.front),
    path("<slug:study_id>/", entry_views.consent, name="study"),
    path("<slug:study_id>/declined", entry_views.declined, name="study-declined"),
    path("<slug:study_id>/withdraw", entry_views.withdraw, name="study-withdraw"),
    path("<slug:study_id>/hand-over", entry_views.hand_over, name="study-hand-over"),
    path("<slug:study_id>/step", step_views.step, name="study-step"),
    path("<slug:study_id>/events", step_views.record, name="study-events"),
    path("<slug:study_id>/task/<int:number>", task_views.task, name="study-task"),
    path("<slug:study_id>/task/<int:number>/<int:position>", task_views.result, name="study-result"),
]
urlpatterns = [
    path("manage/", include(designing)),
    path("manage/", include(results)),
    path("", include(taking_part)),
]
