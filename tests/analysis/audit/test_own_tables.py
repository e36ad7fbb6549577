"""A table that `standings` wrote is never accused of anything."""

import json

import pytest

from tests.support import corpus, run


def audited(tmp_path, event, ending, *options):
    table = tmp_path / f"table.{ending}"
    assert run("standings", event, *options, "-o", table).exit_code == 0
    return json.loads(run("audit", event, "--published", table, "--format", "json").stdout)


@pytest.mark.parametrize("ending", ["csv", "md", "txt", "html", "xlsx"])
@pytest.mark.parametrize(
    ("event", "tiebreaks", "more"),
    [
        ("example:open", "WIN SB BH", ()),
        ("example:open", "BH/R DE TPN/R", ()),
        ("example:open", "WON", ("--lots", 1)),
        ("example:last-round", "TPR WIN RTNG/R", ("--lots", 1)),
        ("example:league", "MPvGP DE SB", ()),
    ],
)
def test_every_column_is_read_and_accounted_for(tmp_path, ending, event, tiebreaks, more):
    found = audited(tmp_path, event, ending, "-t", tiebreaks, *more)
    assert set(tiebreaks.split()) <= {column["label"] for column in found["columns"]}
    assert found["passed"], found["verdict"]


def test_an_order_that_puts_the_points_later_is_recognised(tmp_path):
    found = audited(tmp_path, "example:open", "csv", "-t", "ARO PTS")
    assert (found["passed"], found["order"]["points_after"]) == (True, 1)


def test_the_warnings_under_a_text_table_are_no_rows(tmp_path):
    event = corpus("trf/fide-team-sample-trf26.trf")
    found = audited(tmp_path, event, "txt", "-t", "BH/C1 BH")
    assert found["passed"] and not found["strangers"]
