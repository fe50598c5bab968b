// A plotly figure from Python, in the player's type and theme. Plotly is too slow to redraw at every step,
// so it draws once, and whatever moves lies in an overlay above it.

import { button, fontSize, make } from "./dom.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, showAxisDragHandles: false, doubleClick: false };
const GLIDE_MS = 1000;

let loadingPlotly;

/** An exported file holds plotly.js, packed. The app serves it beside its pages. */
async function loadPlotly() {
  if (window.Plotly) return;
  const held = document.getElementById("plotly-js");
  if (!held) {
    const script = make("script", { src: new URL("plotly.min.js", location) });
    return new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  }
  const packed = atob(held.textContent);
  const bytes = new Uint8Array(packed.length).map((_, i) => packed.charCodeAt(i));
  const source = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  document.head.append(make("script", {}, await source.text()));
}

/** A copy of a part of a figure, with other colours and larger type. Plotly writes into what it is given. */
function restyled(value, colours, scale, key = "") {
  if (Array.isArray(value)) return value.map((each) => restyled(each, colours, scale, key));
  if (value && typeof value === "object") {
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, restyled(each, colours, scale, name)]));
  }
  if (key.includes("color")) return colours[value] ?? value;
  return ["size", "l", "r", "t", "b"].includes(key) ? value * scale : value;
}

/**
 * `adapt(layout, width, height)` may change the layout before each drawing. `drawn(frame)` is told where the
 * axes lie whenever they move, and `sketch(frame)` where they will lie once plotly.js has loaded. With
 * `closer(frame)`, which gives the ranges of a closer look, the figure can be zoomed.
 */
export function plot({ figure, title, name, dark }, build, { adapt, drawn, sketch, closer, events = {} }) {
  const graph = make(".graph", { role: "img", "aria-label": `Chart: ${name}` });
  const overlay = make(".above");
  const sheet = make(".sheet", {}, graph, overlay);
  const zoomIn = button(".outlined", "Zoom in, or drag across the chart", () => graph.data && look(closer(frameOf(graph))), "+");
  const zoomOut = button(".outlined.absent", "Show the whole chart", () => look({}), "Fit");
  const tools = make(".tools", {}, zoomOut, ...(closer ? [zoomIn] : []), button(".outlined", "Save this chart as SVG", save, "SVG"));
  const element = make(".chart", { "aria-busy": true }, make(".row.title", {}, build(title).element, tools), make(".room", {}, sheet));
  let view = {}; // the ranges of the axes, or the camera, where the user has changed them
  let following;

  function seen(colours, scale) {
    const { data, layout } = restyled(figure, colours, scale);
    if (view.x) [layout.xaxis.range, layout.yaxis.range] = [[...view.x], [...view.y]];
    if (view.camera) layout.scene.camera = view.camera;
    return { data, layout };
  }

  function look(ranges) {
    cancelAnimationFrame(following);
    view = ranges;
    if (document.activeElement === zoomOut) zoomOut.nextSibling.focus();
    draw();
  }

  function moved() {
    zoomOut.classList.toggle("absent", !view.x && !view.camera);
    drawn(figure.layout.scene ? graph.layout : frameOf(graph));
  }

  /** Plotly's events miss some moves of the camera, and its gliding. Only its inner scene knows where it is. */
  function followCamera({ type, buttons }) {
    if (type === "pointermove" && !buttons) return;
    const until = performance.now() + GLIDE_MS;
    const follow = () => {
      if (!graph.data) return;
      const { scene } = graph.layout;
      view = { camera: (scene.camera = graph._fullLayout.scene._scene?.getCamera?.() ?? scene.camera) };
      moved();
      if (performance.now() < until) following = requestAnimationFrame(follow);
    };
    cancelAnimationFrame(following);
    follow();
  }

  function followRanges(change) {
    if (Object.keys(change).some((key) => key.includes("range"))) view = frameOf(graph);
    moved();
  }

  function listen() {
    if (!figure.layout.scene) graph.on("plotly_relayout", followRanges);
    else for (const type of ["pointermove", "wheel"]) graph.addEventListener(type, followCamera, { capture: true, passive: true });
    graph.on("plotly_doubleclick", () => look({}));
    for (const [event, act] of Object.entries(events)) graph.on(event, act);
  }

  function fitted() {
    const { clientWidth: width, clientHeight: height } = sheet;
    const style = getComputedStyle(element);
    const isDark = style.color.match(/\d+/)[0] > 127;
    const { data, layout } = seen(isDark ? dark : {}, fontSize(element) / 16);
    Object.assign(layout, { width, height });
    layout.font.family = layout.hoverlabel.font.family = style.fontFamily;
    if (matchMedia("(pointer: coarse)").matches && closer) layout.dragmode = false; // a swipe scrolls the page
    adapt?.(layout, width, height);
    return { data, layout };
  }

  async function draw() {
    if (!window.Plotly && sheet.clientHeight) sketch?.(frameWithin(fitted().layout));
    try {
      await (loadingPlotly ??= loadPlotly());
    } catch {
      loadingPlotly = undefined;
      graph.replaceChildren(make(".note", {}, "The chart could not be loaded. Reload the page once the app is running."));
      return element.removeAttribute("aria-busy");
    }
    if (!sheet.clientWidth || !sheet.clientHeight) return;
    const { data, layout } = fitted();
    const isNew = !graph.data;
    if (isNew) graph.replaceChildren();
    const drawing = window.Plotly.react(graph, data, layout, { ...CONFIG });
    if (isNew) listen();
    await drawing;
    if (graph.data) moved();
    element.removeAttribute("aria-busy");
  }

  /** The whole figure as the API gives it, on white, and as far as it is zoomed. */
  async function save() {
    const whole = seen({}, 1);
    if (view.x && whole.layout.annotations?.length) Object.assign(whole.layout, { annotations: [], showlegend: true }); // names stand at the curves' ends
    const size = { width: Math.max(800, sheet.clientWidth), height: Math.max(500, sheet.clientHeight) };
    const href = await window.Plotly?.toImage(whole, { format: "svg", ...size });
    const file = name.toLowerCase().split(/[,:]/)[0].match(/\w+/g).join("-");
    if (href) make("a", { href, download: `${file}.svg` }).click();
  }

  new ResizeObserver(() => (sheet.isConnected ? draw() : window.Plotly?.purge(graph))).observe(sheet);
  element.addEventListener("transitionend", ({ target }) => target === element && draw()); // the theme changed
  return { element, sheet, overlay };
}

function frameOf(graph) {
  const box = graph.querySelector(".nsewdrag");
  return frameAt(graph.layout, ...["x", "y", "width", "height"].map((side) => Number(box.getAttribute(side))));
}

function frameWithin(layout) {
  const { l, r, t, b } = layout.margin;
  return frameAt(layout, l, t, layout.width - l - r, layout.height - t - b);
}

/** The box that the axes span and their ranges, and how far into that box a value lies, in pixels. */
function frameAt({ xaxis, yaxis }, left, top, width, height) {
  const [x, y] = [xaxis, yaxis].map(({ range }) => [...range]);
  const across = (value) => (width * (value - x[0])) / (x[1] - x[0]);
  const down = (value) => (height * (y[1] - value)) / (y[1] - y[0]);
  return { x, y, left, top, width, height, across, down };
}

/** Half of a range, around a value as far as the range's ends allow. */
export function halved([from, to], around) {
  const quarter = (to - from) / 4;
  const middle = [from + quarter, around, to - quarter].sort((a, b) => a - b)[1];
  return [middle - quarter, middle + quarter];
}
