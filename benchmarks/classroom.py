"""One host under a class: ten visitors who train on Cora at once, and then 200 visits in a row.

`python -m benchmarks.classroom class` leaves out the visits.
"""

import sys
import time

from playwright.sync_api import Browser

from benchmarks.memory import megabytes, sampling
from tests.driver import Server, Visitor, chromium, streamlit

VISITORS, ROUNDS, VISITS = 10, 3, 200


def a_class(browser: Browser, server: Server) -> None:
    with sampling(lambda: megabytes(server)) as samples:
        visitors = [Visitor(browser, server.url, f"sample=cora&seed={n}&tab=train") for n in range(VISITORS)]
        for turn in range(ROUNDS):
            for visitor in visitors if turn else ():
                visitor.press("Forget the run")
            for visitor in visitors:
                visitor.button("Train").dispatch_event("click")  # it waits for nothing, so all ask together
            for visitor in visitors:
                visitor.sees("Test accuracy")
    errors = sum(len(each.faults) + each.page.locator(".dv-error, .stException").count() for each in visitors)
    scores = {each.page.locator(".st-key-panel-train").inner_text() for each in visitors}
    print(f"{VISITORS} visitors: peak {max(samples):,.0f} MB, {errors} errors, {len(scores)} different runs")
    for visitor in visitors:
        visitor.context.close()


def visits_in_a_row(browser: Browser, server: Server) -> None:
    """Each visitor edits Cora, which gives them a copy of their own, and every tenth trains."""
    for number in range(1, VISITS + 1):
        visitor = Visitor(browser, server.url, "sample=cora&tab=edit")
        visitor.page.mouse.click(*visitor.spot(0.05, 0.15))
        visitor.sees("2,709 nodes")
        if number % 10 == 0:
            visitor.train()
        visitor.context.close()
        if number % 50 == 0:
            print(f"after {number} visits: {megabytes(server):,.0f} MB", flush=True)
    time.sleep(75)
    print(f"75 s after the last: {megabytes(server):,.0f} MB")


if __name__ == "__main__":
    with chromium() as running, streamlit() as host:
        a_class(running, host)
        if sys.argv[1:] != ["class"]:
            visits_in_a_row(running, host)
