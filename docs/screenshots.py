"""Makes the manual's screenshots from the built-in loan example: `python -m docs.screenshots`."""

from pathlib import Path

from explain_core.examples import open_example
from tests.benchmarks.stage import Stage

IMAGES = Path(__file__).with_name("images")


def main():
    IMAGES.mkdir(exist_ok=True)
    stage = Stage()
    stage.window.opener.open_workspace(open_example("loans"))
    stage.session.select(row=7)
    for page in ("matters", "good", "acts", "case", "what_if"):
        stage.window.workbench.show_page(page)
        stage.settle()
        stage.window.grab().save(str(IMAGES / f"{page}.png"), quality=0)
    stage.window.close()


if __name__ == "__main__":
    main()
