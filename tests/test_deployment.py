"""The files in deploy/. deploy/check_images.py builds and runs the images, which takes too long."""

import json
import re
import ssl
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import kubernetes_validate
import pytest
import yaml
from sqlalchemy import text

from isebench.settings import Settings
from isebench.store.work import admission, jobs, syntheses
from isebench.store.work.lanes import LANES, RUNS
from tools import servers

ROOT = Path(__file__).resolve().parent.parent
KUBERNETES = ROOT / "deploy/kubernetes"
TOKEN = "only-for-the-proxy-test"


def manifests():
    listed = yaml.safe_load((KUBERNETES / "kustomization.yaml").read_text())["resources"]
    return [doc for name in listed for doc in yaml.safe_load_all((KUBERNETES / name).read_text())]


@pytest.fixture
def proxy(tmp_path):
    """nginx with the shipped configuration, but for its port and its folders."""
    settings = {
        "ISEBENCH_DATA_DIR": str(tmp_path),
        "ISEBENCH_DATABASE_URL": "",
        "ISEBENCH_REDIS_URL": f"unix://{tmp_path}/absent.sock",
        "ISEBENCH_TOKEN": TOKEN,
        "ISEBENCH_ALLOWED_HOSTS": "bench.example.org",
        "ISEBENCH_LOG_FORMAT": "json",
    }
    certificate = ["-keyout", "privkey.pem", "-out", "fullchain.pem", "-subj", "/CN=bench"]
    certificate += ["-newkey", "ed25519", "-nodes", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", *certificate], cwd=tmp_path, check=True)
    with ExitStack() as exits:
        log = exits.enter_context((tmp_path / "log").open("w"))
        api, port = exits.enter_context(servers.api(settings, stderr=log)), servers.free_port()
        shipped = (ROOT / "deploy/proxy/nginx.conf.template").read_text()
        shipped = shipped.replace("${ISEBENCH_UPSTREAM}", api.url.removeprefix("http://"))
        shipped = shipped.replace("listen 443", f"listen 127.0.0.1:{port}")
        shipped = re.sub("/etc/isebench/tls|/var/log/nginx", str(tmp_path), shipped)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        private = "".join(f"{kind}_temp_path {kind};" for kind in kinds) + "access_log off;"
        main = "daemon off; master_process off; pid pid; error_log error.log info; events {}"
        (tmp_path / "nginx.conf").write_text(f"{main} http {{ {private}\n{shipped} }}")
        nginx = ["/usr/sbin/nginx", "-e", "error.log", "-p", tmp_path, "-c", "nginx.conf"]
        exits.enter_context(
            servers.Server(nginx, lambda: servers.accepts(("127.0.0.1", port)), {}).started()
        )
        client = exits.enter_context(
            httpx.Client(
                base_url=f"https://127.0.0.1:{port}",
                headers={"Host": "bench.example.org", "X-Forwarded-For": "203.0.113.9"},
                verify=ssl.create_default_context(cafile=tmp_path / "fullchain.pem"),
                timeout=60,
                trust_env=False,
            )
        )
        client.api = api
        yield client


def test_the_proxy_serves_https_and_passes_events_as_they_come(proxy, tmp_path):
    matrix, origin = {"algorithms": ["sha-256"]}, {"Origin": "https://bench.example.org"}
    assert proxy.post("/api/v1/comparisons", json=matrix).status_code == 401
    signed_in = proxy.post("/api/v1/session", json={"token": TOKEN}, headers=origin)
    assert "; Secure" in signed_in.headers["set-cookie"]
    assert "max-age" in signed_in.headers["strict-transport-security"]
    path = proxy.post("/api/v1/comparisons", json=matrix, headers=origin).headers["location"]

    # There is no worker, so a proxy that held the stream back would pass on nothing.
    with proxy.stream("GET", f"{path}/events") as stream:
        events = (line for line in stream.iter_lines() if line.startswith("event:"))
        assert next(events) == "event: progress"
        proxy.post(f"{path}/cancel")
        assert list(events) == ["event: progress", "event: done"]

    too_large = proxy.post("/api/v1/runs", json={"algorithm": "x" * (1 << 20)})
    assert "over the limit of 1,048,576 bytes" in too_large.json()["detail"]
    assert proxy.get("/metrics").status_code == 404
    assert proxy.get("/healthz", headers={"Host": "other.example.org"}).status_code == 403

    log = (tmp_path / "log").read_text()
    requests = [entry for entry in map(json.loads, log.splitlines()) if entry["event"] == "request"]
    assert {entry["client"] for entry in requests} == {"127.0.0.1"}
    assert (requests[0]["status"], requests[2]["route"]) == (401, "submit_comparison")
    assert TOKEN not in log
    assert path.split("/")[-1] not in log


def test_no_log_of_the_proxy_holds_a_path(proxy, tmp_path):
    path, referrer = "/api/v1/runs/unlisted", {"Referer": "https://bench.example.org/r/unlisted"}
    assert (
        proxy.post(f"{path}/cancel", content=bytes(17 << 20), headers=referrer).status_code == 413
    )
    proxy.api.process.terminate()
    proxy.api.process.wait()
    assert proxy.get(path, headers=referrer).status_code == 502
    servers.wait_until(lambda: "status=502" in (tmp_path / "access.log").read_text(), "the log")
    logs = "".join(file.read_text() for file in tmp_path.glob("*.log"))
    assert ("status=413" in logs, "unlisted" in logs, "[warn]" in logs) == (True, False, False)


def test_under_compose_the_proxy_follows_the_api_to_a_new_address():
    """nginx has had `resolve` since 1.27.3, and `http2` as a directive since 1.25.1."""
    source = (ROOT / "deploy/compose.tls.yml").read_text().replace("!reset", "")
    proxy = yaml.safe_load(source)["services"]["proxy"]
    assert tuple(map(int, re.findall(r"\d+", proxy["image"]))) >= (1, 28)
    assert proxy["environment"]["ISEBENCH_UPSTREAM"] == "api:8000 resolve"
    mounted = [volume.split(":")[0] for volume in proxy["volumes"] if volume.startswith("./")]
    lines = "".join((ROOT / name).read_text() for name in mounted).splitlines()
    directives = {line.split()[0]: line.strip() for line in lines if line.strip()}
    assert {"resolver", "zone", "http2"} <= directives.keys()
    assert directives["listen"] == "listen 443 ssl;"


def test_the_manifests_meet_the_schemas_of_kubernetes():
    """KEDA's schema is not at hand, so the next test checks its objects."""
    patch = yaml.safe_load((KUBERNETES / "worker-pod.yaml").read_text())
    patch["spec"]["selector"] = {}
    assert all(d["spec"]["ingressClassName"] for d in manifests() if d["kind"] == "Ingress")
    for document in (*manifests(), patch):
        if document["kind"] != "ScaledObject":
            kubernetes_validate.validate(
                document, kubernetes_validate.latest_version(), strict=True
            )


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_each_kind_of_worker_scales_on_its_own_lane(engine, spec):
    with engine.begin() as connection:
        admission.submit(connection, [spec(seed=seed) for seed in range(4)])
        jobs.cancel(connection, [jobs.claim_next(connection, RUNS).id])
        jobs.claim_next(connection, RUNS)
        admission.submit(connection, [spec(seed=seed, waveform={}) for seed in range(2)])
        syntheses.submit(connection, "basis", "ibex", ["zkne"])
        lengths = {
            scaler["spec"]["scaleTargetRef"]["name"]: connection.scalar(
                text(t["metadata"]["query"])
            )
            for scaler in manifests()
            for t in scaler["spec"].get("triggers", [])
        }
    assert lengths == {"worker": 3, "slow-worker": 2, "synthesis": 1}
    workers = [d for d in manifests() if d["metadata"].get("labels") == {"role": "worker"}]
    assert [worker["metadata"]["name"] for worker in workers] == list(lengths)
    assert len(workers) == len(LANES)


def test_compose_publishes_one_port_on_loopback_and_has_no_default_secret():
    source = (ROOT / "docker-compose.yml").read_text()
    services = yaml.safe_load(source)["services"]
    published = {name: service["ports"] for name, service in services.items() if "ports" in service}
    assert published == {"api": ["127.0.0.1:${ISEBENCH_PORT:-8000}:8000"]}
    with_defaults = set(re.findall(r"\$\{ISEBENCH_(\w+):-[^}]", source))
    paths = {"PLUGINS", "CALIBRATION_DIR", "LIBERTY", "IHP_LIBERTY"}
    assert with_defaults == {*paths, "LOG_FORMAT", "OWN_MACHINE", "PORT"}
    assert services["postgres"]["network_mode"] == "none"
    assert all(service["healthcheck"]["test"] for service in services.values())


def test_the_deployments_and_the_manual_name_only_real_settings():
    real = {f"ISEBENCH_{name.upper()}" for name in Settings.model_fields}
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["x-isebench"]["environment"]
    # The images set these two to their volumes.
    assert compose.keys() == real - {"ISEBENCH_DATA_DIR", "ISEBENCH_CACHE_DIR"}
    for file in (*KUBERNETES.iterdir(), ROOT / "deploy/Dockerfile", ROOT / "docs/operations.md"):
        assert set(re.findall(r"ISEBENCH_[A-Z_]+", file.read_text())) <= real, file


@pytest.mark.parametrize("file", ["docker-compose.yml", "deploy/compose.tls.yml"])
def test_under_compose_the_api_answers_to_its_service_and_to_the_names_given(file, monkeypatch):
    (value,) = re.findall(r"ISEBENCH_ALLOWED_HOSTS: (.*)", (ROOT / file).read_text())
    filled = re.sub(r"\$\{ISEBENCH_(\w+)[^}]*\}", r"\1", value)
    monkeypatch.setenv("ISEBENCH_ALLOWED_HOSTS", filled)
    assert {"api", "allowed_hosts"} <= set(Settings().allowed_hosts)


def test_the_api_needs_none_of_the_packages_that_its_image_lacks(tmp_path):
    def names(lock):
        return set(re.findall(r"(?m)^([\w.-]+)==", (ROOT / "requirements" / lock).read_text()))

    absent = names("dev.txt") - names("api.txt")
    assert {"pyosys", "scipy", "numpy"} <= absent
    script = f"""
import importlib.metadata, sys
for module, packages in importlib.metadata.packages_distributions().items():
    if module not in sys.modules and {{p.lower().replace("_", "-") for p in packages}} <= {absent}:
        sys.modules[module] = None
from isebench.cli.main import main
main()
"""
    command = [sys.executable, "-c", script]
    settings = {"ISEBENCH_DATA_DIR": str(tmp_path), "ISEBENCH_DATABASE_URL": ""}
    settings["ISEBENCH_REDIS_URL"] = f"unix://{tmp_path}/absent.sock"
    with (
        servers.api(settings, command=command) as api,
        httpx.Client(base_url=f"{api.url}/api/v1", timeout=60, trust_env=False) as client,
    ):
        assert client.post("/runs", json={"algorithm": "sha-256"}).status_code == 202
        assert client.get("/area").is_success
    backup = subprocess.run([*command, "backup", f"--data={tmp_path}", "-"], capture_output=True)
    assert backup.stdout.startswith(b"SQLite"), backup.stderr
    listed = subprocess.run([*command, "--help"], capture_output=True, text=True)
    assert "synthesis-worker" in listed.stdout, listed.stderr
    for name in ("catalog", "worker-health"):
        done = subprocess.run([*command, name], env=settings, capture_output=True, text=True)
        assert "Python module" not in done.stderr
    refused = subprocess.run([*command, "run", "sha-256"], capture_output=True, text=True)
    assert "Is this the API's image?" in refused.stderr
