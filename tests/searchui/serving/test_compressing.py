import gzip

GZIP = {"Accept-Encoding": "gzip, br"}


def test_a_page_is_gzipped_for_those_who_accept_it_and_its_size_varies(client):
    plain = client.get("/no-such-page")
    replies = [client.get("/no-such-page", headers=GZIP) for _ in range(8)]
    assert "Content-Encoding" not in plain
    assert all("Accept-Encoding" in reply["Vary"] for reply in [plain, *replies])
    assert {reply["Content-Encoding"] for reply in replies} == {"gzip"}
    assert {gzip.decompress(reply.content) for reply in replies} == {plain.content}
    assert all(int(reply["Content-Length"]) == len(reply.content) < len(plain.content) for reply in replies)
    assert len({len(reply.content) for reply in replies}) > 1


def test_a_streamed_file_is_gzipped_and_can_still_be_cached(client):
    path = "/static/sheaf/base.css"
    plain, packed = client.get(path), client.get(path, headers=GZIP)
    assert gzip.decompress(packed.getvalue()) == plain.getvalue()
    assert "Content-Length" not in packed
    assert packed["ETag"] == f"W/{plain['ETag']}"
    assert client.get(path, headers={"If-Modified-Since": packed["Last-Modified"]}).status_code == 304
