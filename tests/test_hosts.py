"""Workers on other hosts need only Redis and the database. Each host is a network namespace."""

import os
import subprocess
from contextlib import ExitStack

import httpx
import pytest
from sqlalchemy import select

from isebench.settings import Settings
from isebench.store.database import connect
from isebench.store.tables import runs
from tools import servers

# The stores' host has a link to each worker's host. Nothing links those two, or this machine.
LINKS = {"north": "192.0.2", "south": "198.51.100"}


def ip(*arguments):
    subprocess.run(["ip", *arguments], check=True)


@pytest.fixture
def hosts():
    """The name of each host's namespace."""
    names = {host: f"isebench-{os.getpid()}-{host}" for host in ("stores", *LINKS)}
    with ExitStack() as exits:
        for name in names.values():
            if subprocess.run(["ip", "netns", "add", name], capture_output=True).returncode:
                pytest.skip("making a network namespace needs root")
            exits.callback(ip, "netns", "delete", name)
        for host, network in LINKS.items():
            far_end = ("peer", "name", "stores", "netns", names[host])
            ip("-n", names["stores"], "link", "add", host, "type", "veth", *far_end)
            for name, device, number in ((names["stores"], host, 1), (names[host], "stores", 2)):
                ip("-n", name, "address", "add", f"{network}.{number}/24", "dev", device)
                ip("-n", name, "link", "set", device, "up")
        yield names


def test_two_hosts_share_the_work_and_one_goes_on_when_the_other_is_cut_off(
    hosts, tmp_path, measure
):
    def on(host):
        return ["ip", "netns", "exec", hosts[host]]

    with ExitStack() as exits:
        start = exits.enter_context
        tcp = ("--port", "6379", "--bind", "0.0.0.0", "--requirepass", "sesame")
        redis_url = start(servers.redis(*tcp, prefix=on("stores"))).replace("//", "//:sesame@", 1)
        database_url = start(servers.postgresql("-h", "0.0.0.0", prefix=on("stores")))("lab")
        stores = {"ISEBENCH_REDIS_URL": redis_url, "ISEBENCH_DATABASE_URL": database_url}
        api = start(servers.api(stores, "--log-level=warning"))
        client = start(httpx.Client(base_url=f"{api.url}/api/v1", timeout=90, trust_env=False))
        workers = {}
        for host, network in LINKS.items():
            environment = os.environ | {
                "ISEBENCH_REDIS_URL": f"redis://:sesame@{network}.1",
                "ISEBENCH_DATABASE_URL": f"postgresql://isebench@{network}.1/lab",
                "ISEBENCH_DATA_DIR": str(tmp_path / host),
            }
            command = [*on(host), *servers.ISEBENCH, "worker", "--workers=1", "--log-level=error"]
            workers[host] = start(servers.running(command, env=environment))
        servers.wait_until(lambda: client.get("/status").json()["workers"] == 2, "workers", 180)

        def compare(seed):
            matrix = {"algorithms": ["sha-256"], "payloads": list(range(30)), "seed": seed}
            return f"/comparisons/{client.post('/comparisons', json=matrix).json()['id']}"

        def finished(path):
            servers.wait_until(lambda: client.get(f"{path}?wait=30").json()["finished"], path, 300)
            return client.get(path).json()["runs"]

        first = finished(compare(0))
        assert first[7]["result"] == measure(**first[7]["spec"]).model_dump(mode="json")
        assert client.get(f"/runs/{first[7]['id']}/artifacts/firmware.elf").is_success
        with connect(Settings(database_url=database_url)).connect() as connection:
            names = set(connection.scalars(select(runs.c.worker)))
        assert {name.split("@")[0] for name in names} == {f"runs-{w.pid}" for w in workers.values()}

        second = compare(1)
        ip("-n", hosts["south"], "link", "set", "stores", "down")
        assert {run["status"] for run in finished(second)} == {"succeeded"}
        servers.kill(servers.family(workers["south"].pid))
    assert list(tmp_path.iterdir()) == []
