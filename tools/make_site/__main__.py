"""Build the site: the page, with Pyodide and this package in place of a server. Needs npm."""

import argparse
import hashlib
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tiebreak.page.controls import index, static_files
from tiebreak.server.guard import POLICY
from tiebreak.server.limits import Limits
from tools.make_site.runtime import HERE, ROOT, add_runtime


def _page() -> str:
    """A plain host sends no policy, so the page states all of it that a page can."""
    policy = POLICY.replace("frame-ancestors 'none'", "worker-src 'self'")
    stated = f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<title>'
    page = index(Limits().upload_bytes, served=False).replace("<title>", stated, 1)
    return page.replace("</head>", '<link rel="stylesheet" href="static/starting.css">\n</head>', 1)


def keep_offline(site: Path) -> None:
    """The service worker changes with any file, which is how browsers learn of a new build."""
    files = sorted(path for path in site.rglob("*") if path.is_file())
    version = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
    names = ["./", *(path.relative_to(site).as_posix() for path in files)]
    stated = f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps(names)};\n"
    (site / "offline.js").write_text(stated + (HERE / "offline.js").read_text("utf-8"), "utf-8")


def make_site(folder: Path) -> None:
    """An earlier build is replaced only once the new one is whole."""
    if folder.exists() and any(folder.iterdir()) and not (folder / "offline.js").exists():
        raise SystemExit(f"{folder} holds other files. Name an empty folder.")
    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        (site / "static").mkdir(parents=True)
        for name, (content, _) in static_files().items():
            (site / "static" / name).write_bytes(content)
        shutil.copytree(HERE / "static", site / "static", dirs_exist_ok=True)
        (site / "index.html").write_text(_page(), "utf-8")
        add_runtime(site, Path(scratch))
        keep_offline(site)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(site, folder)


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(prog="python -m tools.make_site", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build" / "site")
    folder = parser.parse_args().folder
    make_site(folder)
    print(f"The site is in {folder}.")


if __name__ == "__main__":
    main()
