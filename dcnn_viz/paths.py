"""Where the files that sit beside the package are, in a checkout and in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

APP_ROOT = _PACKAGE / "app_root" if (_PACKAGE / "app_root").is_dir() else _PACKAGE.parent
SAMPLE_FOLDER = APP_ROOT / "sample_graphs"
