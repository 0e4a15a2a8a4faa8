"""What the name of a column says about its role, however a tool or a person has spelled it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from dcnn_viz.core.table import PARTS


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _ranked(text: str) -> dict[str, int]:
    return {word: rank for rank, word in enumerate(text.split())}


SOURCES = _set(
    "source src from start origin orig origine origen origem quelle von fuente sender head subject outv out "
    "parent tail citing follower pre presynaptic ego regulator exporter caller"
)
TARGETS = _set(
    "target tgt trg dst dest destination to end destino cible ziel nach receiver recipient tail object inv in "
    "child head cited followee followed post postsynaptic alter sink importer callee"
)
PARENTS = _set("parent parentid manager managerid boss reportsto supervisor")
ENTITIES = _set(
    "node vertex id nodeid user userid person actor character protein gene neuron author member player student "
    "employee name item page paper station airport city country account entity interactor friend movie"
)
# Words for one side of a relation between nodes of one kind, and for things that people have relations with.
RELATIVES = (
    SOURCES
    | TARGETS
    | PARENTS
    | _set(
        "friend contact neighbor neighbour partner other peer related reference ref winner loser home away opponent "
        "following next prev previous mentioned reply coauthor linked similar giver taker payer payee "
        "follows follow buyer seller lender borrower donor mentor mentee cites "
        "citation also bought answerer row col column dependency prerequisite prereq link"
    )
)
THINGS = _set(
    "movie film item product book song track artist album game course event group tag paper article business hotel "
    "restaurant venue project post video repo club company organization skill disease drug word document"
)
IDS = _ranked("id nodeid vertexid idnode node vertex key nid uid uuid identifier nodes vertices nodename name")
INDEXES = _set(
    "index idx row rowid rownames rowname no nr level0 edgeid key suid oid fid objectid pk rownumber rownum rowno "
    "sno srno slno serial serialno record recordno"
)
GRAPH_IDS = _set("graphid graph graphidx graphindex graphindicator idgraph moleculeid molid")
NAMES = _ranked("name label displayname fullname title nodename nom nombre nome screenname username")
CLASSES = _ranked(
    "class label labels target y groundtruth gt category community group cluster club faction party subject topic "
    "type department dept genre role kind conference outcome module partition block house team side affiliation "
    "ideology leaning status classe klasse clase categorie categoria kategorie groupe gruppe grupo typ tipo"
)
EDGE_CLASSES = _ranked("class relation relationship type sign interaction predicate rel kind category label typ tipo")
WEIGHTS = _set("weight weights wt poids gewicht peso")
AMOUNTS = _set(
    "value w count counts n nbr freq frequency strength score rating intensity similarity cooccurrence "
    "cooccurrences occurrences amount volume flow interactions times calls messages emails trips passengers synapses"
)
TIMES = _set("time timestamp date datetime year month day ts t timeset unixtime epoch datum fecha")
LENGTHS = _set("distance dist length cost duration km miles")
_STYLES = _set("color colour fill shape pos viz graphics selected opacity stroke font")
_DRAWN = _set(
    "node vertex edge link line arrow label text border frame outline background bg highlight hover hex is size"
)
PART_OF = {
    word: part
    for part, spellings in zip(PARTS, ("train training", "validation valid val dev", "test testing"), strict=True)
    for word in spellings.split()
}
TRUTH = {"true": True, "1": True, "1.0": True, "yes": True, "false": False, "0": False, "0.0": False, "no": False}
_OTHERS = _set("x lat lon latitude longitude feature features split gender sex age description")

_KNOWN = SOURCES.union(TARGETS, PARENTS, ENTITIES, IDS, INDEXES, NAMES, CLASSES, EDGE_CLASSES)
_KNOWN = _KNOWN.union(WEIGHTS, AMOUNTS, TIMES, LENGTHS, _STYLES, _OTHERS)
_TYPE_SUFFIX = re.compile(r"(?i):(int|integer|long|short|byte|float|double|string|bool|boolean|date)(\[\])?$|\(.*\)$")
_UNNAMED = re.compile(
    r"column \d+( \(\d+\))?|Column ?\d+|[VX]\.?\d*|\d+|Unnamed: \d+(\.\d+)?|\.\.\.\d+|__index_level_\d+__|#"
)
_END_WORD = "|".join(sorted(SOURCES | TARGETS, key=lambda word: (-len(word), word)))
_END_PATTERNS = re.compile(f"(?P<end>{_END_WORD})(?P<rest>.*)"), re.compile(f"(?P<rest>.+?)(?P<end>{_END_WORD})")
_PLAIN_RESTS = ("", "id", "node", "nodeid", "vertex", "vertexid", "idx", "index", "key", "name", "nodename")
_USUAL_PAIRS = (("source", "target"), ("from", "to"))
_TWINS = {"1": "2", "0": "1", "a": "b", "u": "v", "i": "j", "x": "y"}


@lru_cache(maxsize=20_000)
def _words(name: str) -> tuple[str, ...]:
    name = unicodedata.normalize("NFKD", _TYPE_SUFFIX.sub("", name))
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub("[\u0300-\u036f]", "", name))
    return tuple(re.findall(r"[^\W\d_]+|\d+", name.lower()))


def words(name: str) -> tuple[str, ...]:
    """("start", "id") for ":START_ID(Person)", "StartId" and "start id"."""
    return _words(name[:100])  # the cut bounds the cache


def plain(name: str) -> str:
    return "".join(words(name))


def last_word(name: str) -> str:
    return "".join(words(name)[-1:])


def is_known(name: str) -> bool:
    return plain(name) in _KNOWN or any(word in _KNOWN for word in words(name) if len(word) > 1)


def is_style(name: str) -> bool:
    """A "node color" says how to draw, and a "hair color" does not."""
    return not _STYLES.isdisjoint(words(name)) and (_STYLES | _DRAWN).issuperset(words(name))


def is_total(name: str) -> bool:
    return plain(name) in ("total", "totals", "grandtotal", "sum", "summe", "gesamt")


def is_unnamed(name: str) -> bool:
    """Whether the name is one that this reader, R, pandas or Excel makes up."""
    return _UNNAMED.fullmatch(name) is not None


def id_rank(name: str) -> int | None:
    """How surely a name means a node's id, the surest being 0."""
    if plain(name) in IDS or re.search(r":ID(\(.*\))?$", name):
        return IDS.get(plain(name), 0)
    is_id = last_word(name) == "id" and plain(name) not in GRAPH_IDS
    return len(IDS) if is_id or name == "__index_level_0__" else None


def node_kind(name: str) -> str:
    """The kind is "movie" for "movieId", and for Neo4j's ":END_ID(Movie)"."""
    if space := re.search(r"ID\((.+)\)$", name):
        return space[1].lower()
    return " ".join(word.removesuffix("id") for word in words(name) if word not in ("id", "no", "idx", "index", "key"))


def class_rank(name: str, ranks: dict[str, int]) -> int | None:
    """The same for a class: "type" comes before "media type" and "type id", and "type count" is none."""
    if plain(name) in ranks:
        return ranks[plain(name)]
    telling = [word for word in words(name) if word not in ("id", "name", "code")]
    rank = ranks.get(telling[-1]) if telling and telling[-1] != "y" else None
    return None if rank is None else len(ranks) + rank


class NamedEnds(NamedTuple):
    source: str
    target: str
    sure: bool  # otherwise the values have to bear it out: "start" and "end" may be dates


def named_ends(names: Sequence[str]) -> NamedEnds | None:
    """Two columns whose names make a pair, such as IdSource and IdTarget, or "Neuron 1" and "Neuron 2"."""
    names = names[:60]
    marked = [(name, match) for name in names for each in _END_PATTERNS if (match := each.fullmatch(plain(name)))]
    pairs = []
    for (source, first), (target, second) in permutations(marked, 2):
        end_words, rest = (first["end"], second["end"]), first["rest"]
        opposed = end_words[0] in SOURCES and end_words[1] in TARGETS and end_words[0] != end_words[1]
        if opposed and rest == second["rest"] and rest not in (*TIMES, "degree", "strength") and source != target:
            sure = rest in _PLAIN_RESTS and plain(source) not in ("start", "out", "pre", "subject")
            rank = _PLAIN_RESTS.index(rest) if rest in _PLAIN_RESTS else len(_PLAIN_RESTS) + (rest[-2:] != "id")
            pairs.append(((not sure, end_words not in _USUAL_PAIRS, rank), NamedEnds(source, target, sure)))
    ends = min(pairs, key=lambda pair: pair[0])[1] if pairs else None
    twins = _twin_ends(names)
    return twins if ends is None or (twins and twins.sure and not ends.sure) else ends


def _twin_ends(names: Sequence[str]) -> NamedEnds | None:
    by_words = {words(name): name for name in reversed(names)}
    pairs = []
    for name in names:
        parts = words(name)
        for position, word in enumerate(parts):
            before, after = parts[:position], parts[position + 1 :]
            twin = by_words.get((*before, _TWINS[word], *after)) if word in _TWINS else None
            is_series = (*before, "3", *after) in by_words or (word == "0" and (*before, "2", *after) in by_words)
            if twin is not None and not is_unnamed(name) and not is_series:
                stem = [each for each in before + after if each != "id"] or list(before + after)
                pairs.append(NamedEnds(name, twin, bool(stem) and stem[-1] in ENTITIES))
    return max(pairs, key=lambda pair: pair.sure, default=None)
