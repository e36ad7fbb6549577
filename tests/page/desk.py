"""What a user does on the page."""

import json

from tests.support import run
from tiebreak.examples import example

OPEN = example("open").path.read_bytes()
GAMES = "Round,White,Black,Result\n1,Müller,Ben,1-0\n1,Cy,Di,1-0\n2,Müller,Cy,1-0\n2,Ben,Di,1-0\n"


def upload(control, name, content):
    control.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def choose(page, name, content):
    upload(page.get_by_label("Choose a file"), name, content)


def choose_bare_games(page):
    """A list of games states no tie-breaks."""
    choose(page, "games.csv", run("convert", "example:open", "--format", "csv").stdout.encode())


def drop(page, *files):
    script = """files => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(script, [list(each) for each in files])


def facts(page):
    return page.locator("#result .facts")


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def download(page, label):
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as started:
        page.locator("#downloads").get_by_role("button", name=label).click()
    return started.value


def ranked(*args):
    return json.loads(run("standings", *args, "--format", "json").stdout)["standings"]


def _unfold(part):
    part.wait_for()
    if part.get_attribute("open") is None:
        part.locator("> summary").click()
    return part


def settings(page):
    """The list and the rules, which a phone keeps folded."""
    return _unfold(page.locator("#settings"))


def more_options(page):
    settings(page)
    return _unfold(page.locator("#more"))


def results(page):
    """The list in which results are entered."""
    page.locator("#desk").wait_for()
    if not page.locator("#entering").is_visible():
        page.get_by_role("button", name="Enter results").click()
    return page.locator("#entering")


def game(page, who):
    """The row of a game, a match or a bye in the round that is shown."""
    return results(page).get_by_role("group", name=who).first


def change_result(page, who, result):
    """Give the game or match of `who` another result, such as `½–½`, and return to the report."""
    row = game(page, who)
    row.wait_for()
    if row.get_by_role("button", name=result).count():
        row.get_by_role("button", name=result).click()
    else:
        row.get_by_role("combobox").select_option(label=result)
    page.get_by_role("button", name="Done").click()


def switch(page, name):
    """Show another section, or another kind of list."""
    page.locator("#switches").get_by_role("button", name=name, exact=True).click()
