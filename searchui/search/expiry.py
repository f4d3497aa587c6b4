"""Sweeps away what is past its time and saved by nobody."""

from django.db import transaction

from searchui.search.models import ResultSet, Search, Upload


@transaction.atomic  # or a set could be saved between being found and being deleted
def delete_expired() -> None:
    ResultSet.objects.filter(ResultSet.expired()).only("pk").delete()
    Search.objects.filter(Search.expired()).delete()
    Upload.objects.filter(result_sets=None).only("pk").delete()
