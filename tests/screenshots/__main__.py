"""Saves each scene at phone and desktop width, on a dark page and a light one."""

import argparse
import asyncio
import io
import sys
import tempfile
import traceback
from fnmatch import fnmatch
from pathlib import Path

from PIL import Image

from cogs import locales
from tests.screenshots import (  # noqa: F401 (they add their scenes)
    checklist,
    cups,
    daily,
    how_to_play,
    leaderboards,
    pool_scenes,
    roles,
    shop,
    table_scenes,
    ways_in,
)
from tests.screenshots.camera import find_chromium, open_browser, photograph
from tests.screenshots.scenes import SCENES
from tests.screenshots.stage import open_stage

DOCS_IMAGES = Path(__file__).parents[2] / "docs" / "images"
# Each picture in the docs, and the scenes that stand side by side in it.
DOCS_PICTURES = {
    "lobby": ("lobby-shut-the-box",),
    "challenge": ("challenge",),
    "shut-the-box": ("mid-turn-box",),
    "cant-stop": ("mid-turn-climb",),
    "high-rollers": ("high-rollers",),
    "canoga": ("canoga",),
    "hint": ("hint-shut-the-box",),
    "review": ("review-cant-stop",),
    "pool": ("pool-pick",),
    "card": ("card-slip",),
    "cup": ("cup-of-6",),
    "balance": ("after-games-balance",),
    "leaderboard": ("after-games-leaderboard",),
}
MARGIN = 24


async def shoot(browser, name, language=locales.ENGLISH):
    with tempfile.TemporaryDirectory() as folder:
        async with open_stage(Path(folder), language) as stage:
            return await photograph(browser, stage, await SCENES[name](stage))


async def save_scenes(names, folder, language):
    folder.mkdir(parents=True, exist_ok=True)
    failed = []
    async with open_browser() as browser:
        for name in names:
            try:
                pictures = await shoot(browser, name, language)
            except Exception:
                traceback.print_exc(limit=-3)
                failed.append(name)
                continue
            for look, png in pictures.items():
                (folder / f"{name}.{look}.png").write_bytes(png)
            print(folder / f"{name}.*.png", flush=True)
    if failed:
        sys.exit(f"These scenes failed: {', '.join(failed)}")


def side_by_side(pngs):
    phones = [Image.open(io.BytesIO(png)).convert("RGB") for png in pngs]
    width, height = phones[0].width, max(phone.height for phone in phones) + MARGIN
    sheet = Image.new("RGB", (width * len(phones), height), phones[0].getpixel((0, 0)))
    for index, phone in enumerate(phones):
        sheet.paste(phone, (index * width, 0))
    return sheet.quantize(method=Image.Quantize.FASTOCTREE)


async def save_docs_pictures():
    phones = {}
    async with open_browser() as browser:
        for picture, names in DOCS_PICTURES.items():
            for name in names:
                if name not in phones:
                    phones[name] = (await shoot(browser, name))["phone-dark"]
            path = DOCS_IMAGES / f"{picture}.png"
            side_by_side(phones[name] for name in names).save(path, optimize=True)
            print(path, flush=True)


def main():
    parser = argparse.ArgumentParser(
        "python -m tests.screenshots", description=__doc__, epilog=f"Scenes: {', '.join(SCENES)}"
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as help or 'night-*'")
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir()) / "shots")
    parser.add_argument("--language", choices=locales.available(), default=locales.ENGLISH)
    parser.add_argument("--docs", action="store_true", help="remake every picture in docs/images")
    arguments = parser.parse_args()
    names = []
    for pattern in arguments.names or ["*"]:
        found = [name for name in SCENES if fnmatch(name, pattern)]
        names += found or parser.error(f"no scene is named {pattern}; --help lists them")
    if not find_chromium():
        parser.error("there is no Chromium on PATH")
    if arguments.docs:
        asyncio.run(save_docs_pictures())
    else:
        asyncio.run(save_scenes(names, arguments.out, arguments.language))


if __name__ == "__main__":
    main()
