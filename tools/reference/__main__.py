"""Write the manual's reference pages from the code."""

import argparse
from pathlib import Path

from tools.reference import codes, commands, files

_MADE = "Made from the code by `make docs`. Do not edit it by hand."


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    usual = Path(__file__).parents[2] / "docs" / "reference"
    parser.add_argument("-o", "--output", type=Path, default=usual, metavar="FOLDER")
    folder = parser.parse_args().output
    for name, module in {"commands": commands, "codes": codes, "files": files}.items():
        title, *blocks = module.page()
        text = "\n\n".join([title, f"<!-- {_MADE} -->", *blocks]) + "\n"
        (folder / f"{name}.md").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
