"""Fills the templates, and wraps an article as a file that can load nothing else."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path, PureWindowsPath

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tiebreak import __version__
from tiebreak.report.document import as_cell
from tiebreak.report.html.fitting import breakable, on_paper, on_phone, wrapping
from tiebreak.report.html.slopes import lay_out
from tiebreak.report.renderers.printable import printable

ASSETS = Path(__file__).with_name("assets")
STYLES = ("report.css", "working.css")
SCRIPTS = ("drawing.js", "table.js", "working.js")


def _shown(value: object) -> object:
    """Escaping stops markup. This stops a name from turning the text around it."""
    return printable(value) if type(value) is str else value


@cache
def environment() -> Environment:
    """The templates, with every value escaped."""
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        finalize=_shown,
        lstrip_blocks=True,
        optimized=False,  # folding constants takes longer than it saves
        trim_blocks=True,
        undefined=StrictUndefined,
    )
    templates.globals.update(version=__version__, as_cell=as_cell, lay_out=lay_out)
    templates.filters.update(
        breakable=breakable, on_paper=on_paper, on_phone=on_phone, wrapping=wrapping
    )
    templates.filters["kind"] = lambda block: type(block).__name__
    # A report gets published, and the folders of its maker's computer should not be.
    templates.filters["file_name"] = lambda source: PureWindowsPath(source).name
    return templates


def fill(template: str, **values: object) -> str:
    """One template as text."""
    return environment().get_template(template).render(values)


def stand_alone(title: str, article: str, workings: str = "") -> str:
    """The whole file. Its policy admits its own style and script, by hash, and nothing else."""
    style = _joined(STYLES if workings else STYLES[:1])
    script = _joined((*SCRIPTS, "report.js")) if workings else ""
    policy = (
        f"default-src 'none'; style-src {_hashed(style)}; "
        + f"script-src {_hashed(script)}; " * bool(script)
        + "img-src data:; base-uri 'none'; form-action 'none'"
    )
    return fill(
        "report.html",
        title=title,
        policy=policy,
        icon=b64encode((ASSETS / "icon.svg").read_bytes()).decode(),
        style=Markup(style),
        article=Markup(article),
        script=Markup(script),
        # Inside a script element only `<` can end the data, and JSON may spell it another way.
        data=Markup(workings.replace("<", "\\u003c")),
    )


def _joined(assets: Sequence[str]) -> str:
    return "".join((ASSETS / name).read_text(encoding="utf-8") for name in assets)


def _hashed(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
