import os
import shutil
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests import driver


def workers(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def is_gone(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def start_long_job(visitor):
    visitor.tab("Compare")
    visitor.option("10 seeds")
    visitor.button("Run the comparison").click()
    visitor.sees("seed 1 of 10")


def test_visitors_see_only_their_own_work(visit):
    one, other = visit("sample=karate&tab=edit"), visit("sample=karate&tab=edit")
    one.page.mouse.click(*one.spot(0.9, 0.9))
    one.sees("35 nodes")
    one.train()
    other.tab("Explain")
    other.sees("Train a network first")
    other.sees("34 nodes")


def test_a_killed_worker_gives_a_message_and_the_next_run_works(visit, server):
    visitor = visit("sample=cora")
    start_long_job(visitor)
    (worker,) = workers(server)
    worker.kill()
    expect(visitor.page.get_by_role("alert")).to_contain_text("The training process stopped")
    visitor.sees("2,708 nodes")
    visitor.train()
    visitor.sees("Test accuracy")


def test_visitors_see_their_place_and_get_their_turn_once_a_closed_tab_is_really_gone(visit):
    first, second, third = (visit("sample=cora&hops=20&tab=compare") for _ in range(3))
    start_long_job(first)
    for place, visitor in enumerate((second, third), 1):
        visitor.button("Run the comparison").click()
        visitor.sees(f"place {place} in the queue")
    second.button("Cancel").click()
    third.sees("place 1 in the queue")
    first.page.close()
    third.sees("seed 1 of")
    third.button("Cancel").click()
    expect(third.button("Run the comparison")).to_be_visible()


def test_a_restarted_server_gets_the_work_back_and_leaves_no_process(visit):
    with driver.streamlit() as first:
        visitor = visit("tab=edit", first.url)
        visitor.page.mouse.click(*visitor.spot(0.8, 0.2))
        visitor.sees("6 nodes")
        visitor.train()
        (worker,) = workers(first)
    driver.until(lambda: is_gone(worker), "the worker to end")
    with driver.streamlit(port=int(first.url.rpartition(":")[2])):
        expect(visitor.page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
        visitor.settle()
        visitor.tab("Explain")
        visitor.sees("is predicted")
        visitor.sees("6 nodes")


def test_under_a_path_prefix_and_without_writing_to_its_folder(visit, tmp_path):
    for name in ("dcnn_viz", "sample_graphs", ".streamlit"):
        shutil.copytree(driver.ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(driver.ROOT / "app.py", tmp_path)
    before = set(tmp_path.rglob("*"))
    options = {"cwd": tmp_path, "env": {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONPATH": ""}}
    with driver.streamlit("app.py", "--server.baseUrlPath=some/where", **options) as prefixed:
        visitor = visit(url=f"{prefixed.url}/some/where")
        visitor.train()
        assert visitor.download("Save").startswith(b"PK")
        visitor.press("Share")
        visitor.sees(f"{prefixed.url}/some/where")
        visitor.page.close()
    assert set(tmp_path.rglob("*")) == before


@pytest.fixture
def command():
    """CI names the command that it installed from the wheel."""
    installed = os.environ.get("DCNN_VIZ_COMMAND")
    return [installed] if installed else [sys.executable, "-c", "from dcnn_viz.cli import main; main()"]


def test_the_command_opens_its_files_on_loopback(visit, command, tmp_path):
    (tmp_path / "my edges.csv").write_text("from,to\nx,y\ny,z\n")
    (tmp_path / "people.csv").write_text("id,class\nx,red\ny,red\nz,blue\n")
    arguments = [*command, "my edges.csv", "people.csv", "--no-browser"]
    env = {"PYTHONPATH": "" if len(command) == 1 else str(driver.ROOT)}
    with driver.serving(arguments, "--port", cwd=tmp_path, env=env) as running:
        sockets = psutil.Process(running.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        visitor = visit(url=running.url)
        visitor.sees("3 nodes · 2 edges")
        visitor.train()
        expect(visitor.button("Train")).to_have_css("font-size", "15px")
        visitor.choose("Sample", "Cora")
        visitor.sees("2,708 nodes")
        visitor.page.close()
