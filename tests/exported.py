"""Takes what the page exports, as a reader would."""

import contextlib
import io


def script_of(page):
    page.get_by_role("button", name="Copy as Python").click()
    script = page.get_by_role("region", name="Script").text_content()
    page.keyboard.press("Escape")
    return script


def printed_by_script(page):
    """Runs "Copy as Python" natively. A printed "Weights: 1 2" gives {"Weights": "1 2"}."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(script_of(page), {})
    return dict(line.rsplit(": ", 1) for line in output.getvalue().splitlines())


def numbers(text):
    return [float(word) for word in text.replace("\N{MINUS SIGN}", "-").split()]


def saved_figure(page, title, kind):
    """The bytes of the figure with this title, as "PNG", "SVG" or "CSV"."""
    figure = page.get_by_role("figure", name=title, exact=True)
    figure.get_by_role("button", name="Save figure").click()
    with page.expect_download() as saving:
        figure.get_by_role("button", name=kind).click()
    return saving.value.path().read_bytes()
