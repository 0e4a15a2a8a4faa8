"""An import as the page shows it: the first rows of each table, and a role over each column that can be changed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, cast

from dcnn_viz.reading.guess.ends import guess_ends
from dcnn_viz.reading.guess.evidence import CLEARLY_NOT, edge_evidence
from dcnn_viz.reading.plan import KEYWORDS, Plan, Role, TablePlan
from dcnn_viz.reading.sources import Kind, Source, with_choices
from dcnn_viz.reading.tables.columns import as_text
from dcnn_viz.reading.tables.listing import Listing, Part, sheet_of
from dcnn_viz.reading.tables.sheet import Sheet

KEYS: dict[Kind, tuple[Role, ...]] = {"edges": ("source", "target"), "nodes": ("id",), "graphs": ()}
SWITCHES = {
    "directed": "Directed",
    "header": "Header row",
    "node_header": "Header row",
    "counts_row": "First row gives counts",
    "matrix": "Adjacency matrix",
    "adjacency_list": "Adjacency list",
    "several_targets": "Several nodes in a cell",
    "two_kinds": "Two kinds of node",
    "match_case": "Letter case matters",
    "count_repeats": "Count repeats as weights",
    "mirrored": "Both ways count once",
    "feature_sets": "Lists name features",
}


@dataclass(frozen=True, eq=False)
class Preview:
    sheet: Sheet
    kind: Kind
    roles: dict[str, Role]  # of every column
    switches: dict[str, bool]
    is_stated: bool  # the format says which columns hold the ids
    fixed: frozenset[str]  # the columns whose role no choice changes
    features: tuple[str, ...] | None  # of all the source's tables of this kind; None until the import has got that far

    @property
    def origin(self) -> int:
        """The table's source."""
        return self.sheet.origin

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def is_whole_file(self) -> bool:
        """Whether the role of its source decides its kind."""
        return not (self.is_stated or self.sheet.optional)

    def cells(self, column: str, rows: int) -> list[str]:
        return as_text(self.sheet.columns[column][:rows]).fill_null("").to_pylist()

    def offered(self, column: str) -> tuple[Role, ...]:
        """The roles that a column may take, its own among them, or none if it is fixed."""
        role, keys = self.roles[column], ("source", "target", "id")
        if column in self.fixed:
            return ()
        if role in ("source", "target"):
            return "source", "target"
        if self.features is None:
            return *KEYS[self.kind], "unused"
        if role in ("id", "position"):
            return role, ("unused" if role == "id" else "feature")
        return *(each for each in KEYWORDS[self.kind] if not (self.is_stated and each in keys)), "unused"


def previews_of(plan: Plan) -> tuple[Preview, ...]:
    """A format's list of bare ids is not worth showing."""
    shown = (table for table in plan.tables if table is plan.edges or not table.is_stated or len(table.sheet.names) > 1)
    return tuple(_preview(table, plan) for table in shown if len(table.sheet))


def _preview(table: TablePlan, plan: Plan) -> Preview:
    sheet, features = table.sheet, set(table.features)
    roles = {name: table.roles.get(name, "unused") for name in sheet.names}
    roles |= {name: "unused" for name in roles if roles[name] == "feature" and name not in features}
    roles |= {name: "feature" for name in features if roles[name] in ("unused", "position")}
    settled = ("direction", "unused", *(("source", "target", "id") if table.is_stated else ()))
    akin = (each for each in plan.tables if (each.kind, each.sheet.origin) == (table.kind, sheet.origin))
    return Preview(
        sheet=sheet,
        kind=table.kind,
        roles=roles,
        switches=table.switches,
        is_stated=table.is_stated,
        fixed=frozenset(name for name, role in table.roles.items() if role in settled),
        features=tuple(name for each in akin for name in each.features),
    )


def unread(parts: Sequence[Part], sources: Sequence[Source]) -> tuple[Preview, ...]:
    """The tables of an import that has stopped. Only the columns that hold ids can be chosen."""
    previews = []
    for part in parts:
        sheet, is_stated = sheet_of(part), isinstance(part, Listing)
        kind = sources[sheet.origin].role or ("edges" if edge_evidence(part) > CLEARLY_NOT else "nodes")
        kind, roles = "nodes" if len(sheet.columns) < 2 else kind, dict.fromkeys(sheet.names, "unused")
        said = (sheet.choices.source, sheet.choices.target) if kind == "edges" else (sheet.choices.node_id,)
        keys = guess_ends(sheet) if kind == "edges" and not set(said) <= roles.keys() else said
        roles |= {name: role for name, role in zip(keys, KEYS[kind], strict=False) if name in roles}
        keyword = "header" if kind == "edges" else "node_header"
        has_header = getattr(sheet.choices, keyword)
        switches = {} if sheet.header is None else {keyword: sheet.header if has_header is None else has_header}
        fixed = frozenset(sheet.names if is_stated else ())
        previews.append(Preview(sheet, kind, cast(dict[str, Role], roles), switches, is_stated, fixed, None))
    return tuple(previews)


def with_features(
    sources: Sequence[Source], preview: Preview, columns: Collection[str], are_features: bool
) -> tuple[Source, ...]:
    """The sources with the choice that makes many columns features at once, or leaves them out."""
    others = (name for name in preview.features or () if name not in columns)
    features = (*others, *(columns if are_features else ()))
    return with_choices(sources, preview.origin, {KEYWORDS[preview.kind]["feature"]: features})


def with_role(sources: Sequence[Source], preview: Preview, column: str, role: Role) -> tuple[Source, ...]:
    """The sources with the choices that give a column a role."""
    keywords, before = KEYWORDS[preview.kind], preview.roles[column]
    if role == before:
        return tuple(sources)
    choices: dict[str, Any] = {keywords[before]: False} if before in keywords and before != "feature" else {}
    if role in ("source", "target"):
        ends: dict[Role, str] = {each: name for name, each in preview.roles.items() if each in ("source", "target")}
        other: Role = "target" if role == "source" else "source"
        choices[other] = ends[role] if before == other else ends[other]
    if role in keywords and role != "feature":
        choices[keywords[role]] = column
    if "class" in (role, before):
        choices |= {"ranges": None, "no_label": None}
    if (keyword := keywords.get("feature")) and preview.features is not None:
        is_listed = getattr(sources[preview.origin].choices, keyword) is not None
        if is_listed or role in ("feature", "unused", "position"):
            sources = with_features(sources, preview, [column], role == "feature")
    return with_choices(sources, preview.origin, choices)
