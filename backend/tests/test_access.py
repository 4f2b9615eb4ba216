"""Other websites, the token, and the limits on a request."""

import json

import pytest
from pydantic import ValidationError

from isebench.settings import Settings

ROOT = "http://127.0.0.1"
TOKEN = "sixteen-or-more-characters"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
RUN = {"algorithm": "sha-256"}

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def operations(client):
    """Every method and path of the API."""
    for path, methods in client.get(f"{ROOT}/openapi.json").json()["paths"].items():
        yield from ((method, ROOT + path.replace("{id}", "a" * 20)) for method in methods)


def test_only_the_servers_own_names_are_answered(serve):
    client = serve(allowed_hosts="Bench.example.org, other.example.org")
    for host in ("localhost:8000", "[::1]:8000", "192.0.2.7", "BENCH.example.org.:443"):
        assert client.get("/status", headers={"Host": host}).is_success, host
    for host in ("example.com", "127.0.0.1.example.com", "localhost.example.com:8000", ""):
        for path in (f"{ROOT}/", f"{ROOT}/api/v1/runs"):
            refused = client.get(path, headers={"Host": host})
            assert refused.status_code == 403, host
            assert "ISEBENCH_ALLOWED_HOSTS" in refused.json()["detail"]


def test_another_website_can_neither_change_nor_read_anything(client):
    for headers in (
        {"Origin": "https://example.com"},
        {"Origin": "http://127.0.0.1:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert client.post("/runs", json=RUN, headers=headers).status_code == 403, headers
        assert client.post("/studies/thesis-area/run", headers=headers).status_code == 403
    asking = {"Origin": "https://example.com", "Access-Control-Request-Method": "POST"}
    for reply in (client.options("/runs", headers=asking), client.get("/runs", headers=asking)):
        assert not any(name.startswith("access-control") for name in reply.headers)
    assert client.get("/runs").json()["items"] == []
    assert client.post("/runs", json=RUN, headers={"Origin": ROOT}).status_code == 202


@pytest.mark.parametrize("private", [False, True])
def test_what_is_open_without_the_token(serve, private):
    client = serve(token=TOKEN, private=private)
    for method, url in operations(client):
        reads = method == "get" or url.endswith(("/plan", "/workload"))
        is_open = url.endswith(("/session", "/healthz", "/readyz")) or (reads and not private)
        assert (client.request(method, url).status_code != 401) == is_open, (method, url)
        assert client.request(method, url, headers=BEARER).status_code != 401


def test_a_browser_gives_the_token_once(serve):
    client = serve(token=f"{TOKEN}\n")
    assert client.post("/runs", json=RUN).headers["www-authenticate"] == "Bearer"
    for wrong in (TOKEN[:-1], TOKEN.upper(), "", "ü"):
        assert client.post("/session", json={"token": wrong}).status_code == 401
        headers = {"Authorization": f"Bearer {wrong}".encode()}
        assert "not this server's" in client.post("/runs", json=RUN, headers=headers).text

    cookie = client.post("/session", json={"token": TOKEN}).headers["set-cookie"]
    assert ("HttpOnly" in cookie, "SameSite=lax" in cookie, TOKEN in cookie) == (True, True, False)
    assert client.get("/session").json()["signed_in"]
    assert client.post("/runs", json=RUN).status_code == 202
    assert client.post("/runs", json=RUN, headers={"Origin": "http://x.test"}).status_code == 403
    other = serve(token=TOKEN + "!")
    assert other.post("/runs", json=RUN, headers={"Cookie": cookie}).status_code == 401
    client.delete("/session")
    assert client.post("/runs", json=RUN).status_code == 401


def test_the_pages_of_a_private_server_give_nothing_away(serve):
    client = serve(token=TOKEN, private=True)
    matrix = {"algorithms": ["sha-256"], "title": "Unpublished"}
    created = client.post("/comparisons", json=matrix, headers=BEARER).json()
    for path in (f"/c/{created['id']}", f"/runs/{created['runs'][0]['id']}", f"/c/{'a' * 20}"):
        assert client.get(ROOT + path).text == client.get(f"{ROOT}/").text
    assert "Unpublished" in client.get(f"{ROOT}/c/{created['id']}", headers=BEARER).text


def test_a_large_request_is_refused_however_it_is_sent(serve):
    client, json_type = serve(max_request_bytes=100), {"Content-Type": "application/json"}
    body = json.dumps(RUN).encode().ljust(101)
    for content in (body, iter([body[:60], body[60:]])):
        refused = client.post("/runs", content=content, headers=json_type)
        assert (refused.status_code, "limit of 100 bytes" in refused.text) == (413, True)
    assert client.post("/runs", content=body[:100], headers=json_type).status_code == 202


def test_the_largest_payload_fits_a_request_in_the_longest_notation(client):
    inputs = dict.fromkeys(("message", "ad"), "0x00, " * 65536)
    assert (
        client.post("/runs", json={"algorithm": "ascon-128", "inputs": inputs}).status_code == 202
    )


def test_submissions_are_rationed_by_client_and_reading_is_not(serve):
    client = serve("2001:db8::1", max_submissions_per_minute=2)
    run_id = client.post("/runs", json=RUN).json()["id"]
    assert client.post("/comparisons", json={"algorithms": ["sha-256"]}).is_success
    refused = client.post("/runs", json=RUN)
    assert (refused.status_code, "2 submissions a minute" in refused.text) == (429, True)
    assert 0 < int(refused.headers["retry-after"]) <= 60
    assert client.post("/comparisons/plan", json={"algorithms": ["sha-256"]}).is_success
    assert client.post(f"/runs/{run_id}/cancel").is_success
    assert client.get("/catalog").json()["limits"]["max_submissions_per_minute"] == 2

    for address, status in (("2001:db8::2", 429), ("2001:db8:1::1", 202)):
        neighbour = type(client)(client.app, ROOT, client=(address, 50000))
        assert neighbour.post("/api/v1/runs", json=RUN).status_code == status


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"token": "short"}, "16 or more"),
        ({"private": True}, "needs ISEBENCH_TOKEN"),
        ({"allowed_hosts": "https://bench.example.org"}, "Give names such as"),
        ({"redis_url": "localhost"}, "must start with redis://"),
    ],
)
def test_a_bad_setting_says_what_is_wrong(database_url, settings, cause):
    with pytest.raises(ValidationError, match=cause):
        Settings(**settings)
