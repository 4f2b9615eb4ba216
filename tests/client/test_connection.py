"""Retries and refusals, against a stand-in server that gives the answers it is handed."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pandas as pd
import pytest

from isebench import Client
from isebench.client import errors
from isebench.schema.errors import SetupError, SpecError
from isebench.schema.matrix import Matrix

DROPPED = None
FINE = (200, {}, {"fine": True})


def problem(status, detail="No.", headers=None, **rest):
    return status, headers or {}, {"title": "Refused", "status": status, "detail": detail, **rest}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.asked.append((self.path, self.headers, body))
        if (answer := self.server.answers.pop(0)) is not DROPPED:
            status, headers, document = answer
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(document).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("ISEBENCH_TOKEN", raising=False)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.asked, server.pauses = f"127.0.0.1:{server.server_port}", [], []
        monkeypatch.setattr(time, "sleep", server.pauses.append)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_it_asks_again_after_a_lost_connection_a_proxy_s_error_and_a_limit(server):
    server.answers = [DROPPED, (502, {}, "nginx"), problem(429, headers={"Retry-After": "7"}), FINE]
    told = []
    assert Client(server.url, on_message=told.append).catalog() == {"fine": True}
    assert server.pauses == [0.25, 0.5, 7]
    assert told == ["The server is busy. Asking again in 7 s."]


@pytest.mark.parametrize(
    ("answer", "kind", "words", "attempts"),
    [
        (problem(401), errors.Unauthorized, "needs its token", 1),
        (problem(404, "There is no such run."), errors.NotFound, "no such run", 1),
        (problem(500), errors.ApiError, "refused: No.", 1),
        (problem(429), errors.TooManyRequests, "refused: No.", 3),
        ((503, {}, "nginx"), errors.Unreachable, "answered 503", 3),
        (DROPPED, errors.Unreachable, "Cannot reach", 3),
        ((404, {}, "Apache"), errors.ClientError, "Is it ISEbench?", 1),
        ((301, {"Location": "/moved"}, ""), errors.ClientError, "points to /moved", 1),
        (FINE, errors.ClientError, "did not answer as", 1),
    ],
)
def test_each_failure_has_its_exception(server, answer, kind, words, attempts):
    server.answers = [answer] * 3
    with pytest.raises(SetupError, match=words) as raised:
        Client(server.url, retries=2).run(algorithm="sha-256")
    assert (type(raised.value), len(server.asked)) == (kind, attempts)


def test_an_invalid_request_names_its_fields(server):
    faults = [{"field": "algorithm", "message": "Unknown."}, {"field": "seed", "message": "Low."}]
    server.answers = [problem(422, "algorithm: Unknown. seed: Low.", errors=faults)]
    with pytest.raises(SpecError, match="seed: Low") as raised:
        Client(server.url).run(algorithm="x", seed=-1)
    error = raised.value
    assert (error.status, error.field, len(error.problem.errors)) == (422, "algorithm", 2)


def test_the_token_comes_from_the_argument_or_the_environment(server, monkeypatch):
    server.answers = [FINE] * 3
    monkeypatch.setenv("ISEBENCH_TOKEN", "from-the-environment\n")
    clients = [Client(f"{server.url}/api/v1/", token) for token in (None, "given", "")]
    for client in clients:
        client.catalog()
    sent = [(path, headers["Authorization"]) for path, headers, _ in server.asked]
    tokens = ("Bearer from-the-environment", "Bearer given", None)
    assert sent == [("/api/v1/catalog", token) for token in tokens]
    assert "given" not in repr(clients[1])
    with pytest.raises(errors.ClientError, match="not a path under"):
        clients[1].request("GET", f"http://{server.url}/elsewhere")


def test_python_s_own_values_are_sent_as_the_api_takes_them(server):
    server.answers = [FINE]
    body = {
        "matrix": Matrix(algorithms=["sha-256"]),
        "message": b"abc",
        "seeds": range(2),
        "payloads": 2 ** np.arange(2),
        "workload": pd.DataFrame([{"algorithm": "a", "count": 2}, {"algorithm": "b"}]),
    }
    Client(server.url).request("POST", "/any", json=body)
    assert json.loads(server.asked[0][2]) == {
        "matrix": {"algorithms": ["sha-256"]},
        "message": "616263",
        "seeds": [0, 1],
        "payloads": [1, 2],
        "workload": [{"algorithm": "a", "count": 2}, {"algorithm": "b"}],
    }
