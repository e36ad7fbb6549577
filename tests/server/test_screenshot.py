from tools import screenshot


def test_the_screenshot_can_be_made(browser, server, tmp_path):
    screenshot.take(browser, server.url, tmp_path / "page.png")
    assert (tmp_path / "page.png").read_bytes().startswith(b"\x89PNG")
