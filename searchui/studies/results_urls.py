from django.urls import path

from searchui.studies.results import views

urlpatterns = [
    path("<slug:study_id>/results", views.results, name="study-results"),
    path("<slug:study_id>/data.zip", views.data, name="study-data"),
    path("<slug:study_id>/panel-ids.csv", views.panel_ids, name="study-panel-ids"),
    path("<slug:study_id>/check-code", views.check_code, name="study-check-code"),
    path("<slug:study_id>/test-set", views.make_test_set, name="study-test-set"),
]
