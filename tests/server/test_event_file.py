"""An uploaded event file opens no path. What it names comes as further uploads."""

import pytest

from tests.commands.test_event_file import VERSION_1


def uploads(**names):
    return {field: (name, (VERSION_1 / name).read_bytes()) for field, name in names.items()}


@pytest.mark.parametrize("key", ["results", "entries", "published", "prizes.fund"])
def test_a_named_file_is_not_opened(api, tmp_path, key):
    own = tmp_path / "own.toml"
    own.write_bytes((VERSION_1 / "minor.csv").read_bytes())
    text = f'version = 1\n{key} = "{own.as_posix()}"\n'
    text += 'results = "example:open"' * (key != "results")
    answer = api.post("/prizes", content=text)
    assert answer.status_code == 422 and "opens no file" in answer.text
    assert "Iris" not in answer.text


def test_the_results_are_a_second_upload(api):
    files = uploads(file="congress.toml", results="minor.csv", entries="entries.csv")
    awards = api.post("/prizes?section=Minor", files=files).json()["awards"]
    assert [each["name"] for each in awards] == ["Lily", "Iris", "Poppy", "Rose"]


def test_one_upload_does_not_stand_for_three_files(api):
    answer = api.post("/standings", files=uploads(file="congress.toml", results="minor.csv"))
    assert answer.status_code == 422 and "for one section" in answer.text


def test_the_page_sends_the_files_that_it_names_beside_it(server, api):
    event = uploads(file="single.toml")
    assert "opens no file" in api.post(server.url + "page/prizes", files=event).text
    files = event | uploads(beside="open.csv")
    assert "Plover" in api.post(server.url + "page/prizes", files=files).json()["html"]
    assert api.post("prizes", files=files).json()["problems"][0]["code"] == "no-such-field"
