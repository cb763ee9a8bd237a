"""Made-up photos of a fanned hand. They share no font and no code with the scenes that the networks learnt from."""

import io

from PIL import Image, ImageDraw, ImageFilter, ImageFont

SIZE = (1200, 900)


def _pip(pen, suit, x, y, size, ink):
    def at(*points):
        return [(x + across * size, y + down * size) for across, down in points]

    def blob(across, down, radius):
        pen.circle(*at((across, down)), radius * size, ink)

    if suit == "D":
        pen.polygon(at((0, -0.55), (0.4, 0), (0, 0.55), (-0.4, 0)), ink)
    elif suit == "C":
        for leaf in ((0, -0.28), (-0.26, 0.1), (0.26, 0.1)):
            blob(*leaf, 0.22)
        blob(0, 0, 0.12)
    else:
        up = 1 if suit == "H" else -0.85
        blob(-0.22, -0.22 * up, 0.24), blob(0.22, -0.22 * up, 0.24)
        pen.polygon(at((-0.43, -0.09 * up), (0, -0.2 * up), (0.43, -0.09 * up), (0, 0.55 * up)), ink)
    if suit in "SC":
        pen.polygon(at((0, 0), (0.14, 0.58), (-0.14, 0.58)), ink)


def _card(code):
    card, corner = Image.new("RGBA", (340, 480)), Image.new("RGBA", (340, 480))
    ImageDraw.Draw(card).rounded_rectangle((0, 0, 339, 479), 20, "#f8f6f0", "#999", 2)
    pen, ink = ImageDraw.Draw(corner), "#c4161c" if code == "RJ" or code[1] in "HD" else "#161616"
    if code[1] == "J":
        for row, letter in enumerate("JOKER"):
            pen.text((34, 38 + 36 * row), letter, ink, ImageFont.load_default(38), "mm", stroke_width=1)
    else:
        rank = "10" if code[0] == "T" else code[0]
        pen.text((40, 48), rank, ink, ImageFont.load_default(54 if rank == "10" else 62), "mm", stroke_width=1)
        _pip(pen, code[1], 40, 104, 42, ink)
        _pip(ImageDraw.Draw(card), code[1], 170, 240, 90, ink)
    return Image.alpha_composite(Image.alpha_composite(card, corner), corner.rotate(180))


def hand_picture(cards):
    table, codes = Image.new("RGB", SIZE, "#27624a"), cards.split()
    for place, code in enumerate(codes):
        layer = Image.new("RGBA", SIZE)
        layer.paste(_card(code), (480, 170))
        layer = layer.rotate(9 * (len(codes) / 2 - place), Image.Resampling.BILINEAR, center=(600, 800))
        table.paste(layer, mask=layer)
    return table.filter(ImageFilter.BoxBlur(1))


def saved(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()
