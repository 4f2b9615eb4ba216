"""Each guard, as a user's mistake meets it. The files, servers and processes are the tests' own."""

import os
import socket
import subprocess
import sys
import time
from threading import Event, Timer

import psutil
import pytest

from isebench.catalog.sources import Untrusted
from isebench.settings import Settings
from isebench_worker.commands import doctor
from isebench_worker.pipeline.folder_code import load_module
from isebench_worker.runner import cache
from isebench_worker.runner.errors import Cancelled, RunError, ToolError
from isebench_worker.runner.limits import Limits, limited
from isebench_worker.runner.process import call, run_process
from isebench_worker.runner.quarantine import work_folder
from isebench_worker.runner.sandbox import cell, launcher
from tools.depth import TEST_ALL

RETURN = '    return {"digest"'
LINE = 9


@pytest.fixture(params=range(1, 7) if TEST_ALL else [1, 6], ids="abi{}".format)
def any_landlock(request, monkeypatch):
    """Debian 12's kernel has ABI 2, and Ubuntu 24.04's has 4."""
    monkeypatch.setattr(cell, "MOST_ABI", request.param)


@pytest.fixture
def oracle_error(template, run_sources):
    """Of an oracle with this statement on line 9."""

    def error(statement):
        # An answer is remembered by the file's content.
        changed = f"    {statement}  # {os.urandom(4).hex()}\n{RETURN}"
        return run_sources(template("algorithm", {"oracle.py": (RETURN, changed)})).error

    return error


@pytest.mark.parametrize("compiler", ["gcc", "clang"] if TEST_ALL else ["gcc"])
@pytest.mark.parametrize("text", ['#include "{}"', '__asm__(".incbin \\"{}\\"");'])
def test_the_compiler_reads_no_file_of_the_machine(template, run_sources, private, text, compiler):
    change = ('#include "hash.h"', f'#include "hash.h"\n{text.format(private)}')
    outcome = run_sources(template("algorithm", {"mine.c": change}), compiler=compiler)
    assert private.name in outcome.error
    assert "firmware did not build" in outcome.error
    assert b"5ec2e7" not in b"".join(outcome.artifacts.values())


@pytest.mark.usefixtures("any_landlock")
@pytest.mark.parametrize(
    "statement",
    [
        "open({!r}).read()",
        "open({!r}, 'w')",
        "import os; os.chmod({!r}, 0)",
        "import os; os.truncate({!r}, 0)",
        "import os; os.remove({!r})",
        "open('results.txt', 'w')",
    ],
)
def test_an_oracle_reaches_no_file(oracle_error, private, statement):
    before = private.read_text(), private.stat().st_mode
    error = oracle_error(statement.format(str(private)))
    assert error.startswith(f"oracle.py:{LINE}: PermissionError")
    assert "can reach no file, network or other process" in error
    assert (private.read_text(), private.stat().st_mode) == before


@pytest.mark.usefixtures("any_landlock")
def test_a_build_that_may_be_read_cannot_be_emptied(tmp_path):
    entry = cache.cached_build(tmp_path / "a/b", {}, lambda w: (w / "out/kept").write_text("kept"))
    script = "import os, sys; os.open(sys.argv[1], os.O_RDONLY | os.O_TRUNC)"
    with work_folder(untrusted=True) as work:
        assert call(["cat", str(entry / "kept")], work) == "kept"
        done = run_process(
            [sys.executable, "-S", "-c", script, str(entry / "kept")], "It", cwd=work
        )
    assert (done.status, (entry / "kept").read_text()) == (1, "kept")


@pytest.mark.usefixtures("any_landlock")
@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
def test_an_oracle_reaches_no_server(oracle_error, tmp_path, family):
    with socket.socket(getattr(socket, family)) as server:
        server.bind(("127.0.0.1", 0) if family == "AF_INET" else str(tmp_path / "s"))
        server.listen()
        server.setblocking(False)
        connect = f"socket.socket(socket.{family}).connect({server.getsockname()!r})"
        assert oracle_error(f"import socket; {connect}").startswith(f"oracle.py:{LINE}: Permission")
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.usefixtures("any_landlock")
def test_an_oracle_signals_no_process(oracle_error):
    with subprocess.Popen(["sleep", "60"]) as ours:
        try:
            assert "PermissionError" in oracle_error(f"import os; os.kill({ours.pid}, 15)")
            assert "PermissionError" in oracle_error(f"open('/proc/{ours.pid}/environ')")
            assert ours.poll() is None
        finally:
            ours.kill()


def test_an_oracle_sees_none_of_the_workers_environment(oracle_error, monkeypatch):
    monkeypatch.setenv("MY_SETTING", "1")
    error = oracle_error("import os; os.environ['MY_SETTING']")
    assert error == f"oracle.py:{LINE}: KeyError: 'MY_SETTING'"


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("import os; os.fork()", f"{LINE}: PermissionError"),
        ("import subprocess; subprocess.run(['true'])", f"{LINE}: PermissionError"),
        ("import threading; threading.Thread().start()", f"{LINE}: RuntimeError: can't start"),
        ("while True: print('debug' * 9999)", " It printed over 16 MiB, the limit."),
        ("bytearray(2**32)", f"{LINE}: It needs more memory than the limit."),
        ("import os; os._exit(0)", " It gave a value of the wrong type, or ended without one."),
        ("return {'digest': '00112233'}", " the oracle must return a dict with 4 bytes as digest."),
        ("x = (", f"{LINE}:9: '(' was never closed."),
    ],
)
def test_an_oracle_that_runs_away_fails_its_run(oracle_error, statement, cause):
    assert oracle_error(statement).startswith(f"oracle.py:{cause}")


def test_an_oracle_may_print(oracle_error):
    assert oracle_error("print(inputs)") is None


def test_an_endless_oracle_is_stopped_at_its_line(oracle_error):
    assert oracle_error("pass") is None  # Whatever has to be built is, before the limit is short.
    with limited(Limits(seconds=2, memory_mb=2048)):
        error = oracle_error("while True: __import__('time').sleep(1)")
    assert error == f"oracle.py:{LINE}: It was still running here after 2 s, the limit."


def test_a_users_message_is_no_fault_of_the_machine(template, run_sources):
    outcome = run_sources(template("algorithm", {"mine.c": "#error No space left on device\n"}))
    assert "mine.c:1:2: error: #error No space" in outcome.error


def test_a_firmware_too_large_to_store_is_refused(template, run_sources):
    filler = (
        '__asm__(".pushsection .filler, \\"R\\"\\n.space 17 << 20, 1\\n.popsection");\nvoid hash'
    )
    error = run_sources(template("algorithm", {"mine.c": ("void hash", filler)})).error
    assert error == "The firmware's file has over 16 MiB, the limit."


def test_make_works_in_the_sandbox():
    with work_folder(untrusted=True) as work:
        (work / "Makefile").write_text("all:\n\techo made > result\n")
        call(["make", "-j2"], work)
        assert (work / "result").read_text() == "made\n"


def sandboxed_shell(script, work):
    return call(["sh", "-c", script], work, what="It")


def is_left(work):
    found = psutil.process_iter(["cwd", "status"])
    return any(p.info["cwd"] == str(work) and p.info["status"] != "zombie" for p in found)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("sleep 60; true", "still running after 1 s"),
        ("for i in $(seq 20); do sleep 60 & done; sleep 60", "started over 16 processes"),
        ("seq 2000000 > big", "wrote over 1 MiB"),
        ("ln -s ../elsewhere result", "Operation not permitted"),
        ("mkfifo result", "cannot create fifo"),
    ],
)
def test_a_tool_is_held_to_its_limits_and_leaves_nothing(script, cause, monkeypatch):
    launcher.require_sandbox()
    monkeypatch.setattr(cell, "MAX_BUILD_BYTES", 2**20)
    seconds = 1 if "running" in cause else 50
    with work_folder(untrusted=True) as work, limited(Limits(seconds, 512)):
        with pytest.raises(RunError, match=cause):
            sandboxed_shell(script, work)
        deadline = time.monotonic() + 20
        while is_left(work):
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_a_sandboxed_tool_can_be_cancelled():
    Timer(0.2, (cancelled := Event()).set).start()
    with (
        work_folder(untrusted=True) as work,
        limited(Limits(50, 512), cancelled),
        pytest.raises(Cancelled),
    ):
        sandboxed_shell("sleep 60", work)


def test_a_link_among_the_outputs_is_never_followed(private):
    with work_folder(untrusted=True) as work:
        (work / "result").symlink_to(private)
        with pytest.raises(RunError, match="left result, which is not a plain file"):
            sandboxed_shell("true", work)


def test_a_caller_cannot_forget_the_sandbox(tmp_path, private):
    """Whatever is built from a user's file is built in the sandbox, and kept apart."""
    files = {"theirs.txt": Untrusted(b"text")}
    with pytest.raises(RuntimeError, match="where no sandbox holds"):
        cache.write_tree(tmp_path, files)
    with pytest.raises(RunError, match="only in the sandbox"):
        load_module("theirs.py", Untrusted(b""))

    def build(work):
        with pytest.raises(RunError, match="Permission denied"):
            call(["cat", str(private)], work)
        call(["cp", "theirs.txt", "out"], work)

    entry = cache.cached_build(tmp_path / "kind/key", files, build)
    assert entry == tmp_path / "isebench-untrusted/kind/key"
    assert [each.folder for each in cache.entries(tmp_path)] == [entry]
    with pytest.raises(RunError, match="Permission denied"):
        call(["cat", str(entry / "theirs.txt"), str(private)])
    assert "5ec2e7" in call(["cat", str(private)])


def test_without_landlock_sources_are_refused(bench, template, monkeypatch):
    monkeypatch.setattr(cell, "MOST_ABI", 0)
    launcher.probe.cache_clear()
    try:
        with pytest.raises(ToolError, match=r"cannot sandbox .* Linux 5\.13"):
            bench.with_sources(template("algorithm"))
        with work_folder(untrusted=True) as work, pytest.raises(ToolError):
            sandboxed_shell("touch ran", work)
        ((verdict, message),) = doctor._sandbox(Settings())
        assert (verdict != "ok", "Landlock" in message) == (True, True)
    finally:
        launcher.probe.cache_clear()


@pytest.mark.skipif(os.geteuid() != 0, reason="it takes root to become nobody")
def test_the_sandbox_needs_no_privilege():
    """As Compose runs a worker: not root, with no capabilities and no new privileges."""
    drop = "setpriv --reuid=65534 --regid=65534 --clear-groups --bounding-set=-all --no-new-privs"
    with work_folder(untrusted=True) as work, work_folder(untrusted=False) as public:
        for path in launcher.launcher().glob("[!.]*"):
            (public / path.name).write_bytes(path.read_bytes())
        (public / "other").write_text("theirs")
        (work / "own").write_text("ours")
        for path in (work, public, *public.iterdir(), work / "own"):
            path.chmod(0o755)
        command = cell.Cell(public, ["cat", "own", f"{public}/other"], work, None, False).command
        done = subprocess.run([*drop.split(), *command], cwd=work, capture_output=True, text=True)
    assert (done.stdout, "Permission denied" in done.stderr) == ("ours", True)
