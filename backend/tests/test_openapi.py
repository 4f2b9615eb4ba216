"""Schemathesis, on our own OpenAPI document and a server of the test's own."""

import os
import re
import subprocess
import sys

import httpx
import pytest

from tools import servers

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance"
CHECKS += ",response_schema_conformance"


# PostgreSQL is the stricter of the two, about NULs and the range of integers.
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_no_request_gets_a_server_error_or_an_undocumented_answer(
    client, work, database_url, redis_url, tmp_path
):
    matrix = {"algorithms": ["sha-256"], "extension_sets": ["zknh"]}
    comparison = client.post("/comparisons", json=matrix).json()
    work()
    # Real ids, so that requests get past the 404. Nothing waits, since no worker would end it.
    ids = {"runs": comparison["runs"][0]["id"], "comparisons": comparison["id"]}
    config = ["[parameters]", '"query.wait" = 0']
    for kind, each in ids.items():
        config += ["[[operations]]", f'include-path-regex = "/{kind}/.id"']
        config += [f'parameters = {{ "path.id" = "{each}", "query.wait" = 0 }}']
    (tmp_path / "schemathesis.toml").write_text("\n".join(config))
    settings = {"ISEBENCH_DATABASE_URL": database_url, "ISEBENCH_REDIS_URL": redis_url}
    settings["ISEBENCH_MAX_SUBMISSIONS_PER_MINUTE"] = "1000000"
    with servers.api(settings, "--log-level=warning") as api:
        # It is made on first use, which on a busy machine takes longer than Schemathesis waits.
        httpx.get(f"{api.url}/openapi.json", timeout=120, trust_env=False)
        done = subprocess.run(
            [
                *(sys.executable, "-m", "schemathesis.cli", "run", f"{api.url}/openapi.json"),
                *(f"--checks={CHECKS}", "--phases=examples,fuzzing", "--generation-deterministic"),
                f"--max-examples={os.environ.get('SCHEMATHESIS_EXAMPLES', '10')}",
                *("--request-timeout=60", "--suppress-health-check=all"),
                # With no worker, it rightly answers 503.
                "--exclude-path=/readyz",
                # Schemathesis cannot write a zip file. tests/playground has that route's cases.
                "--exclude-path=/api/v1/sources/zip",
            ],
            cwd=tmp_path,
            env=os.environ | {"NO_PROXY": "*", "NO_COLOR": "1"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) generated", done.stdout)[1]) > 150
