from django.urls import include, path

from searchui.studies import design_views as views

of_a_study = [
    path("", views.overview, name="study-design"),
    path("settings", views.settings, name="study-design-settings"),
    path("consent", views.consent, name="study-design-consent"),
    path("conditions", views.add_condition, name="study-add-condition"),
    path("tasks", views.add_task, name="study-add-task"),
    path("tasks/<int:number>", views.task, name="study-design-task"),
    path("questions", views.add_question, name="study-add-question"),
    *(
        path(f"{parts}/<int:number>/remove", views.remove, {"parts": parts}, name=f"study-remove-{parts}")
        for parts in ("conditions", "tasks", "questions")
    ),
    path("try", views.preview, name="study-design-preview"),
    path("launch", views.launch, name="study-launch"),
    path("close", views.close, name="study-close"),
    path("reopen", views.reopen, name="study-reopen"),
    path("copy", views.copy, name="study-copy"),
    path("delete", views.delete, name="study-delete"),
]
urlpatterns = [
    path("", views.index, name="studies"),
    path("new", views.new, name="study-new"),
    path("demo", views.demo, name="study-demo"),
    path("<slug:study_id>/", include(of_a_study)),
]
