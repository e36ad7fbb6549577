"""Makes docs/screenshot.png from the real page, on a bundled made-up event."""

import argparse
from pathlib import Path

from tools.serving import chromium, chromium_path, served


def take(browser, url, path):
    """The standings, and why the runner-up is second."""
    size = {"width": 1680, "height": 880}
    page = browser.new_page(viewport=size, reduced_motion="reduce")
    page.goto(url)
    page.click("[data-example=open]")
    page.get_by_role("button", name="Avocet", exact=True).click()
    page.wait_for_selector(".stacks")
    page.mouse.move(0, 0)
    page.screenshot(path=path)
    page.close()


def main():
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    usual = Path(__file__).parent.parent / "docs" / "screenshot.png"
    parser.add_argument("-o", "--output", type=Path, default=usual)
    path = parser.parse_args().output
    if not chromium_path():
        parser.error("this needs Chromium on the PATH")
    with served() as server, chromium() as browser:
        take(browser, server.url, path)


if __name__ == "__main__":
    main()
