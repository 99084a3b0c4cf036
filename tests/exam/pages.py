import pypdfium2


def pages_of(pdf):
    """The text of each page, with single spaces in place of its line breaks."""
    pages = pypdfium2.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def text_of(pdf):
    return " ".join(pages_of(pdf))
