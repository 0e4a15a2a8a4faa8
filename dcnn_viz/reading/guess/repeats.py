"""What several rows between the same two nodes weigh: repeats, and pairs that are listed both ways."""

from typing import SupportsInt

import numpy as np
import pyarrow as pa
from scipy import sparse

from dcnn_viz.core.wording import counted
from dcnn_viz.reading.plan import Findings, TablePlan
from dcnn_viz.reading.tables.listing import pairs_agree
from dcnn_viz.reading.tables.sheet import unique_names


def weigh_repeats(edges: TablePlan, directed: bool, findings: Findings) -> bool:
    """Settle what rows between the same two nodes weigh. Says whether a pair listed both ways is one edge."""
    sources, targets = edges.ends.T.astype(np.int64)
    low, high = np.minimum(sources, targets), np.maximum(sources, targets)
    # The two directions of a pair are an even number and the next.
    keys = np.sort((low << 32 | high << 1 | (sources > targets))[(low >= 0) & (low < high)])
    steps = keys[:-1] ^ keys[1:]
    if not edges.kept_as("weight"):
        _count_repeats(edges, np.count_nonzero(steps == 0), findings)
    return _is_mirrored(edges, np.count_nonzero(steps == 1), directed, findings)


def _count_repeats(edges: TablePlan, repeats: SupportsInt, findings: Findings) -> None:
    """Without a column of weights, each row can weigh 1, so that repeats add up."""
    wanted = edges.choices.count_repeats
    if wanted or repeats:
        edges.switches["count_repeats"] = bool(wanted)
    if wanted:
        edges.assign(unique_names([*edges.sheet.names, "rows"])[-1], "weight", pa.array(np.ones(len(edges.sheet))))
        findings.notes.append("An edge weighs as much as it has rows.")
    elif repeats and wanted is None:
        note = f"An edge is repeated on {counted(repeats, 'row')}. Repeats can count as weights."
        findings.note_with_keyword(note, "count_repeats=True", "count them")


def _is_mirrored(edges: TablePlan, pair_count: SupportsInt, directed: bool, findings: Findings) -> bool:
    """One rule for the whole file: pairs listed both ways count once only if every such pair agrees in weight."""
    weight, wanted = edges.kept_as("weight"), edges.choices.mirrored
    if not pair_count or not weight:
        return bool(pair_count) if wanted is None else wanted
    is_edge, size = (edges.ends >= 0).all(axis=1), len(edges.ids.dictionary)
    A = sparse.csr_array((edges.values[weight[0]].to_numpy()[is_edge], tuple(edges.ends[is_edge].T)), (size, size))
    agree = pairs_agree(A)
    if edges.choices.count_repeats:  # a message and its reply are two rows, unless every row has its mirror image
        agree &= A.multiply(A.T).nnz == A.nnz
    mirrored = agree if wanted is None else wanted
    if not directed:
        edges.switches["mirrored"] = mirrored
        rule = "with equal weights, and each counts once" if agree else "and their weights add up, as not all agree"
        if wanted is None:
            note = f"{edges.sheet.name} lists {counted(pair_count, 'pair')} both ways {rule}."
            findings.note_with_keyword(note, f"mirrored={not agree}", "add them up" if agree else "count each once")
    return mirrored
