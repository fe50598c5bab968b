// A drawing that fits its box if it stays legible, and otherwise follows what changed. It zooms and pans.

import { button, clamp, fontSize, make, onDrag } from "./dom.js";

const LARGEST = 1.6;

/** The `drawings` show the same, each narrower than the last. */
export function viewport({ drawings, smallest, label }, _, build) {
  const svg = make("svg.canvas", { role: "img", "aria-label": label });
  const zoomBy = (factor) => () => {
    zoom = clamp(scale * factor, Math.min(fit, 1) / 2, 4);
    place();
  };
  const showAll = () => {
    zoom = fit;
    place();
  };
  const tools = make(
    ".tools",
    {},
    make("span.note", {}, "Part shown: drag to move"),
    button(".outlined", "Zoom out", zoomBy(1 / 1.3), "−"),
    button(".outlined", "Zoom in", zoomBy(1.3), "+"),
    button(".outlined", "Show all", showAll, "All"),
  );
  const element = make(".viewport", { style: `--least-height:${drawings.at(-1).height * smallest}px` }, svg, tools);
  let chosen, drawing, width, height, centre, zoom, scale, fit;

  /** The first drawing that fits at full size, or else the one that fits largest. */
  function choose() {
    const fitOf = (each) => Math.min(element.clientWidth / each.width, element.clientHeight / each.height, fontSize(element) / 16);
    const best = drawings.reduce((best, each) => (fitOf(each) > 1.03 * fitOf(best) ? each : best));
    if (best === chosen) return;
    ({ width, height } = chosen = best);
    drawing = build(best.node);
    svg.replaceChildren(drawing.element);
    centre = { x: 0, y: 0 };
    zoom = scale = undefined;
  }

  function place(focus) {
    const box = svg.getBoundingClientRect();
    if (!box.width) return;
    const unit = fontSize(element) / 16;
    fit = Math.min(box.width / width, box.height / height, LARGEST * unit);
    scale = zoom ?? Math.max(fit, smallest * unit);
    for (const [axis, side, size] of [["x", "width", width], ["y", "height", height]]) {
      const half = box[side] / scale / 2;
      if (focus) {
        const [low, high] = [focus[axis] - 12, focus[axis] + focus[side] + 12];
        if (low < centre[axis] - half || high > centre[axis] + half) centre[axis] = (low + high) / 2;
      }
      centre[axis] = size <= 2 * half ? size / 2 : clamp(centre[axis], half, size - half);
    }
    const [x, y] = [box.width / 2 - centre.x * scale, box.height / 2 - centre.y * scale];
    drawing.element.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    const wasRoomy = !element.matches(".cropped, .zoomed");
    element.classList.toggle("cropped", scale > fit * 1.001);
    element.classList.toggle("zoomed", zoom !== undefined);
    if (wasRoomy && element.matches(".cropped, .zoomed")) place(focus); // the tools now take a strip of the box
  }

  onDrag(svg, (dx, dy) => {
    centre.x -= dx / scale;
    centre.y -= dy / scale;
    place();
  });
  return {
    element,
    show(step) {
      choose();
      drawing.show?.(step);
      const changed = [...svg.querySelectorAll(":is(.node.current, .node.hot, .label.hot, .part.hot, .leaf.hot):not(.absent, .absent *)")].at(-1);
      place((changed ?? (scale ? null : svg.querySelector(".node")))?.getBBox());
    },
  };
}
