"""Which nodes the cells name, each doubt beside a look-alike that raises none."""

import pandas as pd
import pytest

from dcnn_viz.core.errors import GraphError
from tests.reading.helpers import answered, asked, imported, labels, notes, read, ring, weights, workbook

NUMBERED = "\n1,1\n1,2\n2,1\n2,3\n3,2\n3,4\n"


@pytest.mark.parametrize(
    "header",
    [
        "userId,movieId",
        "user,item",
        "customer_id,product_id",
        "bee,flower",
        "Author ID,Paper ID",
        "uid,iid",
        "buyer_id,item_id",
        "Person.id,Post.id",
        "source_user,target_item",
    ],
)
def test_two_kinds_of_node_that_share_numbers_are_asked_about(header):
    question = asked(header + NUMBERED)
    assert [len(answered(question, at, header + NUMBERED).nodes) for at in (0, 1)] == [7, 4]


@pytest.mark.parametrize(
    "header",
    [
        *["follower_id,followee_id", "user_id,friend_id", "sender,receiver", "user1,user2", "from_user,to_user"],
        *["citing_paper_id,cited_paper_id", "paper_id,cited_paper_id", "winner_id,loser_id", "node_id,node_id"],
        *[":START_ID(Person),:END_ID(Person)", "employee_id,manager_id", "FromNodeId,ToNodeId", "i,j", "row,col"],
        *["user_id,follows_id", "srcid,dstid", "buyer_id,seller_id", "id1,id2", "userA,userB"],
        *["rater_id,ratee_id", "user_id,trusted_id", "paper,citation", "course_id,prereq_id"],
    ],
)
def test_one_kind_of_node_opens_without_a_question(header):
    result = imported(header + NUMBERED)
    assert (len(result.graph.nodes), result.questions) == (4, ())


def test_columns_may_state_the_kind_of_each_end():
    header = "source_id,source_type,target_id,target_type\n"
    text = header + "1,User,1,post\n2,user,1,post\n1,post,1,tag\n1,user,2,user\n"
    assert answered(asked(text), 0, text).node_ids == ["user 1", "post 1", "user 2", "tag 1"]
    assert answered(asked(text), 1, text).node_ids == ["1", "2"]
    assert read(header + "1,user,3,post\n2,user,3,post\n1,user,2,user\n").node_ids == ["1", "3", "2"]


def test_two_kinds_with_different_ids_need_no_question():
    assert read("userId,movieId\n1,101\n2,101\n").node_ids == ["1", "101", "2"]


def test_a_node_table_joins_the_kind_that_it_is_named_for():
    graph = read("userId,movieId" + NUMBERED, "movieId,genre\n1,x\n2,x\n3,y\n4,y\n", two_kinds=True)
    assert (labels(graph)["movie 3"], labels(graph)["user 3"]) == ("y", None)


@pytest.mark.parametrize("cell", ["b|c", "b;c", "b and c", "b、c", '"b, c"', "\"['b', 'c']\""])
def test_several_targets_in_a_cell(cell):
    text = f"from,to,weight\na,{cell},2\nb,c,1\nc,d,3\n"
    question = asked(text)
    assert weights(answered(question, 0, text)) == {"a-b": 2, "a-c": 2, "b-c": 1, "c-d": 3}
    assert answered(question, 1, text).edge_count == 3


@pytest.mark.parametrize(
    "rows",
    ['"Lee, Ann","Roe, Bo"\n"Roe, Bo","Poe, Cy"', "sp|P1|A,sp|P2|B\nsp|P3|C,sp|P4|D", 'a,"Paris, Texas"\nb,Rome'],
)
def test_a_separator_inside_an_id_is_left_alone(rows):
    assert read(f"from,to\n{rows}\n").edge_count == 2


@pytest.mark.parametrize(
    "text",
    [
        '"from" "to"\n"1" "a" "b"\n"2" "c" NA\n"3" "d" NA\n',
        '"from";"to";"weight"\n"a";"b";1,5\n"c";NA;NA\nNA;"d";2\n',
        "from,to\n1,2\n3,NA\n4,-\n",
        "from,to\na,b\nc,#N/A\n#REF!,d\n",
    ],
)
def test_a_gap_is_no_hub(text):
    graph = read(text)
    assert (len(graph.nodes), graph.edge_count) == (4, 1)


def test_na_as_a_name():
    assert "NA" in read('"from","to"\n"ZA","NA"\n"BW",NA\n').node_ids
    result = imported("from,to\nZA,NA\nBW,NA\n")
    assert result.graph.edge_count == 2
    assert answered(result.questions[0], 1, "from,to\nZA,NA\nBW,NA\nZA,BW\n").node_ids == ["ZA", "BW"]


@pytest.mark.parametrize(
    ("in_edges", "in_table"),
    [
        ("199999 2e+05 1.2e+07", "199999 200000 12000000"),
        ("199999 200000 200001", "199999 2e+05 200001"),
        ("02134 10001 00501", "2134 10001 501"),
        ("2134 10001 501", "02134 10001 00501"),
        ("1.0 2.0 3.0", "1 2 3"),
    ],
)
def test_numbers_that_a_tool_has_respelled_still_join(in_edges, in_table):
    graph = read(ring(in_edges.split()), "id,class\n" + "".join(f"{each},c\n" for each in in_table.split()))
    assert graph.labels == ["c"] * 3


def test_zeros_tell_nodes_apart_where_one_file_has_both():
    graph = read(ring(["07", "7", "8"]), "id,class\n7,x\n8,y\n")
    assert labels(graph) == {"7": "x", "8": "y", "07": None}
    assert "leading zeros" in notes(graph)


@pytest.mark.parametrize(
    "content", ["from,to\n1.23457E+17,5\n5,6\n", workbook(S=[["from", "to"], [1.2345678901234568e17, 5]])]
)
def test_ids_that_a_spreadsheet_has_rounded_are_refused(content):
    with pytest.raises(GraphError, match="rounded a long number"):
        read(content)


def test_letter_case_keeps_nodes_apart_until_the_user_merges_them():
    files = ring(["Ann", "bo", "ann", "Cy"]), "id,class\nAnn,x\nBo,y\nCy,x\n"
    result = imported(*files)
    assert len(result.graph.nodes) == 5
    assert "letter case. Pass match_case=False" in notes(result.graph)
    assert labels(answered(result.questions[0], 1, *files)) == {"Ann": "x", "bo": "y", "Cy": "x"}


@pytest.mark.parametrize("column", ["id", "user_id", "member"])
def test_a_node_table_with_other_numbers_is_never_matched_by_position_unasked(column):
    question = asked(ring(range(4)), f"{column},class\n101,x\n102,x\n103,y\n104,y\n")
    assert "None of the 4 ids" in question.text
    assert question.answers[1].choices == {"node_id": False}


@pytest.mark.parametrize("twin", ["Bob.", "Ｂｏｂ"])
def test_ids_that_look_alike_are_named(twin):
    assert f'"Bob", "{twin}", which look alike' in notes(read(ring(["Bob", "Cy", twin])))


def test_two_stray_quotation_marks_swallow_no_rows():
    with pytest.raises(GraphError, match="stray quotation mark"):
        read('from,to\na,"b\nb,c\nc,d"\nd,e\n')


def test_targets_with_spaces_between_them():
    text = "from\tto\na\tb c\nb\tc d\nc\td\nd\ta\n"
    assert answered(asked(text), 0, text).edge_count == 6
    assert read("from,to\nYork,New York\nLeeds,York\nLeeds,Old Leeds\n").edge_count == 3
    assert read("from,to\nice,ice cream\ncream,ice\n").edge_count == 2


@pytest.mark.parametrize("text", ["from,to\nAnn Lee,b|c\n", "from,to\nb|c,Ann Lee\n"])
def test_splitting_one_end_leaves_the_names_at_the_other_whole(text):
    assert weights(read(text, several_targets=True)) == {"Ann Lee-b": 1, "Ann Lee-c": 1}


@pytest.mark.parametrize(
    "save", [lambda rows: pd.DataFrame(rows).to_csv(header=False, index=False), lambda rows: workbook(S=rows)]
)
@pytest.mark.parametrize("names", [("b", "c"), ("Bo Roe", "Cy Poe"), ("Roe, Bo", "Poe, Cy")])
def test_targets_on_the_lines_of_one_cell(save, names):
    content = save([["from", "to"], ["a", "\n".join(names) + "\n"], ["d", "a"]])
    question = asked(content)
    assert "{} ↵ {}".format(*names) in question.text
    assert answered(question, 0, content).node_ids == ["a", *names, "d"]
    assert answered(question, 1, content).node_ids == ["a", " ".join(names), "d"]


def test_a_wrapped_name_is_one_node_where_it_is_known():
    assert read('from,to\na,"New\nYork"\nNew York,b\n').node_ids == ["a", "New York", "b"]
    assert read('from,to\na,"New\nYork"\n', "id,class\na,x\nNew York,y\n").labels == ["x", "y"]


def test_lists_at_both_ends_and_with_a_separator_to_spare():
    text = "from,to\na;b,c;d;\nb,c\nd,a\n"
    assert weights(answered(asked(text), 0, text)).keys() == {"a-c", "a-d", "b-c", "b-d"}


@pytest.mark.parametrize("header", ["source,target", "target,source"])
@pytest.mark.parametrize("table", [None, "007 008 009 100", "7 8 9 100"])
def test_zeros_that_one_end_has_lost(header, table):
    nodes = [] if table is None else ["id,class\n" + "".join(f"{each},x\n" for each in table.split())]
    graph = read(f"{header}\n007,8\n008,9\n009,100\n100,7\n", *nodes)
    assert weights(graph).keys() == {"007-008", "008-009", "009-100", "007-100"}
    assert "the leading zeros that they have at the other end" in notes(graph)
    assert graph.labels == [table and "x"] * 4


def test_zeros_at_one_end_may_tell_nodes_apart():
    assert len(read("source,target\n007,7\n008,8\n").nodes) == 4
    assert len(read("source,target\n007,8\n008,7\n", "id\n007\n008\n7\n8\n").nodes) == 4
    text = "store,product\n001,2\n001,3\n002,1\n"
    assert [len(answered(asked(text), at, text).nodes) for at in (0, 1)] == [5, 3]


def test_a_comment_may_speak_of_two_kinds():
    text = "# bipartite" + NUMBERED
    assert len(answered(asked(text), 0, text).nodes) == 7
    assert len(read("# not bipartite" + NUMBERED).nodes) == 4


def test_files_that_count_from_0_and_from_1_are_not_joined_unasked():
    files = ring(range(1, 5)), "id,class\n0,w\n1,x\n2,y\n3,z\n"
    assert labels(answered(asked(*files), 1, *files)) == {"1": "w", "2": "x", "3": "y", "4": "z"}
    assert labels(read(files[0], files[1] + "4,v\n"))["1"] == "x"
