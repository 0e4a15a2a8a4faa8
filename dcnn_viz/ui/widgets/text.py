"""Text for the page. Users' names go through here as HTML, since Markdown would act on them even when escaped."""

import re
from html import escape

import streamlit as st

# Hebrew or Arabic words outside any tag. Unless set apart, they turn the numbers and names around them about.
RIGHT_TO_LEFT = re.compile(r"(?<!<bdi>)(?<!{0})(?<!{0} ){0}++(?: {0}++)*+(?![^<]*>)".format("[\u0590-\u08ff]"))


class Html(str):
    """Markup that is safe as it is."""


def fill(template: str, *values: object) -> Html:
    """Put values into the {} of a template of ours, escaping those that are not Html."""
    markup = template.format(*(value if isinstance(value, Html) else escape(str(value)) for value in values))
    return Html(RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", markup))


def join(parts: list[Html] | list[str], separator: str = "") -> Html:
    return Html(separator.join(fill("{}", part) for part in parts))


def say(template: str, *values: object, style: str = "text") -> None:
    """`style` names a class of browser/page.css: text, small, heading, formula, info, warning or error."""
    role = {"error": "alert", "warning": "status"}.get(style)
    attributes = f'class="dv-{style}"' + (f' role="{role}"' if role else "")
    st.html(f"<div {attributes}>{fill(template, *values)}</div>")


def as_markdown(text: str) -> str:
    """For the label of a button, which only takes Markdown: what is in quotes becomes code, where nothing acts."""
    return re.sub(r'"(.*)"', lambda quoted: f"`{' '.join(quoted[1].replace('`', ' ').split())}`", text, flags=re.DOTALL)


def table(head: list[str], rows: list[list[object]]) -> Html:
    def line(tag: str, cells: list[str] | list[object]) -> Html:
        return fill("<tr>{}</tr>", join([fill(f"<{tag}>{{}}</{tag}>", cell) for cell in cells]))

    return fill(
        '<div class="dv-table"><table>{}{}</table></div>', line("th", head), join([line("td", r) for r in rows])
    )
