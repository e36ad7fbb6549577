"""Reports on paper."""

from tests.browsing import browser, visit
from tests.support import generated_trf, run

__all__ = ["browser", "visit"]


def test_a_long_crosstable_fits_the_paper(visit, tmp_path):
    (tmp_path / "long.trf").write_text(generated_trf(120, 21))
    run("standings", tmp_path / "long.trf", "--crosstable", "-o", tmp_path / "long.html")
    # A4 on its side, less the margins.
    page = visit((tmp_path / "long.html").as_uri(), {"width": 1016, "height": 688})
    page.emulate_media(media="print")
    assert page.evaluate("document.querySelector('.standings').offsetWidth") <= 1016
    page.pdf(path=tmp_path / "long.pdf", format="A4", prefer_css_page_size=True)
