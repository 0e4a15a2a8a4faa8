"""One small graph in every format: a – b of weight 2, b – c of weight 1, and d alone where the format allows."""

import gzip
import io
import json

import pandas as pd

from tests.reading.helpers import workbook, zipped

EDGE_ROWS = [["source", "target", "weight"], ["a", "b", 2], ["b", "c", 1]]
NODE_ROWS = [["id", "group"], ["a", "x"], ["b", "x"], ["c", "y"], ["d", "y"]]
EDGES_CSV, NODES_CSV = ("".join(",".join(map(str, row)) + "\n" for row in rows) for rows in (EDGE_ROWS, NODE_ROWS))
LINKS, NODES = ([dict(zip(rows[0], row, strict=True)) for row in rows[1:]] for rows in (EDGE_ROWS, NODE_ROWS))

GRAPHML = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="d0" for="node" attr.name="group" attr.type="string"><default>y</default></key>
<key id="d1" for="edge" attr.name="weight" attr.type="double"/>
<graph edgedefault="undirected">
<node id="a"><data key="d0">x</data></node><node id="b"><data key="d0">x</data></node><node id="c"/><node id="d"/>
<edge source="a" target="b"><data key="d1">2.0</data></edge><edge source="b" target="c"/>
</graph></graphml>"""

GEXF = """<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz"><graph>
<attributes class="node"><attribute id="0" title="group" type="string"><default>y</default></attribute></attributes>
<nodes><node id="a" label="Ann"><attvalues><attvalue for="0" value="x"/></attvalues><viz:size value="3"/></node>
<node id="b" label="Bob"><attvalues><attvalue for="0" value="x"/></attvalues></node><node id="c"/><node id="d"/></nodes>
<edges><edge id="0" source="a" target="b" weight="2"/><edge id="1" source="b" target="c"/></edges>
</graph></gexf>"""

GML = """Creator "igraph"
graph
[
  directed 0
  node [ id 0 label "a" group "x" graphics [ x 1.0 ] score NaN ]
  node [ id 1 label "b" group "x" score 1e-05 ]
  node [ id 2 label "c" group "y" ]
  node [ id 3 label "d" group "y" ]
  edge [ source 0 target 1 value 2 ]
  edge [ source 1 target 0 value 2 ]
  edge [ source 1 target 2 value 1 ]
]"""

WITH_CLASSES = {
    "g.graphml": GRAPHML,
    "g.gexf": GEXF,
    "g.gml": GML,
    "g.gdf": "nodedef>name VARCHAR,group VARCHAR\na,'x'\nb,x\nc,y\nd,y\n"
    "edgedef>node1 VARCHAR,node2 VARCHAR,weight DOUBLE\na,b,2\nb,c,1\n",
    "networkx.json": json.dumps({"directed": False, "graph": {}, "nodes": NODES, "edges": LINKS}),
    "d3.json": json.dumps(
        {
            "nodes": [{"name": node["id"], "group": node["group"]} for node in NODES],
            "links": [{"source": 0, "target": 1, "value": 2}, {"source": 1, "target": 2, "value": 1}],
        }
    ),
    "cytoscape.cyjs": json.dumps(
        {"data": {}, "elements": {"nodes": [{"data": x} for x in NODES], "edges": [{"data": x} for x in LINKS]}}
    ),
    "graphology.json": json.dumps(
        {
            "options": {"type": "undirected"},
            "nodes": [{"key": x["id"], "attributes": {"group": x["group"]}} for x in NODES],
            "edges": LINKS,
        }
    ),
    "g.xlsx": workbook(About=[["Made in 2024"]], People=NODE_ROWS, Ties=[["Our ties"], [], *EDGE_ROWS]),
    "g.zip": zipped({"g/e.csv": EDGES_CSV, "g/n.csv": NODES_CSV, "README": "Hello there", "__MACOSX/._e.csv": "\0"}),
}


def parquet(frame: pd.DataFrame) -> bytes:
    file = io.BytesIO()
    frame.to_parquet(file)
    return file.getvalue()


WITHOUT_CLASSES = {
    "g.csv": EDGES_CSV,
    "g.txt.gz": gzip.compress(b"# FromNodeId\tToNodeId\tWeight\na\tb\t2\nb\tc\t1\n", mtime=0),
    "g.parquet": parquet(pd.DataFrame(LINKS)),
    "g.net": '*Network g\n*Vertices 3\n1 "a" 0.1 0.2\n2 "b"\n3 c\n*Arcs\n*Edges\n1 2 2 c Blue\n2 3\n',
    "g.edgelist": "a b {'weight': np.float64(2.0), 'color': 'red, dark'}\nb c {}\n",
    "records.json": json.dumps(LINKS),
    "records.jsonl": "\n".join(map(json.dumps, LINKS)),
    "matrix.csv": ",a,b,c\na,0,2,0\nb,2,0,1\nc,0,1,0\n",
    "unsplit.xlsx": workbook(Sheet=[[line] for line in EDGES_CSV.split()]),
}

TU_FILES = {
    "T//T_A.txt": "1, 2\n2, 1\n3, 4\n4, 3\n4, 5\n5, 4\n",
    "T//T_graph_indicator.txt": "1\n1\n2\n2\n2\n",
    "T//T_graph_labels.txt": "1\n-1\n",
    "T//T_node_labels.txt": "0\n1\n0\n0\n1\n",
    "T//T_node_attributes.txt": "0.5, 1\n1.5, 2\n2.5, 3\n3.5, 4\n4.5, 9\n",
    "T//T_edge_labels.txt": "0\n0\n1\n1\n0\n0\n",
}

BONDS = "graph_id,source,target\ng1,0,1\ng2,0,1\ng2,1,2\n"
ATOMS = "graph_id,id,type\ng1,0,C\ng1,1,O\ng2,0,C\ng2,1,C\ng2,2,O\n"
MOLECULES = "graph_id,class\ng2,safe\ng1,toxic\n"
