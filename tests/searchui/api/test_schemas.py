"""Requests made up from the OpenAPI descriptions, valid and not, against a real server."""

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.support.running import serving, sheaf

pytestmark = [pytest.mark.slow, pytest.mark.database]

CHECKS = [schemathesis.checks.not_a_server_error, status_code_conformance, response_schema_conformance]
ONLY_LOCAL = "from searchui.sources.models import Source; Source.objects.exclude(kind='local').delete()"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), workers=1, SHEAF_RATE_FACTOR="1000") as running:
        assert sheaf(running.data, "shell", "-c", ONLY_LOCAL).returncode == 0
        assert [each["name"] for each in requests.get(f"{running.url}/api/v1/sources").json()] == ["sample"]
        yield running


@pytest.mark.parametrize("root", ["/api/v1", "/service"])
def test_no_request_breaks_the_server_or_its_description(server, root):
    schema = schemathesis.openapi.from_url(f"{server.url}{root}/openapi.json")
    clustered = []

    def probe(operation, mode):
        @seed(9)
        @settings(
            max_examples=30,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(case=operation.as_strategy(generation_mode=mode))
        def send(case):
            case.headers.pop("Authorization", None)  # a made-up token would end each request early
            reply = case.call_and_validate(checks=CHECKS)
            if operation.method == "post":
                clustered.append(reply.status_code == 200)

        send()

    for found in schema.get_all_operations():
        operation = found.ok()
        probe(operation, GenerationMode.POSITIVE)
        if len(operation.query) or len(operation.body):
            probe(operation, GenerationMode.NEGATIVE)
    assert any(clustered) and not all(clustered)
