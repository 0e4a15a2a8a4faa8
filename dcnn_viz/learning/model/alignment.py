"""Another table's features, in the columns that a run trained on."""

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from scipy import sparse

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.columns import Features, Matrix, encode, typical
from dcnn_viz.core.table import Table
from dcnn_viz.core.wording import counted, listed, quoted


def aligned_features(table: Table, trained: Table) -> Matrix:
    """Columns match by name. An unseen category belongs to none, and a gap takes the value typical in training."""
    found, wanted = _encoded_like(table, trained), trained.encoded.names
    if found.names == wanted:
        return found.values
    places = pd.Index(found.names).get_indexer(wanted)
    if isinstance(found.values, np.ndarray):
        return np.pad(found.values, ((0, 0), (0, 1)))[:, places]
    return sparse.hstack([found.values, sparse.csr_array((len(table), 1))], "csr")[:, places]


def gap_notes(table: Table, trained: Table) -> list[str]:
    """On columns that are all gaps, and on values that training never saw, which count as gaps."""
    frame = table.frame[table.frame.columns.intersection(trained.features)]
    empty = frame.columns[frame.isna().all()] if len(frame) else ()
    notes = [f"No row has a value for {listed(empty)}, which the run trained on."] if len(empty) else []
    for name in text_columns(trained):
        values = as_text(table.column(name)).dropna()
        if len(unseen := values[~values.isin(trained.frame[name].unique())]):
            what = f"{listed(unseen.unique())} in {counted(len(unseen), 'row')}"
            notes.append(f"{quoted(name)} holds {what}. The run never saw that, and takes it for a gap.")
    return notes


def _encoded_like(table: Table, trained: Table) -> Features:
    if table is trained:
        return table.encoded
    if len(missing := pd.Index(trained.features).difference(table.columns, sort=False)):
        what = counted(len(missing), "column")
        raise GraphError(
            f"The data lacks {what} that the run trained on: {listed(missing)}. Add what is missing, or retrain."
        )
    frame, texts = table.frame[table.frame.columns.intersection(trained.features)], text_columns(trained)
    decimals = _as_numbers(frame.drop(columns=texts, errors="ignore").select_dtypes(exclude="integer"))
    for name in decimals.columns[~np.isfinite(decimals.to_numpy()).all(axis=0)]:
        decimals[name] = decimals[name].where(
            np.isfinite(decimals[name]), typical(trained.column(name).to_numpy(float))
        )
    mended = pd.DataFrame({name: as_text(table.column(name)) for name in texts}, frame.index)
    frame = pd.concat([frame.drop(columns=[*decimals, *texts], errors="ignore"), decimals, mended], axis=1)
    return encode(frame, trained.features, table.sparse)


def _as_numbers(frame: pd.DataFrame) -> pd.DataFrame:
    for name, cells in frame.select_dtypes(exclude="number").items():
        if (pd.to_numeric(cells, errors="coerce").isna() & cells.notna()).any():
            raise GraphError(f"{quoted(name)} held numbers in training, but holds text here. Mend the column.")
    return frame.astype(float)


def text_columns(table: Table) -> list[str]:
    return table.frame.select_dtypes(exclude=["number", "bool"]).columns.intersection(table.features).tolist()


def as_text(cells: pd.Series) -> pd.Series:
    """Categories such as 1, 2 and "other" are read as numbers from a file that has no "other"."""
    return cells.convert_dtypes().astype("str") if is_numeric_dtype(cells) else cells
