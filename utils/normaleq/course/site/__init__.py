"""The course as a static site. Sphinx builds it from the lessons' stored outputs."""

import re
import shutil
from importlib.metadata import distribution
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx
from sphinx.util.console import strip_colors
from sphinx.util.docutils import docutils_namespace

from ...labs import assets
from ..lessons import CourseError, lesson_paths
from .pages import write_page

HERE = Path(__file__).parent
MARKER = ".normaleq-site"  # says that a folder holds an earlier build, which may be replaced
# One file that draws mathematics as SVG, so it needs no fonts and works from file://.
MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"

SETTINGS = {
    "project": "The normal equation",
    "html_title": "The normal equation",
    "html_theme": "furo",
    "extensions": ["myst_parser"],
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "suppress_warnings": ["myst.header"],  # a lesson may go from its title to a small heading
    "smartquotes": False,
    "mathjax_path": "mathjax.js",
    "mathjax3_config": {"options": {"enableMenu": False}},  # the menu fetches more scripts
    "html_static_path": ["static"],
    "html_css_files": ["labs.css", "site.css"],
    "html_js_files": ["labs.js", "mount.js"],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_show_search_summary": False,  # summaries are fetched, which file:// forbids
    "html_use_index": False,
}


def lab_scripts() -> str:
    """Every lab as a plain script, since a browser will not load modules from file://."""
    parts = ["const normaleqLabs = {};"]
    for path in sorted((assets.FOLDER / "js").glob("*_lab.js")):
        body = assets.script(path.stem).replace("export default", "return")
        body = re.sub(r"^export ", "", body, flags=re.MULTILINE)
        parts.append(f'normaleqLabs.{path.stem} = (() => {{\n"use strict";\n{body}}})();')
    return "\n".join(parts)


def write_sources(folder: Path) -> None:
    static = shutil.copytree(HERE / "static", folder / "static")
    (static / "labs.js").write_text(lab_scripts(), encoding="utf-8")
    (static / "labs.css").write_text(assets.stylesheet(), encoding="utf-8")
    shutil.copy(
        str(distribution("sphinx-mathjax-offline").locate_file(MATHJAX)), static / "mathjax.js"
    )
    shutil.copy(HERE / "index.md", folder)
    shutil.copy(HERE.parents[1] / "datasets" / "SOURCES.md", folder / "data.md")
    for lesson in lesson_paths():
        write_page(lesson, folder)


def generate(sources: Path, built: Path) -> None:
    complaints = StringIO()
    with docutils_namespace():
        folders = sources, None, built, sources.parent / "cache"
        Sphinx(*folders, "html", dict(SETTINGS), status=None, warning=complaints).build()
    if faults := strip_colors(complaints.getvalue()).replace(str(sources), "page "):
        raise CourseError(f"Mend these in the lessons, and build again:\n{faults}")
    (built / ".nojekyll").touch()  # or GitHub Pages would drop the folders that start with _
    (built / MARKER).touch()


def build_site(folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        sources, built = Path(scratch, "sources"), Path(scratch, "built")
        write_sources(sources)
        generate(sources, built)
        clashes = sorted(path.name for path in built.iterdir() if (folder / path.name).exists())
        if clashes and not (folder / MARKER).exists():
            raise CourseError(f"{folder} already has its own {clashes[0]}. Name an empty folder.")
        shutil.copytree(built, folder, dirs_exist_ok=True)
