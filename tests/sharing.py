"""Makes and reads the page's links without its help, and drives its Save and share dialog."""

import base64
import json
import zlib

from playwright.sync_api import expect


def packed(data):
    return "1." + base64.urlsafe_b64encode(data).decode().rstrip("=")


def link(lab, view="design"):
    return f"#/{view}?lab={packed(zlib.compress(json.dumps(lab).encode()))}"


def lab_in(address):
    text = address.partition("?lab=1.")[2].partition("&")[0]
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(text + "==")))


def open_dialog(page):
    page.get_by_role("button", name="Save and share").click()
    return page.get_by_role("dialog")


def open_file(dialog, data):
    with dialog.page.expect_file_chooser() as choosing:
        dialog.get_by_role("button", name="Open a file").click()
    choosing.value.set_files({"name": "lab.json", "mimeType": "application/json", "buffer": data})


def set_mud(page, weight):
    """Moves the Design view's slider, and waits until the address has it."""
    slider = page.get_by_label("Mud", exact=True)
    before = page.url
    slider.fill(str(weight))
    expect(page).not_to_have_url(before)


def expect_mud(page, weight):
    expect(page.get_by_label("Mud", exact=True)).to_have_value(str(weight))
