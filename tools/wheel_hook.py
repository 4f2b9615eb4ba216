"""Puts the RTL, firmware, calibration data, studies and built dashboard into the wheel."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ResourcesHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        subprocess.run([sys.executable, root / "tools/frontend.py", "build"], check=True)
        for folder in ("rtl", "firmware", "calibration", "studies", "frontend/dist"):
            for path in (root / folder).rglob("*"):
                relative = path.relative_to(root)
                if path.is_file() and not {"tests", "__pycache__"} & set(relative.parts):
                    build_data["force_include"][str(path)] = f"isebench/_resources/{relative}"
