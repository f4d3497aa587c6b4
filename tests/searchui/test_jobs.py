from django.conf import settings
from django.utils.module_loading import import_string

from searchui.sources import indexing
from searchui.tuning import runs
from tests.databases import sql
from tests.releases import RELEASES
from tests.running import sheaf


def test_every_task_name_leads_to_its_function():
    assert {name: import_string(path) for name, path in settings.JOB_TASKS.items()} == {
        indexing.TASK: indexing.index_upload,
        runs.TASK: runs.work,
    }


def test_the_jobs_of_the_first_release_get_their_tasks_names(tmp_path):
    assert sheaf(tmp_path, "restore", RELEASES[0]).stderr == ""
    assert sql(tmp_path, "SELECT DISTINCT task FROM documents_job") == [(runs.TASK,)]
