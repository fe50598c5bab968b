"""Plotly's charts in the player: values on hover, zoom, downloads, and Figure 3."""

import io
import re
from collections import Counter

import numpy as np
import pytest
from acts import click, download, open_hml_view, press, settle, step
from PIL import Image
from playwright.sync_api import expect

from gi_core import hml
from gi_core.examples import bursts
from gi_core.views import standalone
from gi_core.views.chart import Curve, LineChart
from gi_core.views.hml.matrix import matrix
from gi_core.views.parts import layout
from gi_core.views.scene import Scene


def hover(page, across, down=0.5, chart=0):
    """The lines of the label at a place, given as shares of the axes."""
    box = page.locator(".chart:not(.waiting) .nsewdrag").nth(chart).bounding_box()
    x, y = box["x"] + across * box["width"], box["y"] + down * box["height"]
    page.mouse.move(x, y + 1)  # Firefox reports no move to where the pointer already is
    page.mouse.move(x, y)
    settle(page)
    return page.locator(".hoverlayer text").all_text_contents()


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_hovering_over_figure5_reads_the_recognisers_evidence(visit):
    training, cases = bursts.split(0)
    recogniser = hml.Recogniser().fit([case.signal for case in training], [case.label for case in training])
    (evidence,) = recogniser.evidence([next(case.signal for case in cases if case.label == "t")])
    page = visit("hml")
    assert page.evaluate("window.Plotly") is None
    open_hml_view(page, "Figure 5")
    press(page, "PageDown", 6)
    assert hover(page, 0.2) and not hover(page, 0.8)
    for zoomed in False, True:
        title, *lines = hover(page, 0.4)
        k = int(title.removeprefix("k = "))
        assert k == pytest.approx(270 if zoomed else 240, abs=2)
        values = (f"{value:,.2f}".replace("-", "−") for value in evidence[:, k])
        assert lines == [f"{value} /{label}/ grammar" for value, label in zip(values, "kpt", strict=True)]
        click(page, "Show the whole chart" if zoomed else "Zoom in")

    press(page, "End")
    line, dot = (
        page.locator(".chart .js-line").first.bounding_box(),
        centre(page.locator(".chart .dot").first),
    )
    assert evidence[0].argmin() == 600  # so this curve ends in the lower right corner of its box
    assert dot == pytest.approx((line["x"] + line["width"], line["y"] + line["height"]), abs=9)
    drawing = download(page, "Save this chart as SVG")
    assert drawing.name == "lead-over-the-mean.svg" and b"/t/ grammar" in drawing.data
    picture = np.array(Image.open(io.BytesIO(download(page, "PNG").data)).convert("RGB"))
    assert (picture[:, : picture.shape[1] // 3] == (0x00, 0x86, 0x6B)).all(axis=-1).sum() > 1000
    click(page, "Main menu")
    page.get_by_role("menuitemradio", name="Dark").click()
    expect(page.locator(".chart .js-line").last).to_have_css("stroke", "rgb(95, 221, 176)")


def test_an_export_plays_offline_and_names_stay_text(visit, tmp_path):
    names = ["<b>a</b>", "%{x}&amp;"]
    chart = LineChart([Curve([0, n + 1, 5], label=name) for n, name in enumerate(names)], "height")
    shown = [(names[0], names[0]), (names[1], names[1]), (names[0], names[1])]
    scene = Scene(layout([""], chart.node(), matrix(names, Counter(shown), shown)), 3)
    (tmp_path / "run.html").write_bytes(standalone.html(scene, "Charts"))
    page = visit("learn").context.new_page()
    page.context.set_offline(True)
    page.goto((tmp_path / "run.html").as_uri())
    expect(page.locator(".chart:not([aria-busy])")).to_have_count(2)
    assert page.locator(".matrix .ytick").all_text_contents() == names
    assert hover(page, 0.75, 0.25, chart=1) == [f"1 of 2 {names[0]}answered as {names[1]}"]
    page.mouse.down()
    page.mouse.up()
    assert step(page) == 2
    assert hover(page, 0.5)[:3] == ["k = 1", f"1.00 {names[0]}", f"2.00 {names[1]}"]


def test_curves_play_while_plotly_loads(visit):
    page, requests = visit("hml"), []
    page.route("**/plotly.min.js", lambda route: requests.append(route))
    page.get_by_role("radio", name="Figure 5").click()
    expect(page.locator(".chart .bare")).to_be_visible()
    press(page, "End")
    early = centre(page.locator(".chart .dot").first)
    while not requests:
        page.wait_for_timeout(20)
    requests[0].continue_()
    expect(page.locator(".chart .bare")).to_have_count(0)
    assert centre(page.locator(".chart .dot").first) == pytest.approx(early, abs=8)


def test_each_case_has_its_own_curves(visit):
    open_hml_view(page := visit("hml"), "Train on sounds")
    seen = []
    for key in "ArrowRight", "End", "Home", "ArrowRight":
        press(page, key)
        settle(page)
        seen.append(hover(page, 0.99, chart=1))
        winner = max(seen[-1][1:], key=lambda line: float(re.sub("[^-.0-9]", "", line.replace("−", "-"))))
        assert winner[-1] == page.locator(".sentence .mono").last.inner_text()
    assert seen[0] == seen[3] != seen[1] != seen[2]
    press(page, "End")
    click(page, "Zoom in")
    axes = "(graph) => [graph.layout.xaxis.range, graph.layout.yaxis.range]"
    assert page.locator(".matrix .graph").evaluate(axes) == [[0.5, 2.5], [2.5, 0.5]]  # whole cells


def test_the_point_of_figure3_follows_the_probabilities(visit):
    open_hml_view(page := visit("hml"), "Figure 3")
    height, flat = page.locator(".height"), page.locator(".climber").first
    press(page, "End")
    expect(height).to_have_text("h = 1.58 bits")
    page.get_by_role("slider", name="Probability of a").fill("30")
    expect(page.locator(".sliders b")).to_have_text(["0.50", "0.25", "0.25"])
    expect(height).to_have_text("h = 1.50 bits")
    half = centre(flat)
    press(page, "ArrowRight", 30)
    expect(height).to_have_text("h = 0.00 bits")
    page.mouse.move(*centre(flat))
    page.mouse.down()
    page.mouse.move(*half)
    page.mouse.up()
    expect(page.locator(".sliders b")).to_have_text(["0.50", "0.25", "0.25"])


@pytest.mark.parametrize(
    ("sixtieths", "words"), [(36, "h = 1.371.*0.60.*0.20.*0.20"), (30, "h = 1.500")], ids=["slope", "contour"]
)
def test_the_point_stays_on_the_turned_surface_of_figure3(visit, sixtieths, words):
    open_hml_view(page := visit("hml"), "Figure 3")
    if not page.evaluate("!!document.createElement('canvas').getContext('webgl')"):
        pytest.skip("this browser has no WebGL")
    press(page, "End")
    page.get_by_role("slider", name="Probability of a").fill(str(sixtieths))
    before = x, y = centre(high := page.locator(".climber").last)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 25, y + 15, steps=3)
    page.mouse.up()
    expect(page.get_by_role("button", name="Show the whole chart")).to_be_visible()
    assert centre(high) != before
    page.mouse.wheel(0, -100)
    label = page.locator(".chart").last.locator(".hovertext")
    for attempt in range(40):  # until WebGL has caught up, and plotly finds the same point there
        x, y = centre(high)
        page.mouse.move(x + attempt % 2, y)
        page.wait_for_timeout(200)
        if re.search(words, "".join(label.all_text_contents())):
            break
    expect(label).to_contain_text(re.compile(words))
