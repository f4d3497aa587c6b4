"""Makes a collection from an uploaded file, as a job."""

from collections.abc import Iterator

from searchui.documents import jobs
from searchui.documents.models import Job
from searchui.documents.readers import Notes, ReadError, read
from searchui.documents.record import Record
from searchui.sources.collections.builds import CollectionError, describe_columns, index_collection
from searchui.sources.models import LOCAL, Source

TASK = "index-upload"


def index_upload(job: Job) -> str:
    given, notes = job.arguments, Notes()

    def records() -> Iterator[Record]:
        for record in read(job.folder / "upload", notes, given["columns"], name=given["file"]):
            jobs.report(job, notes.progress(), f"Read {notes.read:,} documents.")
            yield record

    try:
        source = index_collection(
            given["name"].lower(),
            records(),
            title=given["name"],
            public=given["public"],
            shown_columns=given.get("shown_columns"),
        )
    except (ReadError, CollectionError) as error:
        raise jobs.JobError(error) from error
    job.result = {"source": source.name, "build": source.config["build"]}
    lines = [f"Indexed {notes.read:,} documents as {source.name}.", notes.describe_columns(), *notes.report()]
    lines += describe_columns(source, "To show some, name them on its page under Sources.")
    audience = "Anyone" if source.public else "Only signed-in users"
    return "\n".join([*lines, f"The file has: {', '.join(notes.columns)}.", f"{audience} can search it."])


def jobs_of(name: str) -> list[Job]:
    """Those that made a collection of this name, the newest first."""
    return [job for job in Job.objects.filter(task=TASK) if job.result.get("source") == name]


def collection_of(job: Job) -> Source | None:
    """What the job made, unless it has been replaced or deleted since."""
    source = Source.objects.filter(name=job.result.get("source", ""), kind=LOCAL).first()
    if source is None:
        return None
    if "build" in job.result:
        return source if job.result["build"] == source.config.get("build") else None
    return source if jobs_of(source.name)[0].pk == job.pk else None  # release 0.1 noted no build
