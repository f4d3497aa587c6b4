"""What a visitor does on the results page, through Django's test client."""

from django.core.files.uploadedfile import SimpleUploadedFile


def upload(client, content, name="woods.csv"):
    """Returns the page of results."""
    return upload_all(client, [(name, content)])


def upload_all(client, files):
    return client.post("/upload", {"file": [SimpleUploadedFile(*file) for file in files]}, follow=True)


def act(client, url, action, headers=None, **fields):
    return client.post(url.replace("?", f"/{action}?"), fields, headers=headers)


def marked(page):
    """The marks on a page of results, by title."""
    hits = page.context["result_set"].hits
    return {hits[position]["title"]: state for position, state in page.context["marks"].items()}


def delete_upload(client, set_id):
    """Ask to delete it, and confirm."""
    path = f"/upload/{set_id}/delete"
    return client.post(path, {"confirmed": client.get(path).context["loss"].key})
