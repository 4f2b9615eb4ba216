"""`isebench up`, with real Redis, Celery workers and Verilator."""

import json
import signal
import socket

import httpx
import psutil

from tools.servers import stack, wait_until

PAIR = {"algorithms": ["aes-128-ccm"], "payloads": ["zigbee"], "extension_sets": [["zkne"]]}
# About ten million cycles.
SLOW = {"algorithm": "aes-128-ccm", "payload": 50_000}


def api(running):
    return httpx.Client(base_url=f"{running.url}/api/v1", timeout=90, trust_env=False)


def descendants(running):
    return psutil.Process(running.process.pid).children(recursive=True)


def alive(processes, name=None):
    def matches(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE and name in (None, process.name())
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if matches(process)]


def start_slow_run(client, running, **changes):
    run_id = client.post("/runs", json=SLOW | changes).json()["id"]
    wait_until(lambda: client.get(f"/runs/{run_id}").json()["stage"] == "simulate", "the simulator")
    return run_id, alive(descendants(running), "simulator")


def test_a_link_outlives_a_restart_and_ctrl_c_leaves_nothing(tmp_path, database_url, measure, cli):
    environment = {"ISEBENCH_DATABASE_URL": database_url}
    with stack(tmp_path, environment=environment) as running, api(running) as client:
        comparison = client.post("/comparisons?wait=60", json=PAIR).json()
        processes = descendants(running)
        assert cli("worker-health", **environment).returncode == 0
    assert "No worker on this host" in cli("worker-health", **environment).stderr
    assert (running.process.returncode, alive(processes)) == (0, [])
    assert len(processes) >= 4
    for run in comparison["runs"]:
        assert run["result"] == measure(**run["spec"]).model_dump(mode="json")

    with stack(tmp_path, environment=environment) as running, api(running) as client:
        assert client.get(f"/comparisons/{comparison['id']}").json() == comparison
        assert comparison["title"] in client.get(f"{running.url}/c/{comparison['id']}").text


def test_runs_that_ctrl_c_interrupts_finish_after_the_next_start(tmp_path):
    with stack(tmp_path, "--workers=1") as running, api(running) as client:
        interrupted, _ = start_slow_run(client, running, payload=65_000)
        waiting = client.post("/runs", json={"algorithm": "sha-256"}).json()["id"]
        processes = descendants(running)
    wait_until(lambda: not alive(processes), "every process to end")
    with stack(tmp_path) as running, api(running) as client:
        for run_id in (waiting, interrupted):
            assert client.get(f"/runs/{run_id}?wait=60").json()["status"] == "succeeded"


def test_cancel_stops_the_simulator_and_a_killed_worker_loses_nothing(tmp_path):
    with stack(tmp_path, "--workers=1") as running, api(running) as client:
        run_id, simulators = start_slow_run(client, running, implementation="bytewise")
        assert simulators
        client.post(f"/runs/{run_id}/cancel")
        wait_until(lambda: not alive(simulators), "the simulator to stop", seconds=10)

        run_id, (simulator,) = start_slow_run(client, running)
        simulator.parent().kill()
        simulator.kill()
        assert client.get(f"/runs/{run_id}?wait=60").json()["status"] == "succeeded"


def test_compare_runs_on_a_server_and_the_services_end_with_their_parent(tmp_path, cli):
    with stack(tmp_path) as running, api(running) as client:
        done = cli("compare", "sha256", "--ise=zknh", f"--server={running.url}/", "--json")
        comparison = json.loads(done.stdout)
        assert f"{running.url}/c/{comparison['id']}" in done.stderr
        assert client.get(f"/comparisons/{comparison['id']}").json() == comparison
        assert comparison["finished"]
        assert "Did you mean" in cli("compare", "sha265", f"--server={running.url}").stderr

        processes = descendants(running)
        running.process.send_signal(signal.SIGKILL)
        wait_until(lambda: not alive(processes), "every process to end")
    assert "Cannot reach" in cli("compare", "sha256", f"--server={running.url}").stderr


def test_a_taken_port_gets_a_plain_message(tmp_path, cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = cli("up", f"--port={port}", f"--data={tmp_path}")
    assert done.returncode == 1
    assert done.stderr.startswith(f"Error: Port {port} is taken.")
