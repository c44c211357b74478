"""Photographs one message of simcord's preview in Chromium."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

WIDTHS = {"phone": 390, "desktop": 960}
TALL = 4_000
MESSAGE_ONLY = "[data-workbench] { display: none !important; }"
# The preview has only a dark theme. This recolours it, to show the bot's pictures on white:
# the pictures are the real ones, but the colours around them are not Discord's own.
LIGHT_PAGE = """
:root { color: #2e3035; background: #fff; --discord-bg: #fff; --discord-text: #2e3035;
  --discord-muted: #5c5e66; --discord-subtle: #4e5058; --discord-surface: #f2f3f5;
  --component-surface: #fbfbfb; --component-border: #dcdde0; --control-border: #dcdde0;
  --discord-control: #f2f3f5; --input-surface: #f2f3f5; --input-placeholder: #5c5e66;
  --button-alt: #6d6f78; --code-surface: #f0f0f7; --code-border: #dcdde0; --code-text: #2e3035; }
"""
READY = "() => window.simcordPreview?.ready && document.fonts.status === 'loaded'"


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@asynccontextmanager
async def open_browser(*switches):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=switches)
        try:
            yield browser
        finally:
            await browser.close()


async def photograph(browser, stage, shown):
    """PNGs at two pixels to the point, named by width and theme."""
    pictures = {}
    async with stage.env.preview(stage.channel, viewers=[shown.viewer]) as preview:
        await preview.show(shown.message)
        page = await browser.new_page(device_scale_factor=2, bypass_csp=True, locale="en-GB")
        await page.goto(preview.url)
        await page.add_style_tag(content=MESSAGE_ONLY)
        for theme in "dark", "light":
            for size, width in WIDTHS.items():
                await page.set_viewport_size({"width": width, "height": TALL})
                await page.wait_for_function(READY)
                pictures[f"{size}-{theme}"] = await page.locator("#focused-content").screenshot()
            await page.add_style_tag(content=LIGHT_PAGE)
        await page.close()
    return pictures
