from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.test_study_design import check
from tests.support.running import sheaf

FILL = """
from searchui.studies.design.demo import demo_studies
from tests.support.scripted import add_participant
for study in demo_studies():
    for number in range(8):
        add_participant(study, number, completed=number < 7)
    print(study.manage_url)
"""


def test_a_researcher_reads_the_results_downloads_them_and_makes_a_test_set(visit, server):
    filled = sheaf(server.data, "shell", "-v0", "-c", FILL)
    assert not filled.returncode, filled.stderr
    rating, tasks = filled.stdout.split()
    page = visit(server.admin_link)
    for field, value in {"username": "admin", "password1": "tied-bundle", "password2": "tied-bundle"}.items():
        page.fill(f"[name={field}]", value)
    page.get_by_role("button").click()
    for name, url, title in (("tasks", tasks, "Recall"), ("rating", rating, "Useful folders")):
        page.goto(url)
        page.get_by_role("link", name="Results", exact=True).click()
        expect(page.get_by_role("figure", name=title).locator("circle")).to_have_count(2)
        check(page, f"results-{name}")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the data").click()
    with ZipFile(download.value.path()) as archive:
        assert archive.read("participants.csv").count(b"\n") == 9
    page.get_by_role("button", name="Make a test set").click()
    expect(page.locator(".lead")).to_contain_text("4 queries")
