import gzip
import tracemalloc

from searchui.limits import slots


def test_a_gzipped_body_is_not_unpacked_before_its_turn(db, client, monkeypatch):
    def no_slot(*_):
        raise slots.busy()

    monkeypatch.setattr(slots, "free_slot", no_slot)
    body, headers = gzip.compress(b" " * 40_000_000, 1), {"Content-Encoding": "gzip"}
    client.get("/service/list")  # so that nothing is imported below
    tracemalloc.start()
    try:
        reply = client.post("/api/v1/cluster", body, "application/json", headers=headers)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert reply.status_code == 503 and peak < 10_000_000
