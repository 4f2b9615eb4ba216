"""ISEbench installed outside the checkout, and the launcher's care for the system."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx

from tools.servers import stack

ROOT = Path(__file__).resolve().parent.parent
UV = (sys.executable, "-m", "uv", "--quiet")


def test_the_wheel_runs_and_serves_the_dashboard(tmp_path, measure):
    subprocess.run([*UV, "build", "--wheel", "-o", tmp_path, ROOT], check=True)
    venv, (wheel,) = tmp_path / "venv", tmp_path.glob("*.whl")
    subprocess.run([*UV, "venv", "--python", sys.executable, venv], check=True)
    pinned = ["--constraint", ROOT / "requirements/run.txt"]
    subprocess.run([*UV, "pip", "install", "--python", venv, *pinned, wheel], check=True)

    command = [venv / "bin/isebench"]
    run = [*command, "run", "aes-128-ccm", "--ise", "zkne", "--json"]
    result = json.loads(
        subprocess.run(run, cwd=tmp_path, check=True, stdout=subprocess.PIPE).stdout
    )["result"]
    assert result == measure(algorithm="aes-128-ccm", extensions="zkne").model_dump(mode="json")

    with (
        stack(tmp_path / "data", command=command) as running,
        httpx.Client(base_url=running.url, timeout=90, trust_env=False) as client,
    ):
        script = (
            client.get("/").text.split('<script type="module" crossorigin src="')[1].split('"')[0]
        )
        assert "javascript" in client.get(script).headers["content-type"]
        assert client.get("/docs").is_success
        assert client.get("/api/v1/studies").json()
        reply = client.post("/api/v1/runs?wait=60", json={"algorithm": "sha-256"})
        assert reply.json()["status"] == "succeeded"


def launch_with_only(tmp_path, **scripts):
    """Run the launcher on a PATH that has the shell's basics, and the given scripts."""
    for name in ("bash", "dirname", "env", "prlimit", "readlink", "uname"):
        (tmp_path / name).symlink_to(shutil.which(name))
    for name, body in scripts.items():
        script = tmp_path / name.replace("_", "-")
        script.write_text(f"#!/bin/sh\n{body}\n")
        script.chmod(0o755)
    environment = os.environ | {"PATH": str(tmp_path)}
    return subprocess.run(
        [ROOT / "isebench", "up"], env=environment, capture_output=True, text=True
    )


def test_the_launcher_says_what_it_installs_before_it_does(tmp_path):
    done = launch_with_only(tmp_path, sudo='"$@"', apt_get='echo "APT $*"; exit 100')
    packages = "gcc-riscv64-unknown-elf verilator g++ make redis-server"
    assert done.stderr.startswith(f"ISEbench needs these system packages: {packages}\n")
    assert f"APT install -y -q --no-install-recommends {packages}\n" in done.stderr
    assert (done.returncode, "could not be installed" in done.stderr) == (1, True)


def test_the_launcher_names_what_is_missing_where_there_is_no_apt(tmp_path):
    done = launch_with_only(tmp_path)
    assert done.returncode == 1
    assert "are missing: gcc-riscv64-unknown-elf verilator" in done.stderr
