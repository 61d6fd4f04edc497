"""A comparison as text or as one HTML page, and its predictions as a spreadsheet."""

from lib.report.blocks import Paragraph, Picture, Section, Table
from lib.report.contents import build
from lib.report.new_rows import NewRows, findings_on, predictions, read_new_rows
from lib.report.page import as_page
from lib.report.spreadsheet import as_csv, save_csv
from lib.report.text import as_text

__all__ = [
    "NewRows",
    "Paragraph",
    "Picture",
    "Section",
    "Table",
    "as_csv",
    "as_page",
    "as_text",
    "build",
    "findings_on",
    "predictions",
    "read_new_rows",
    "save_csv",
]
