"""Record the README's animation from the running app: python -m docs.make_tour"""

import io
from pathlib import Path

from PIL import Image

from tests.driver import Visitor, chromium, streamlit

FRAME = 100  # milliseconds
SIZE = {"width": 1280, "height": 720}

frames: list[tuple[Image.Image, int]] = []


def snap(visitor: Visitor, milliseconds: int) -> None:
    frames.append((Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB"), milliseconds))


def still(visitor: Visitor, milliseconds: int) -> None:
    visitor.page.mouse.move(SIZE["width"] - 5, SIZE["height"] - 5)
    visitor.settle()
    snap(visitor, milliseconds)


def film(visitor: Visitor) -> None:
    """Press Play with the page's clock in hand, so that a slow machine drops no frame."""
    page = visitor.page
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    visitor.button("Play").dispatch_event("click")
    while visitor.button("Pause").count():
        page.clock.run_for(FRAME)
        snap(visitor, FRAME)
    page.clock.resume()


def record() -> None:
    with streamlit() as server, chromium() as browser:
        visitor = Visitor(browser, server.url, viewport=SIZE, reduced_motion="no-preference")
        visitor.page.clock.install()
        for query, zooms in (("", 0), ("sample=cora-ml&colour=reach", 5), ("sample=cora-ml", 1)):
            visitor.open(query)
            visitor.button("Play").wait_for()
            for _ in range(zooms):
                visitor.press("Zoom in")
            film(visitor)
            still(visitor, 1200)
        visitor.open("sample=cora-ml&tab=train&arrange=network")
        visitor.train()
        visitor.press("Reset")
        film(visitor)
        still(visitor, 2000)
        visitor.tab("Explain")
        visitor.text("Arrange by what the network sees").click()
        visitor.page.wait_for_timeout(2000)  # for the glide
        still(visitor, 3500)


def save(path: Path) -> None:
    """With one palette for all frames, a frame stores only the pixels that changed."""
    images, durations = zip(*frames, strict=True)
    some = [*images[::8], images[-1]]
    sheet = Image.new("RGB", (SIZE["width"], SIZE["height"] * len(some)))
    for place, image in enumerate(some):
        sheet.paste(image, (0, place * SIZE["height"]))
    # The default method goes by area, which would change the colours of small marks.
    palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    record()
    save(Path(__file__).with_name("tour.gif"))
