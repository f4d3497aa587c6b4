from django.urls import path

from searchui.studies.taking import entry_views, step_views, task_views

urlpatterns = [
    path("<slug:study_id>/", entry_views.consent, name="study"),
    path("<slug:study_id>/declined", entry_views.declined, name="study-declined"),
    path("<slug:study_id>/withdraw", entry_views.withdraw, name="study-withdraw"),
    path("<slug:study_id>/hand-over", entry_views.hand_over, name="study-hand-over"),
    path("<slug:study_id>/step", step_views.step, name="study-step"),
    path("<slug:study_id>/events", step_views.record, name="study-events"),
    path("<slug:study_id>/task/<int:number>", task_views.task, name="study-task"),
    path("<slug:study_id>/task/<int:number>/<int:position>", task_views.result, name="study-result"),
]
