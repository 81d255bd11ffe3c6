"""The atlas as Markdown: one file of headings and `Label: value` lines, or a folder of notes."""

from tableside.exchange.markdown.reading import World, read_markdown
from tableside.exchange.markdown.writing import write_markdown

__all__ = ["World", "read_markdown", "write_markdown"]
