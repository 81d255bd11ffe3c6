from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.table.atlas.rendering import html_of

INERT = {"p", "br", "a", "span", "em", "strong", "s", "code", "pre", "blockquote", "hr", "h3", "h4"}
INERT |= {"ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"}


def render(text):
    return html_of(text, lambda link: "7" if link.name == "Mill" else None)


class Inspector(HTMLParser):
    def handle_starttag(self, tag, attrs):
        assert tag in INERT
        for name, value in attrs:
            assert name in ("href", "target", "rel", "class", "start", "data-page", "data-missing")
            assert name != "href" or value.startswith(("http://", "https://", "mailto:"))


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[[Mill#Loft|the loft]]", '<a data-page="7">the loft</a>'),
        ("![[Mill]]", '<a data-page="7">Mill</a>'),
        ("[it](Mill.md)", '<a data-page="7">it</a>'),
        ("[[Pond]]", '<span data-missing="Pond">Pond</span>'),
        ("`[[Mill]]`", "<code>[[Mill]]</code>"),
        ("a %%b%% c", 'a <span class="kept">b</span> c'),
        ("<Redacted>", "&lt;Redacted&gt;"),
        ("![Map](map.png)", "<a>Map</a>"),
    ],
)
def test_markdown_is_drawn_with_its_links_and_secrets(text, html):
    assert render(text) == f"<p>{html}</p>\n"


BITS = ["<script>", "<img src=x>", '"', "[", "]", "[[", "]]", "(", ")", "!", "|", "%%", "\n", "a"]
BITS += ["javascript:x", "https://example.org/", "//example.org", "<", ">", "```", "|:-|\n", "# "]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(BITS), max_size=14).map("".join))
def test_no_text_makes_a_tag_that_runs_or_loads_anything(text):
    Inspector().feed(render(text))
