"""A graph that gains, loses and merges vertices, in a standalone file."""

from gi_core.views import standalone
from gi_core.views.graph import Arrow, Part, Vertex, graph
from gi_core.views.parts import layout
from gi_core.views.scene import Scene, el

VERTICES = [
    Vertex("0", final_from=2),
    Vertex("1", stop=2, merged_into=0),
    Vertex("2", final_from=0, final_until=3),
    Vertex("3", final_from=0, stop=1, merged_into=1),
    Vertex("4", stop=4),
    Vertex("5", start=5),
]
ARROWS = [
    Arrow(0, 1, [Part("a")]),
    Arrow(0, 2, [Part("b")], stop=3),
    Arrow(1, 3, [Part("a")]),
    Arrow(3, 2, [Part("b")], stop=3),
    Arrow(1, 2, [Part("c")], stop=3),
    Arrow(2, 4, [Part("d")]),
    Arrow(3, 2, [Part("e")], start=4),
    Arrow(2, 5, [Part("f")], start=5),
]
SCENE = Scene(layout([""], el(".stack", graph(VERTICES, ARROWS)), ""), steps=6)
EXPECTED = [  # the vertices, with * if final; and each arrow as source, labels, target
    ("0 1 2* 3* 4", "0a1 0b2 1a3 1c2 2d4 3b2"),
    ("0 1 2* 4", "0a1 0b2 1a1 1bc2 2d4"),
    ("0* 2* 4", "0a0 0bc2 2d4"),
    ("0* 2 4", "0a0 2d4"),
    ("0* 2", "0a0 0e2"),
    ("0* 2 5", "0a0 0e2 2f5"),
]

# Reads the picture as a person does: a curve joins the vertices at its ends, a label names the nearest curve.
READ = """() => {
  const shown = (within, selector) =>
    [...within.querySelectorAll(selector)].filter((element) => !element.closest(".absent"));
  const centre = (element) => {
    const { x, y, width, height } = element.getBBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const distance = (p, q) => Math.hypot(p.x - q.x, p.y - q.y);
  const least = (items, measure) => items.toSorted((a, b) => measure(a) - measure(b))[0];
  const nodes = shown(document, ".node");
  const name = (point) => least(nodes, (node) => distance(centre(node), point)).textContent;
  const curves = shown(document, ".shaft").slice(1).map((path) => ({
    points: Array.from({ length: 41 }, (_, i) => path.getPointAtLength((path.getTotalLength() * i) / 40)),
    labels: [],
  }));
  for (const label of shown(document, ".label")) {
    const below = { ...centre(label), y: centre(label).y + 24 };
    const gap = ({ points }) => Math.min(...points.map((point) => distance(point, below)));
    least(curves, gap).labels.push(label.textContent);
  }
  const text = ({ points, labels }) => name(points[0]) + labels.sort().join("") + name(points.at(-1));
  return {
    vertices: nodes.map((node) => node.textContent + (shown(node, "ellipse")[1] ? "*" : "")).join(" "),
    arrows: curves.map(text).sort().join(" "),
    hot: shown(document, ".label.hot").map((label) => label.textContent).sort().join(""),
    places: nodes.map((node) => `${node.textContent} ${JSON.stringify(node.getBoundingClientRect())}`),
  };
}"""


def test_each_step_shows_its_own_graph_and_no_vertex_moves(browser, tmp_path):
    (file := tmp_path / "graph.html").write_bytes(standalone.html(SCENE, "Merges"))
    with browser.new_page(viewport={"width": 1920, "height": 1080}) as page:
        page.goto(file.as_uri())
        seen = [page.evaluate(READ)]
        for key in ["ArrowRight"] * 5 + ["ArrowLeft"] * 5:
            page.keyboard.press(key)
            seen.append(page.evaluate(READ))
    assert [(each["vertices"], each["arrows"]) for each in seen] == EXPECTED + EXPECTED[-2::-1]
    assert [each["hot"] for each in seen[:4]] == ["", "ab", "abc", ""]
    assert len({place for each in seen for place in each["places"]}) == len(VERTICES)
