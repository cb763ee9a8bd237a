from io import BytesIO, StringIO

import segno


def qr_svg(text: str) -> str:
    """A QR code as SVG: black on white, with no fixed size."""
    picture = BytesIO()
    segno.make_qr(text, error="m").save(picture, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return picture.getvalue().decode()


def qr_for_terminal(text: str) -> str:
    """A QR code in block characters. The blocks are the light squares, for a terminal that is white on black."""
    drawing = StringIO()
    segno.make_qr(text).terminal(drawing, border=2, compact=True)
    return drawing.getvalue()
