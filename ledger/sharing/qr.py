from io import BytesIO, StringIO

import segno


def qr_svg(text: str) -> str:
    """Black on white, at whatever size it is shown."""
    picture = BytesIO()
    segno.make_qr(text, error="m").save(picture, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return picture.getvalue().decode()


def qr_for_terminal(text: str) -> str:
    """Its blocks are the light squares, so it reads as it should in white on black."""
    drawing = StringIO()
    segno.make_qr(text).terminal(drawing, border=2, compact=True)
    return drawing.getvalue()
