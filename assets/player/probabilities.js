// Figure 3. Python gives the place and the entropy of every choice of probabilities; this only picks one.
// WebGL is too slow to redraw as the point moves, so the point is projected onto an overlay.

import { make } from "./dom.js";
import { plot } from "./plot.js";

const FIELD_OF_VIEW = Math.PI / 4; // plotly's
const XYZ = ["x", "y", "z"];

const minus = (a, b) => a.map((each, i) => each - b[i]);
const dotProduct = (a, b) => a.reduce((sum, each, i) => sum + each * b[i], 0);
const crossProduct = ([a, b, c], [d, e, f]) => [b * f - c * e, c * d - a * f, a * e - b * d];
const unit = (a) => a.map((each) => each / Math.hypot(...a));

/** From a point in a 3-D figure to pixels. */
function projection({ scene, width, height }) {
  const [eye, centre] = [scene.camera.eye, scene.camera.center].map((point) => XYZ.map((axis) => point[axis]));
  const ahead = unit(minus(centre, eye));
  const right = unit(crossProduct(ahead, XYZ.map((axis) => (scene.camera.up ?? { x: 0, y: 0, z: 1 })[axis])));
  const up = crossProduct(right, ahead);
  return (point) => {
    const inBox = XYZ.map((axis, i) => {
      const [low, high] = scene[`${axis}axis`].range;
      return ((point[i] - low) / (high - low) - 0.5) * scene.aspectratio[axis];
    });
    const seen = minus(inBox, eye);
    const scale = height / 2 / Math.tan(FIELD_OF_VIEW / 2) / dotProduct(seen, ahead);
    return [width / 2 + scale * dotProduct(seen, right), height / 2 - scale * dotProduct(seen, up)];
  };
}

/** A slider that has the focus gets the arrow keys, before the player takes them. */
function keepArrows(event) {
  if (event.key.startsWith("Arrow") && event.target.matches(".probability")) event.stopPropagation();
}

export function probabilities({ triangle, surface, symbols, shares, climb }, _, build) {
  const { x, y, z, customdata } = surface.figure.data[0];
  const parts = shares[0].reduce((a, b) => a + b);
  const nearest = (distance) => shares.reduce((best, _, n) => (distance(n) < distance(best) ? n : best), 0);
  const [flatPoint, highPoint, foot] = [make(".climber"), make(".climber"), make(".foot")];
  const [drop, height] = [make("path"), make("span.height")];
  let chosen, step, frame, project, held;

  const flat = plot(triangle, build, { drawn: (axes) => ((frame = axes), choose(chosen)) });
  const hill = plot(surface, build, {
    adapt({ scene }, width, height) {
      const shrink = Math.min(1, width / height / 1.15, 1.15 - 75 / height); // the camera fits the height, and no labels
      for (const axis of XYZ) scene.aspectratio[axis] *= shrink;
    },
    drawn: (layout) => ((project = projection(layout)), choose(chosen)),
  });
  flat.overlay.append(flatPoint);
  hill.overlay.append(make("svg.drop", { "aria-hidden": true }, drop), foot, highPoint);
  hill.sheet.append(height);

  function dragTo(event) {
    if (!frame) return;
    const box = flat.sheet.getBoundingClientRect();
    const [left, top] = [event.clientX - box.left - frame.left, event.clientY - box.top - frame.top];
    choose(nearest((n) => Math.hypot(frame.across(x[n]) - left, frame.down(y[n]) - top)));
  }
  flat.sheet.addEventListener("pointerdown", (event) => {
    event.preventDefault(); // or plotly would start a drag of its own
    flat.sheet.setPointerCapture(event.pointerId);
    dragTo(event);
  });
  flat.sheet.addEventListener("pointermove", (event) => flat.sheet.hasPointerCapture(event.pointerId) && dragTo(event));

  // The other two keep the proportion that they had when this slider began to move.
  const sliders = [...symbols].map((symbol, i) => {
    const input = make("input.probability", { type: "range", min: 0, max: parts, "aria-label": `Probability of ${symbol}` });
    input.addEventListener("input", () => {
      const next = (i + 1) % 3;
      if (held?.slider !== i) held = { slider: i, share: shares[chosen][i] < parts ? shares[chosen][next] / (parts - shares[chosen][i]) : 0.5 };
      const other = Math.round(held.share * (parts - input.valueAsNumber));
      choose(shares.findIndex((each) => each[i] === input.valueAsNumber && each[next] === other), held);
    });
    input.addEventListener("focus", () => addEventListener("keydown", keepArrows, true));
    input.addEventListener("blur", () => removeEventListener("keydown", keepArrows, true));
    const value = make("b.number");
    return { input, value, element: make(".row", {}, make("span", {}, `p(${symbol})`), input, value) };
  });

  function choose(n, holding) {
    [chosen, held] = [n, holding];
    sliders.forEach(({ input, value }, i) => {
      input.value = input.defaultValue = shares[n][i]; // a saved picture copies only the default
      input.ariaValueText = value.textContent = customdata[n][i].toFixed(2);
    });
    height.textContent = `h = ${z[n].toFixed(2)} bits`;
    const move = (element, [left, top]) => (element.style.translate = `${left}px ${top}px`);
    if (frame) move(flatPoint, [frame.left + frame.across(x[n]), frame.top + frame.down(y[n])]);
    if (!project) return;
    const [above, below] = [z[n], 0].map((level) => project([x[n], y[n], level]));
    move(highPoint, above);
    move(foot, below);
    drop.setAttribute("d", `M${above}L${below}`);
  }

  const left = make(".stack.triangle", {}, flat.element, make(".sliders", {}, ...sliders.map(({ element }) => element)));
  return {
    element: make(".halves.figure3", {}, left, make(".stack", {}, hill.element)),
    show(current) {
      if (current !== step) choose(climb[(step = current)]);
    },
  };
}
