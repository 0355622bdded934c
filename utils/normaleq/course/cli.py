"""The command line."""

import argparse
import sys
from pathlib import Path

from .lessons import CourseError, lesson_paths


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="normaleq", description="The normal equation course.")
    commands = top.add_subparsers(dest="command", required=True)

    start = commands.add_parser(
        "start",
        help="copy missing lessons to your own folder and open JupyterLab",
        epilog="Other options, such as --no-browser or --port=8890, go to JupyterLab.",
    )
    start.add_argument("folder", nargs="?", type=Path, default=Path("my-lessons"), metavar="DIR")
    start.add_argument("--port", help="the port that JupyterLab listens on")
    start.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")

    handout = commands.add_parser("handout", help="write the lessons without their solutions")
    site = commands.add_parser("site", help="build the course as a static site")
    for command in (handout, site):
        command.add_argument("folder", type=Path, metavar="DIR")

    refresh = commands.add_parser("refresh", help="run lessons and store their outputs")
    refresh.add_argument("notebooks", nargs="*", type=Path, metavar="NOTEBOOK")
    return top


def run(options: argparse.Namespace, others: list[str]) -> None:
    # Imports wait until here, so that --help answers at once.
    if options.command == "start":
        from .start import copy_lessons, open_jupyter

        print(*copy_lessons(options.folder), sep="\n", flush=True)
        if not options.copy_only:
            open_jupyter(options.folder, others + [f"--port={options.port}"] * bool(options.port))
    elif options.command == "handout":
        from .handout import write_handouts

        print(*write_handouts(options.folder), sep="\n")
    elif options.command == "site":
        from .site import build_site

        build_site(options.folder)
        print(f"Built the site. Open {options.folder / 'index.html'}")
    elif options.command == "refresh":
        from .refresh import refresh

        for path in options.notebooks or lesson_paths():
            refresh(path)
            print(f"Refreshed {path.name}")


def main(arguments: list[str] | None = None) -> int:
    options, others = parser().parse_known_args(arguments)
    if others and options.command != "start":
        parser().error(f"unrecognised arguments: {' '.join(others)}")
    try:
        run(options, others)
    except CourseError as error:
        print(f"normaleq: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"normaleq: {error}. Check the path, and that you may use it.", file=sys.stderr)
        return 1
    return 0
