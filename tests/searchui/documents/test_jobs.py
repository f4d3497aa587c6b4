import pytest
from django.conf import settings
from django.utils.module_loading import import_string

from searchui.documents import model_downloads
from searchui.search.sets import encoding_jobs
from searchui.search.sets.updates import updating
from searchui.sources.collections import upload_job
from searchui.tuning.evidence import runs
from tests.releases import RELEASES
from tests.support.databases import sql
from tests.support.running import sheaf


def test_every_task_name_leads_to_its_function():
    assert {name: import_string(path) for name, path in settings.JOB_TASKS.items()} == {
        upload_job.TASK: upload_job.index_upload,
        runs.TASK: runs.work,
        encoding_jobs.TASK: encoding_jobs.work,
        updating.TASK: updating.work,
        model_downloads.TASK: model_downloads.work,
    }


@pytest.mark.database
@pytest.mark.slow
def test_the_jobs_of_the_first_release_get_their_tasks_names(tmp_path):
    assert sheaf(tmp_path, "restore", RELEASES[0]).stderr == ""
    assert sql(tmp_path, "SELECT DISTINCT task FROM documents_job") == [(runs.TASK,)]
