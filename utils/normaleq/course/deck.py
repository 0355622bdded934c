"""How a lesson looks while jupyterlab-deck presents it. The styles travel in its metadata."""

from nbformat import NotebookNode

STYLES_KEY = (
    "@deathbeds/jupyterlab-fonts"  # the extension that applies them; it comes with the deck
)
PRESENTING = ":is([data-jp-deck-mode='presenting'] *)"
HIDDEN = {"display": "none !important"}
STYLES = {
    ".jp-Notebook": {
        "min-height": "100vh",  # A centred slide would shift under the pointer when a lab speaks.
        # JupyterLab may lay it out for the whole window after the deck has set a narrower frame.
        "width": "100% !important",
        "left": "0 !important",
        "top": "0 !important",
        "--jp-content-font-size1": "20px",
        "--jp-content-font-size2": "22px",
        "--jp-content-font-size3": "25px",
        "--jp-content-font-size4": "30px",
        "--jp-content-font-size5": "34px",
        "--jp-content-heading-margin-top": "0.2em",
        "--jp-content-heading-margin-bottom": "0.5em",
        "--jp-content-line-height": "1.4",
        "--jp-code-font-size": "15px",
        "--jp-cell-prompt-width": "0px",
    },
    # The blank page that lets a notebook scroll past its end would let a slide scroll away.
    ".jp-WindowedPanel-outer::after": HIDDEN,
    ".jp-WindowedPanel-outer": {
        "padding-top": "20px"
    },  # The hidden toolbar takes clicks above this.
    ".jp-cell-toolbar": HIDDEN,
    ".jp-InputPrompt": HIDDEN,
    ".jp-OutputPrompt": HIDDEN,
    ".neq-help": HIDDEN,
    ".neq-readouts": {"font-size": "20px"},
    ".neq-matrices": {"font-size": "18px"},
    ".neq-lab .neq-plot text": {"font-size": "16px"},
    ".neq-lab .neq-plot text.neq-axis-title": {"font-size": "18px"},
    ".neq-lab .neq-plot text.neq-label": {"font-size": "19px"},
    ".jp-RenderedHTMLCommon table": {"font-size": "18px"},
}


def add_styles(notebook: NotebookNode) -> None:
    if any("slideshow" in cell.metadata for cell in notebook.cells):
        styles = notebook.metadata.get(STYLES_KEY, {})
        ours = {PRESENTING + selector: rules for selector, rules in STYLES.items()}
        notebook.metadata[STYLES_KEY] = {**styles, "styles": styles.get("styles", {}) | ours}
