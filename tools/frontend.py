"""Builds the dashboard if it is out of date, with a Node.js of its own where the system has none.

python tools/frontend.py build        bring frontend/dist up to date
python tools/frontend.py npm ARGS...  run npm in frontend/, with its packages installed
"""

import asyncio
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FRONTEND = ROOT / "frontend"
OWN_NODE = ROOT / ".tools/node"


def _node_will_do() -> bool:
    """Vite 8 needs Node 20.19 or 22.12, which Debian 12 and Ubuntu 24.04 do not ship."""
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    text = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout
    version = tuple(int(part) for part in text.strip().lstrip("v").split(".")[:2] if part.isdigit())
    return (20, 19) <= version < (21, 0) or version >= (22, 13)


async def _install_node() -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"], ["nodejs 22.*"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, OWN_NODE, show_progress=sys.stderr.isatty())


def _npm(*arguments: str) -> None:
    if not _node_will_do():
        os.environ["PATH"] = f"{OWN_NODE / 'bin'}{os.pathsep}{os.environ['PATH']}"
        if not _node_will_do():
            print("Installing Node.js 22 from conda-forge into .tools/node", file=sys.stderr)
            asyncio.run(_install_node())
    if status := subprocess.run(["npm", *arguments], cwd=FRONTEND, stdout=sys.stderr).returncode:
        print(f"`npm {' '.join(arguments)}` failed; its messages are above.", file=sys.stderr)
        sys.exit(status)


def _when_changed(inputs: Iterable[Path], stamp: Path, action: Callable[[], None]) -> None:
    digest = hashlib.sha256()
    for path in sorted(path for path in inputs if path.is_file()):
        digest.update(bytes(path.relative_to(FRONTEND)) + b"\0" + path.read_bytes())
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        action()
        stamp.write_text(digest.hexdigest())


def install_packages() -> None:
    def install() -> None:
        print("Installing the dashboard's packages", file=sys.stderr)
        _npm("ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")

    _when_changed([FRONTEND / "package-lock.json"], FRONTEND / "node_modules/.stamp", install)


def build() -> None:
    def run_vite() -> None:
        install_packages()
        print("Building the dashboard", file=sys.stderr)
        _npm("run", "--silent", "build", "--", "--logLevel=warn")

    inputs = [*FRONTEND.iterdir(), *FRONTEND.glob("src/**/*"), *FRONTEND.glob("public/**/*")]
    _when_changed(inputs, FRONTEND / "dist/.stamp", run_vite)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["build"]:
            build()
        case ["npm", *rest]:
            install_packages()
            _npm(*rest)
        case _:
            sys.exit(__doc__)
