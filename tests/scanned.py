"""Make scans for tests, by drawing the pages of `pdfs` as pictures."""

import io

import pdfs
import pypdfium2
from PIL import Image

DPI = 150


def photograph(*drawings, dpi=DPI, height=400):
    """Return the top of a page, in shades of grey."""
    with pypdfium2.PdfDocument(pdfs.build(list(drawings))) as pdf:
        page = pdf[0].render(dpi / 72, grayscale=True).to_pil()
    return page.crop((0, 0, page.width, height * dpi // 72)).convert("L")


def saved(kind, first, *rest, **options):
    file = io.BytesIO()
    more = {"save_all": True, "append_images": rest} if rest else {}
    first.save(file, kind, **{"dpi": (DPI, DPI), **more, **options})
    return file.getvalue()


def skewed(picture, degrees):
    return picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)


def as_drawing(picture):
    """Return a drawing that shows the picture at the top of a page that it fills."""
    page = Image.new("L", (picture.width, picture.width * pdfs.HEIGHT // pdfs.WIDTH), 255)
    page.paste(picture)
    entries = f"/W {page.width} /H {page.height} /CS /G /BPC 8 /F [/AHx /DCT]"
    data = saved("JPEG", page, quality=85).hex()
    return f"q {pdfs.WIDTH} 0 0 {pdfs.HEIGHT} 0 0 cm BI {entries} ID {data}> EI Q\n"
