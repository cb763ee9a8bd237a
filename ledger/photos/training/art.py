"""The fonts and card pictures that scenes are drawn with, read from the npm packages in package.json."""

import io
import json
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Pixels = NDArray[np.uint8]

# The deck is published as React components.
DECK_AS_SVG = """
import * as deck from "@letele/playing-cards/dist/index.esm.js";
import React from "react";
import server from "react-dom/server";
const drawn = ([name, card]) => [name, server.renderToStaticMarkup(React.createElement(card))];
console.log(JSON.stringify(Object.fromEntries(Object.entries(deck).map(drawn))));
"""


class Art:
    """What `npm install` put in `folder`."""

    def __init__(self, folder: Path) -> None:
        fonts = folder / "node_modules" / "@fontsource"
        families = (sorted(family.glob("files/*-latin-[3-7]00-normal.woff")) for family in sorted(fonts.iterdir()))
        self.latin = [weights for weights in families if weights]
        self.chinese = sorted(fonts.glob("*/files/*-chinese-simplified-400-normal.woff"))
        self.chinese += sorted(fonts.glob("*/files/*-japanese-400-normal.woff"))
        self.symbols = fonts / "noto-sans-symbols-2/files/noto-sans-symbols-2-symbols-400-normal.woff"
        self.emoji = fonts / "noto-emoji/files/noto-emoji-emoji-500-normal.woff"

        command = ["node", "--no-warnings", "--input-type=module", "--eval", DECK_AS_SVG]
        drawn = json.loads(subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout)
        self.deck = {name: _rendered(svg) for name, svg in drawn.items()}
        self.courts = [self.deck[suit + rank][84:588, 82:398] for suit in "SHCD" for rank in "jqk"]
        self.jesters = [self.deck[name][70:602, 80:400] for name in ("J1", "J2")]

    def deck_rank(self, rank: str) -> Pixels:
        """The mask of a rank as the deck prints it."""
        return trimmed(255 - self.deck["S" + ("10" if rank == "T" else rank.lower())][16:92, 10:70, 0])

    def deck_suit(self, suit: str) -> Pixels:
        """The mask of a suit as the deck prints it."""
        return trimmed(255 - self.deck[suit + "3"][60:250, 150:330, 1])


@cache
def lettering(font: Path, text: str) -> Pixels:
    """The mask of `text`, cut to its ink."""
    sheet = Image.new("L", (100 * len(text) + 60, 160))
    ImageDraw.Draw(sheet).text((30, 110), text, 255, _font(font), anchor="ls")
    return trimmed(np.asarray(sheet))


def trimmed(mask: Pixels) -> Pixels:
    """A mask without its empty margins."""
    image = Image.fromarray(mask)
    return np.asarray(image.crop(Image.fromarray(mask > 60).getbbox()))


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 80, layout_engine=ImageFont.Layout.BASIC)


def _rendered(svg: str) -> Pixels:
    png = resvg_py.svg_to_bytes(svg_string=svg, width=480, background="#fff", skip_system_fonts=True)
    return np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGB"))
