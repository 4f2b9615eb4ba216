"""Health, the catalog, the OpenAPI document and the dashboard's pages."""

import pytest
from fastapi.testclient import TestClient

from isebench.api.app import create_app
from isebench.settings import Settings

ROOT = "http://127.0.0.1"

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def test_readiness_needs_a_worker(client, work):
    assert client.get(f"{ROOT}/healthz").status_code == 200
    assert "No worker is alive" in client.get(f"{ROOT}/readyz").json()["detail"]
    client.post("/runs", json={"algorithm": "sha-256"})
    work()
    assert client.get(f"{ROOT}/readyz").status_code == 200
    assert 'isebench_runs{status="succeeded"} 1.0' in client.get(f"{ROOT}/metrics").text


def test_a_run_is_accepted_and_kept_while_redis_is_down(engine, database_url, tmp_path):
    settings = Settings(database_url=database_url, redis_url=f"unix://{tmp_path}/absent.sock")
    with TestClient(create_app(settings), base_url=ROOT) as client:
        run = client.post("/api/v1/runs", json={"algorithm": "sha-256"}).json()
        assert client.get(f"/api/v1/runs/{run['id']}").json()["status"] == "queued"
        assert "Redis does not answer" in client.get("/readyz").json()["detail"]


def test_the_catalog_lists_the_manifests(client, catalog):
    listing = client.get("/catalog").json()
    assert [each["id"] for each in listing["algorithms"]] == list(catalog.algorithms)
    assert [each["id"] for each in listing["extensions"]] == list(catalog.every_extension)
    assert [(p["message_bytes"], p["ad_bytes"]) for p in listing["payloads"]] == [
        (86, 25),
        (1224, 40),
        (100, 21),
        (251, 1),
    ]
    assert listing["limits"]["max_message_bytes"] == 65536


def test_every_example_of_the_openapi_document_is_accepted(serve):
    client, tried = serve(own_machine=True), 0
    for path, methods in client.get(f"{ROOT}/openapi.json").json()["paths"].items():
        body = methods.get("post", {}).get("requestBody", {}).get("content", {})
        for example in body.get("application/json", {}).get("examples", {}).values():
            assert client.post(ROOT + path, json=example["value"]).is_success
            tried += 1
    assert tried >= 7


def test_every_refusal_is_documented_as_a_problem(client):
    assert "HTTPValidationError" not in client.get(f"{ROOT}/openapi.json").text


def test_share_links_are_pages_with_their_own_titles(client):
    run = client.post("/runs", json={"algorithm": "aes-128-ccm", "extensions": "zkne"}).json()
    page = client.get(f"{ROOT}/runs/{run['id']}")
    assert "<title>AES-128-CCM encrypt on Zigbee with Zkne · ISEbench</title>" in page.text
    assert "default-src 'self'" in page.headers["content-security-policy"]
    for path in (f"/c/{'a' * 20}", "/runs/x", "/elsewhere"):
        missing = client.get(ROOT + path, headers={"accept": "text/html"})
        assert (missing.status_code, '<div id="root">' in missing.text) == (404, True)
