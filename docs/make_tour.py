"""Record the README's animation from the running app: python -m docs.make_tour"""

import io
from pathlib import Path

from PIL import Image

from tests.driver import Visitor, chromium, streamlit

frames: list[tuple[Image.Image, int]] = []


def snap(visitor: Visitor, milliseconds: int) -> None:
    visitor.page.mouse.move(1430, 890)
    visitor.settle()
    image = Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB")
    # The default palette goes by area, which would change the colours of small marks.
    frames.append(
        (image.resize((1200, 750), Image.Resampling.LANCZOS).quantize(method=Image.Quantize.FASTOCTREE), milliseconds)
    )


with streamlit() as server, chromium() as browser:
    visitor = Visitor(browser, server.url)
    visitor.page.locator(".heatmaplayer image").nth(1).wait_for()
    snap(visitor, 1800)
    visitor.click_cell("diffused", 1, 1)
    snap(visitor, 1800)
    visitor.choose("Sample", "Cora")
    visitor.sees("2,708 nodes")
    for _ in range(3):
        snap(visitor, 700)
        visitor.slide("ArrowRight")
    visitor.open("sample=cora&tab=train")
    visitor.button("Train").click()
    visitor.button("Forget the run").wait_for()
    visitor.press("Reset")
    for _ in range(6):
        snap(visitor, 450)
        visitor.press("Step")
    visitor.press("Skip to the end")
    visitor.sees("Test accuracy")
    snap(visitor, 2200)
    visitor.tab("Explain")
    visitor.choose("Worth a look", "Wrong")
    snap(visitor, 2500)

images, durations = zip(*frames, strict=True)
images[0].save(
    Path(__file__).with_name("tour.gif"), save_all=True, append_images=images[1:], duration=durations, loop=0
)
