"""Reading a PDF back."""

from pypdf import PdfReader


def pages_in(path):
    """Each page's text, with its spacing evened out."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]
