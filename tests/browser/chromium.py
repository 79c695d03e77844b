import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

HOW_TO_GET_IT = "No Chromium found: install it (apt install chromium), or set ALASKA_CHROMIUM to its path"
_UNWANTED = [
    # Pages of Chromium's own, which it would load for every visitor.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIOmniboxAimPopup", "WebUIOmniboxPopup", "WebUIReloadButton"),
    "SpareRendererForSitePerProcess",
    # From Playwright's list, which this one replaces.
    *("AimEnabled", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades"),
    *("HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PaintHolding", "PreconnectToSearch", "ThirdPartyStoragePartitioning"),
]
# Without a graphics card, drawing directly costs less than imitating one.
FOR_SPEED = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={','.join(_UNWANTED)}"]


def find_chromium():
    names = (os.environ.get("ALASKA_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*arguments):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-quic", *arguments])
        yield browser
        browser.close()
