"""A comparison in plain words."""

from dcnn_viz.learning.compare.methods import CONTROL, DCNN, METHODS
from dcnn_viz.learning.compare.problem import Problem
from dcnn_viz.learning.compare.standings import GUESSING, LEAST_GAP, Standings
from dcnn_viz.learning.findings.sentence import together
from dcnn_viz.learning.findings.summary import split_sentence
from dcnn_viz.learning.train.homophily import homophily
from dcnn_viz.learning.train.split import SplitSummary

WIDE_GAP = 0.05  # if even this is within noise, the fault lies with the number of labels, and not with the graph


def verdict(standings: Standings, measure_name: str, has_features: bool, left_out: list[str]) -> tuple[str, ...]:
    """Whether the graph helps, how the DCNN stands, and which methods had no say in that."""
    sentences = _on_the_graph(standings, measure_name, has_features), _on_the_dcnn(standings)
    names = together([METHODS[method].name for method in left_out])
    return (*sentences, f"Left out for lack of memory on this host: {names}.") if left_out else sentences


def needs_control(standings: Standings) -> bool:
    """Whether a gain over the regression could be due to a more flexible fit, and not to the edges.

    It cannot if it holds against the trees too, which are flexible and see no more of the graph than the degree.
    """
    seeing = _best_with_edges(standings)
    return standings.gap(seeing, "features only").is_clear and not standings.gap(seeing, "boosted trees").is_clear


def remarks(first: Problem, split: SplitSummary, seeds: int) -> tuple[str, ...]:
    """How the figures came about, from the problem and the split of the first seed."""
    task, sentences = first.task, [split_sentence(split, "each seed" if seeds > 1 else "the seed")]
    if seeds > 1:
        sentences.insert(0, f"The figures are means over {seeds} seeds, ± one standard deviation.")
        if split.origin == "column" and task.table.other_splits:
            sentences.append(f"The data has {1 + len(task.table.other_splits)} splits, and each seed takes the next.")
    if not first.has_features:
        sentences.append(f"The {task.kind}s have no features of their own, so “features only” can only guess.")
    if task.kind == "node" and (agreement := homophily(task.graph.adjacency, task.table.class_codes)):
        share, chance = agreement
        sentences.append(f"{share:.0%} of linked, labelled nodes share a label, where chance would give {chance:.0%}.")
    return tuple(sentences)


def _on_the_graph(standings: Standings, measure_name: str, has_features: bool) -> str:
    """The best method that sees the edges has to beat every way of doing without them."""
    seeing = _best_with_edges(standings)
    hurdles = ["features only", GUESSING, CONTROL] if has_features else [GUESSING]
    best, beats = _scored(standings, seeing), "beat" if seeing == "boosted trees" else "beats"
    gain = f"by {measure_name}, {best} {beats} {_scored(standings, hurdles[0])}"
    for hurdle in (each for each in hurdles if each in standings.measures):
        gap, blind = standings.gap(seeing, hurdle), _scored(standings, hurdle)
        if gap.size <= LEAST_GAP:
            return f"The graph does not help here: by {measure_name}, no method that uses it clearly beats {blind}."
        if gap.is_clear:
            continue
        if hurdle == CONTROL and gap.size > gap.noise / 2:
            return f"The graph may help: {gain}, but the lead over {blind} is within noise."
        lead = f"the lead of {best} over {blind}"
        if gap.size >= WIDE_GAP:
            return f"Too few labels to tell whether the graph helps: by {measure_name}, {lead} could still be luck."
        return f"The graph does not help measurably: by {measure_name}, {lead} is within noise."
    return f"The graph helps: {gain}."


def _on_the_dcnn(standings: Standings) -> str:
    if not any(standings.gap(method, GUESSING).is_clear for method in _rows(standings)):
        return f"No method clearly beats {_scored(standings, GUESSING)}."
    rival = max((method for method in _rows(standings) if method != DCNN), key=standings.mean)
    ours, theirs, gap = _scored(standings, DCNN), _scored(standings, rival), standings.gap(DCNN, rival)
    if gap.is_clear:
        is_said = rival == "features only"  # in the sentence on the graph
        return "The DCNN wins against every baseline." if is_said else f"The DCNN wins: the best baseline is {theirs}."
    if standings.gap(rival, DCNN).is_clear:
        return f"A baseline wins: {ours} is behind {theirs}."
    if abs(gap.size) <= LEAST_GAP:
        return f"The DCNN ({standings.mean(DCNN):.3f}) is level with the best baseline, {theirs}."
    return f"The difference between {ours} and the best baseline, {theirs}, is within noise."


def _best_with_edges(standings: Standings) -> str:
    return max((method for method in _rows(standings) if METHODS[method].sees_edges), key=standings.mean)


def _rows(standings: Standings) -> list[str]:
    return [method for method in METHODS if method in standings.measures and method != CONTROL]


def _scored(standings: Standings, method: str) -> str:
    return f"{METHODS[method].name if method in METHODS else method} ({standings.mean(method):.3f})"
