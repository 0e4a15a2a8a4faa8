"""The sidebar's list of the files in use, and what their import guessed, merged or left out."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from dcnn_viz.core.wording import counted
from dcnn_viz.ui.files.opening import look_at_files, remove_file, replace_file
from dcnn_viz.ui.files.upload import Upload
from dcnn_viz.ui.files.uploader import file_drop
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.text import as_markdown, fill, join, say

NOTES_SHOWN = 3


def files_in_use(session: Session) -> None:
    origin = session.now.origin
    if upload := origin.upload:
        with st.container(gap="xxsmall", key="files"):
            for place in range(len(upload.sources)):
                _file_row(session, upload, place)
    if notes := upload.notes if upload else () if origin.sample else session.graph.notes:
        _notes(notes, session.now.is_edited)
    if upload:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            button(
                session, "Check the import", partial(look_at_files, session, upload), size="small", key="check-import"
            )
            if upload.question_count:
                say("{}", counted(upload.question_count, "question"), style="small")


def _notes(notes: Sequence[str], is_edited: bool) -> None:
    """After an edit their counts may no longer hold, so all are folded away."""
    items = [fill("<li>{}</li>", note) for note in notes]
    shown = NOTES_SHOWN + (len(notes) == NOTES_SHOWN + 1)  # the line that folds one away would save nothing
    shown, summary = (0, "When it was read") if is_edited else (shown, counted(len(items[shown:]), "more note"))
    more = fill("<details><summary>{}</summary><ul>{}</ul></details>", summary, join(items[shown:]))
    say("<ul>{}</ul>{}", join(items[:shown]), more if items[shown:] else "", style="notes")


def _file_row(session: Session, upload: Upload, place: int) -> None:
    name = upload.sources[place].name
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall", key=f"file-row-{place}"):
        say('<b title="{0}">{0}</b><small>{1}</small>', name, upload.holds[place], style="file")
        replacer = st.popover(
            as_markdown(f'Replace "{name}"'),
            icon=":material/swap_horiz:",
            help="Replace",
            type="tertiary",
            on_change="rerun",
            key=f"replace-{id(upload)}-{place}",
        )
        remove = partial(remove_file, session, upload, place)
        label = as_markdown(f'Remove "{name}"')
        button(session, label, remove, icon=":material/close:", help="Remove", type="tertiary", key=f"remove-{place}")
    if replacer.open:
        with replacer:
            replace = partial(replace_file, session, upload, place)
            file_drop(session, f"replacement-{place}", "A file to take its place, role and choices", replace, width=320)
