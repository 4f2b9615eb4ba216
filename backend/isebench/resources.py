"""Where rtl/, firmware/ and frontend/dist/ are: inside an installed wheel, or in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

ROOT = _PACKAGE / "_resources" if (_PACKAGE / "_resources").is_dir() else _PACKAGE.parent.parent
DASHBOARD = ROOT / "frontend" / "dist"
