import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

HOW_TO_GET_IT = "No Chromium found: install it (apt install chromium), or set ALASKA_CHROMIUM to its path"


def find_chromium():
    names = (os.environ.get("ALASKA_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-quic"])
        yield browser
        browser.close()
