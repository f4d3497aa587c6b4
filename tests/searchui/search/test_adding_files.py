"""Add files on an upload."""

import json

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from searchui.documents import jobs
from searchui.documents.record import Record
from searchui.search.models import EncodingJob, HitBatch, ResultSet, Saved, Upload, UploadedFile
from searchui.search.page import share_form
from searchui.search.sets import json_cache, uploads, vectors
from searchui.search.sets.updates import adding_files, updating
from tests.searchui.search.test_updating import CAT, OLD_CAT, a_day_later
from tests.support.updating import FIRST, about, add, folder_of, post, table, titles, url_of
from tests.support.visiting import delete_upload, marked, upload

TICKETS = b"id,title,status\n1,Printer jams,open\n2,Printer jams,open\n3,No sound,open\n"

pytestmark = pytest.mark.usefixtures("data")


def share(client, page, **fields):
    fields |= {"clustering": page.context["clustering"].pk}
    return client.post(f"/upload/{page.context['result_set'].pk}/share", fields, follow=True)


def cells(page, column):
    return [hit.get("columns", {}).get(column) for hit in page.context["result_set"].hits]


@pytest.mark.usefixtures("no_models")
class TestQuick:
    def test_this_weeks_export_adds_only_its_new_rows_also_when_read_again(self, client):
        first = post(client, upload(client, TICKETS), "mark", kept=1)
        later = add(
            client,
            first,
            TICKETS.replace(b"2,Printer jams,open", b"2,Printer jams,done") + b"4,No sound,open\n",
        )
        assertContains(later, "3 rows were there already, 1 with changes that now show.")
        assert [hit["columns"]["id"] for hit in later.context["result_set"].hits] == ["1", "2", "3", "4"]
        post(client, later, "mark", rejected=3)
        again = client.post(
            f"/upload/{later.context['result_set'].pk}/columns", {"file": 1, "title": 2}, follow=True
        )
        assert (titles(again)[3:], dict(again.context["marks"])) == (["open"], {1: "kept", 3: "rejected"})

    def test_a_known_ticket_takes_its_latest_cells_and_keeps_its_mark(self, client):
        first = post(client, upload(client, TICKETS), "mark", kept=1)
        done = add(client, first, b"id,title,status,fix\n2,Printer jams,done,Roller\n3,No sound,,\n")
        assert cells(done, "status") == ["open", "done", None]
        assert (cells(done, "fix"), dict(done.context["marks"])) == ([None, "Roller", None], {1: "kept"})
        assertContains(done, "Read 3 records from 2 files")
        assertNotContains(done, "not read")
        assert cells(client.get(url_of(first)), "status") == ["open"] * 3
        reopened = add(client, done, b"id,title,status\n2,Printer jams,open\n")
        assert cells(reopened, "status") == ["open", "open", None]
        assertContains(add(client, reopened, b"id,title,status\n2,Printer jams,open\n"), "Nothing was added.")

    def test_a_tickets_number_decides_and_not_its_date_or_its_customer(self, client):
        header = b"Ticket ID,title,date,customer\n"
        first = upload(client, header + b"1,Jams,2026-01-05,Ann\n2,No sound,2026-01-05,Bo\n")
        later = add(client, first, header + b"1,Jams,2026-01-12,Ann\n3,No sound,2026-01-05,Bo\n")
        assert cells(later, "Ticket ID") == ["1", "2", "3"]
        assert later.context["result_set"].hits[0]["date"] == "2026-01-12"

    def test_the_latest_cells_outlast_change_columns(self, client):
        content = b"id,title,product,status\n1,Jams,Printer,open\n2,No sound,Radio,open\n"
        later = add(client, upload(client, content), content.replace(b"Radio,open", b"Radio,done"))
        again = client.post(f"/upload/{later.context['result_set'].pk}/columns", {"title": 2}, follow=True)
        assert (titles(again), cells(again, "status")) == (["Printer", "Radio"], ["open", "done"])

    def test_an_added_exports_marks_come_with_its_new_results_and_leave_the_old_ones_alone(self, client):
        colleague = Client()
        theirs = upload(colleague, table([*FIRST, CAT]))
        for position in (0, 1, 18):
            post(colleague, theirs, "mark", rejected=position)
        export = colleague.get(url_of(theirs).replace("?", "/export.csv?")).getvalue()
        later = add(client, post(client, upload(client, table(FIRST)), "mark", kept=0), export)
        assert (titles(later)[18:], dict(later.context["marks"])) == (
            [CAT.title],
            {0: "kept", 18: "rejected"},
        )

    @pytest.mark.parametrize(
        ("content", "cause"), [(TICKETS, "3 rows were there"), (b"%PDF-1.4", "more.csv")]
    )
    def test_the_same_file_or_a_bad_one_changes_nothing(self, client, content, cause):
        page = add(client, upload(client, TICKETS), content)
        assertContains(page, "Nothing was added.")
        assertContains(page, cause)
        assert (ResultSet.objects.count(), UploadedFile.objects.count(), Saved.objects.count()) == (1, 1, 0)

    def test_added_files_count_towards_the_quota(self, client, monkeypatch):
        first, more = upload(client, TICKETS), table([CAT])
        monkeypatch.setattr(uploads, "MAX_STORED_BYTES", len(TICKETS + more) - 1)
        assertContains(add(client, first, more), "would take you past the limit")
        assert (Upload.objects.get().size, ResultSet.objects.count()) == (len(TICKETS), 1)

    def test_a_table_with_the_same_columns_is_read_as_its_owner_chose(self, client):
        first = upload(client, TICKETS)
        chosen = client.post(f"/upload/{first.context['result_set'].pk}/columns", {"title": 2}, follow=True)
        assert titles(add(client, chosen, TICKETS + b"4,No sound,urgent\n"))[3:] == ["urgent"]

    def test_a_column_that_was_empty_is_read_once_it_has_words(self, client):
        first = upload(client, b"title,text\nPrinter jams,\nNo sound,\n")
        later = add(client, first, b"title,text\nPrinter jams,\nNo light,The lamp is dark since Monday\n")
        assert [hit["text"] for hit in later.context["result_set"].hits[2:]] == [
            "The lamp is dark since Monday"
        ]

    def test_rows_are_known_again_if_the_release_kept_less_of_them(self, client):
        content = b"title,authors\nDebt and betting,Roy B\n"
        first = upload(client, content)
        HitBatch.objects.update(lines=json.dumps(Record("Debt and betting").fields()))
        reading = first.context["result_set"].reading
        del reading["files"][0]["version"]
        ResultSet.objects.update(reading=reading)
        json_cache.cache.clear()
        assertContains(add(client, first, content), "Nothing was added. 1 row was there already.")

    def test_only_the_added_file_is_read(self, client, monkeypatch):
        first, read, names = upload(client, table(FIRST)), adding_files.read_file, []
        monkeypatch.setattr(adding_files, "read_file", lambda *args: names.append(args[1]) or read(*args))
        later = add(client, first, table([*FIRST, CAT]))
        assert names == [later.context["result_set"].reading["files"][1]["name"]]

    def test_added_rows_stay_private_until_their_state_is_shared(self, client):
        first, friend = share(client, upload(client, table(FIRST)), shared=1), Client()
        assert add(friend, first, table([CAT])).status_code == 404
        later = add(client, first, table([CAT]))
        for words in ("earlier state is still shared", "Share with the added", "Stop sharing the earlier"):
            assertContains(later, words)
        share(client, first, shared=1)
        assert (len(titles(friend.get(url_of(first)))), friend.get(url_of(later)).status_code) == (18, 410)
        share(client, later, shared=1)
        assert CAT.title in titles(friend.get(url_of(later)))
        share(client, later)
        assert friend.get(url_of(first)).status_code == 410

    def test_sharing_a_later_state_offers_the_ticks_as_they_are_by_now(self, client):
        ticks = {name: share_form.value_of(name) for name in ("id", "status")}
        first = share(client, upload(client, TICKETS), shared=1, show=list(ticks.values()))
        later = add(client, first, TICKETS + b"4,No light,open\n")
        share(client, first, shared=1, show=ticks["id"])
        page = client.get(url_of(later))
        assertContains(page, ticks["id"])
        assertNotContains(page, ticks["status"])

    def test_another_databases_copy_is_counted_and_can_be_split_off(self, client):
        first = upload(client, b"title,doi\nGambling harm in families,10.1000/a1\n")
        later = add(client, first, b"title,doi\nGambling Harm in Families.,10.1000/a1\nDebt,10.1000/b2\n")
        result_set = later.context["result_set"]
        assert (result_set.duplicates, result_set.hits[0]["sources"]) == (1, ["woods.csv", "more.csv"])
        split = post(client, later, "copies", split=0)
        assert (len(titles(split)), split.context["selection"].new) == (3, {2})
        delete_upload(client, split.context["result_set"].pk)
        assert not (ResultSet.objects.exists() or UploadedFile.objects.exists() or Saved.objects.exists())

    def test_a_growing_list_of_files_is_folded_away(self, client):
        three = add(client, upload(client, TICKETS), table([CAT]), table(about("cars")))
        assertNotContains(three, "<u>Files</u>")
        four = add(client, three, table(about("stars")))
        assertContains(four, "<u>Files</u>")
        assertNotContains(four, "Unless saved")

    def test_a_tab_left_open_adds_to_the_latest_state(self, client):
        first = upload(client, TICKETS)
        add(client, first, table([CAT]))
        assert len(titles(add(client, first, table(about("cars"))))) == 10

    def test_an_added_file_goes_with_the_last_state_that_has_it(self, client):
        first = upload(client, TICKETS)
        later = add(client, first, table([CAT]))
        post(client, first, "branch")
        client.post(f"/saved/{later.context['marks'].saved.pk}/delete")
        a_day_later()
        assert (UploadedFile.objects.get().name, Upload.objects.get().size) == ("woods.csv", len(TICKETS))

    def test_a_reclustered_page_does_not_name_a_column_that_is_not_shared(self, client):
        first = share(client, upload(client, TICKETS + b"4,No light,open\n5,No power,done\n"), shared=1)
        part = client.get(f"{url_of(first)}&column.status=open&regroup=within", follow=True)
        assertContains(part, "status: open")
        assertNotContains(Client().get(url_of(part)), "status: open")


@pytest.mark.slow
@pytest.mark.parametrize("in_job", [False, True])
def test_deep_folders_stay_deep_and_only_new_rows_are_encoded(client, models, started, monkeypatch, in_job):
    first = upload(client, table(FIRST))
    encode, encoded = updating.encode, []
    monkeypatch.setattr(
        updating, "encode", lambda texts, **how: encoded.extend(texts) or encode(texts, **how)
    )
    monkeypatch.setattr(updating, "SHORT_ENCODING_SECONDS", 0 if in_job else 2)
    later = add(client, first, table([*FIRST, CAT]))
    if in_job:
        assertContains(later, "Filing the new results")
        post(client, first, "mark", kept=0)
        jobs.run(started.pop())
        later = client.get(url_of(first).replace("?", "/update?"), follow=True)
        assert len(marked(later)) == 1
    assert (later.context["clustering"].depth, len(encoded)) == ("deep", 1)
    assert len(vectors.stored(later.context["result_set"]).vectors) == 19
    assert folder_of(later, CAT.title) is folder_of(later, OLD_CAT)


@pytest.mark.slow
def test_cancelling_leaves_nothing_of_the_added_file(client, models, started, monkeypatch):
    first = upload(client, table(FIRST))
    monkeypatch.setattr(updating, "SHORT_ENCODING_SECONDS", 0)
    add(client, first, table([CAT]))
    assertContains(add(client, first, table(about("stars"))), "Filing the new results")
    assertContains(post(client, first, "update", cancel=""), "Cancelled.")
    jobs.run(EncodingJob.objects.get())
    assert (ResultSet.objects.count(), UploadedFile.objects.count(), len(started)) == (1, 1, 1)
