"""One short journey in the system's Firefox, on `serve` and on the site."""

import shutil

import pytest

from tests.browsing import PATIENCE
from tests.support import skip_outside_ci
from tools.serving import hosted

GAMES = "Round,White,Black,Result\n1,Müller,Ben,1-0\n1,Cy,Di,1-0\n2,Müller,Cy,1-0\n2,Ben,Di,1-0\n"
# No name resolves, so Firefox reaches only the test's own server, which has a number.
_QUIET = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
}


@pytest.fixture
def firefox(tmp_path, monkeypatch):
    """It saves downloads in `tmp_path`. Given both programs, Selenium fetches nothing."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (program and (driver := shutil.which("geckodriver"))):
        skip_outside_ci("Firefox or geckodriver is not installed")
    from selenium import webdriver

    for name in ("SE_OFFLINE", "SE_AVOID_STATS"):
        monkeypatch.setenv(name, "true")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("--headless")
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    for name, value in (_QUIET | saving).items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as launched:
        launched.set_window_size(1280, 900)
        yield launched


@pytest.fixture(params=["serve", "site"])
def url(request):
    if request.param == "serve":
        yield request.getfixturevalue("server").url
    else:
        with hosted(request.getfixturevalue("site")) as address:
            yield address


def test_a_journey(url, firefox, tmp_path):
    from selenium.common import WebDriverException
    from selenium.webdriver.support.wait import WebDriverWait

    def until(holds):
        WebDriverWait(firefox, PATIENCE / 1000, 0.2, [WebDriverException]).until(lambda _: holds())

    def press(words, within=""):
        named = f"[starts-with(normalize-space(), '{words}')]"
        path = f"{within}//*[self::button or self::summary]{named}"

        def pressed():
            for each in firefox.find_elements("xpath", path):
                if each.is_displayed():
                    each.click()
                    return True
            return False

        until(pressed)

    def leads(name):
        until(
            lambda: firefox.find_element("css selector", ".standings tbody th button").text == name
        )

    faults = []
    firefox.script.add_javascript_error_handler(lambda entry: faults.append(entry.text))
    firefox.get(url)
    firefox.find_element("css selector", "[data-example=open]").click()
    leads("Heron")

    press("Open another")
    (games := tmp_path / "club.csv").write_text(GAMES, "utf-8")
    firefox.find_element("id", "file").send_keys(str(games))
    leads("Müller")

    press("Müller", "//table")
    until(lambda: "Ben" in firefox.find_element("css selector", "dialog[open]").text)
    firefox.back()

    press("Enter results")
    press("0–1", "//*[@aria-label='Müller – Cy']")
    press("Done")
    leads("Cy")
    firefox.refresh()
    leads("Cy")

    press("Download")
    press("CSV")
    saved = tmp_path / "club-standings.csv"
    until(lambda: saved.exists() and saved.stat().st_size)
    assert ",Cy," in saved.read_text("utf-8-sig").splitlines()[1]
    assert faults == []
