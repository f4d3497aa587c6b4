import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.db import connection, connections, transaction

from searchui.backups import rows
from tests.support.databases import ON_POSTGRESQL, SERVER


@pytest.mark.skipif(not ON_POSTGRESQL, reason="SQLite locks no tables")
def test_a_restore_gives_way_to_a_writer_who_needs_a_table_that_it_has(transactional_db):
    first, *_, last = rows.tables()
    queued = f"SELECT FROM pg_locks WHERE relation = '{last}'::regclass AND NOT granted"

    def restore():
        try:
            with transaction.atomic():
                rows.stop_writers()
        finally:
            connections.close_all()

    url = f"{SERVER}/{connection.settings_dict['NAME']}"
    with ThreadPoolExecutor(1) as pool, psycopg.connect(url) as writer:
        writer.execute(f"DELETE FROM {last} WHERE false")
        restoring = pool.submit(restore)
        while not (restoring.done() or writer.execute(queued).fetchall()):
            time.sleep(0.01)
        writer.execute(f"DELETE FROM {first} WHERE false")
        assert not restoring.done()
    restoring.result()
