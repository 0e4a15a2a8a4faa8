"""Times an action in the browser: from its last key press or click to the paint that shows its result."""

import json
from collections.abc import Callable, Sequence

from scipy.stats import trim_mean

from tests.driver import Visitor

PLOT = "document.querySelector('.dv-graph')?.dataset.shows"

WATCH = """(probes) => {
    const read = probes.map((probe) => new Function(`return ${probe}`));
    const before = read.map((each) => each());
    let start = performance.now();
    const note = (event) => (start = event.timeStamp);
    for (const type of ["keydown", "pointerup"]) addEventListener(type, note, true);
    window.lap = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (!read.every((each, i) => each() !== before[i] && each() !== undefined)) return;
            observer.disconnect();
            for (const type of ["keydown", "pointerup"]) removeEventListener(type, note, true);
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
        setTimeout(() => resolve(null), 300000);
    });
}"""

# The times of the frames in which the plot was drawn anew. Each drawing begins by resetting the top canvas.
COUNT_FRAMES = """() => {
    const context = document.querySelector(".dv-marks").getContext("2d");
    window.drawnFrames = new Set();
    context.reset = () => {
        drawnFrames.add(document.timeline.currentTime);
        CanvasRenderingContext2D.prototype.reset.call(context);
    };
}"""


def chart(key: str) -> str:
    return f"document.querySelector('.st-key-{key} .dv-chart')?.dataset.drawn"


def text(selector: str) -> str:
    return f"document.querySelector({json.dumps(selector)})?.textContent"


def lap(visitor: Visitor, action: Callable[[], object], probes: Sequence[str]) -> float:
    """Seconds until every probe, a JavaScript expression, has a new value and the page has painted."""
    visitor.page.evaluate(WATCH, probes)
    action()
    milliseconds = visitor.page.evaluate("window.lap")
    if milliseconds is None:
        raise TimeoutError(f"no change in {probes}")
    visitor.settle()
    return milliseconds / 1000


def typical_lap(visitor: Visitor, action: Callable[[int], object], probes: Sequence[str], repeats: int = 11) -> float:
    """`action` gets the number of the repeat. Laps end on a frame, so a median would jump by a whole one."""
    return trim_mean([lap(visitor, lambda turn=turn: action(turn), probes) for turn in range(repeats)], 0.1)


def frame_seconds(visitor: Visitor, action: Callable[[], object]) -> float:
    """The mean time between the plot's frames during an action, but for the first and last few, where it waits."""
    visitor.page.evaluate(COUNT_FRAMES)
    action()
    times = visitor.page.evaluate("[...drawnFrames]")[3:-3]
    return (times[-1] - times[0]) / (len(times) - 1) / 1000
