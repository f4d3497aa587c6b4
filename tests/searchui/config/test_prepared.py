from searchui.config.prepared import prepared, prepared_values
from searchui.search.models import ResultSet
from searchui.sources.models import Source


def test_a_prepared_query_takes_each_calls_values_and_sees_each_change(db):
    between = prepared(lambda low, high: Source.objects.filter(name__lt=high, kind="a%", name__gt=low))
    flags = prepared_values(lambda name: Source.objects.filter(name=name).values_list("public"))
    b, d = (Source.objects.create(name=name, kind="a%", config={"of": name}) for name in "bd")
    assert (between("a", "c"), between("c", "e"), between("' OR ''='", "a")) == ([b], [d], [])
    assert between("a", "c")[0].config == {"of": "b"}
    assert flags("b") == [(False,)]
    Source.objects.update(public=True)
    assert flags("b") == [(True,)]


def test_prepared_rows_hold_what_the_orm_gives(db):
    ResultSet.objects.create(query="fox", source_ids=[3], restricted=True)
    values = ResultSet.objects.values_list("created", "source_ids", "restricted", "upload")
    assert prepared_values(lambda: values)() == list(values)
    (found,) = prepared(lambda: ResultSet.objects.defer("source_ids"))()
    assert found.get_deferred_fields() == {"source_ids"}
    assert (found.created, found.source_ids, found.restricted, found.upload) == values.get()
