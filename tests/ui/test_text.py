from dcnn_viz.ui.widgets.text import fill

ALI, DANA = "علي حسن", "דנה"


def test_a_name_written_from_right_to_left_is_set_apart_once_and_not_within_a_tag():
    cell = fill("PX[{},2,0] of {}", ALI, f"{DANA}, {ALI}")
    assert cell == f"PX[<bdi>{ALI}</bdi>,2,0] of <bdi>{DANA}</bdi>, <bdi>{ALI}</bdi>"
    assert fill('<b title="{}">{}</b>', ALI, cell) == f'<b title="{ALI}">{cell}</b>'
