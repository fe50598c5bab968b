// Curves drawn up to the current step. Places are percentages of the plot, so it takes any size.

import { clamp, make } from "./dom.js";

const LABEL_GAP = 9;

export function chart({ lines, x, y }) {
  const across = (k) => (100 * (k - x.low)) / (x.high - x.low);
  const down = (value) => (100 * (y.high - value)) / (y.high - y.low);
  const curves = make("svg.curves", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true });
  const cursor = make(".cursor");
  const plot = make(
    ".plot",
    {},
    ...y.ticks.map(([value, text]) =>
      make(value ? ".grid" : ".grid.zero", { style: `top:${down(value)}%` }, make("span.tick", {}, text)),
    ),
    ...x.ticks.map(([k, text]) => make("span.tick.below", { style: `left:${across(k)}%` }, text)),
    cursor,
    curves,
  );
  const drawn = lines.map(({ values, style, label, end }) => {
    const d = "M" + values.map((value, k) => `${across(k).toFixed(2)} ${down(value).toFixed(2)}`).join("L");
    curves.append(make(`path.${style}`, { d }));
    const ranOut = make(`.ran-out.${style}`, { style: `left:${across(end)}%;top:${down(values[end])}%` });
    const [dot, name] = [make(`.dot.${style}`), make(`span.name.${style}`, {}, label)];
    plot.append(ranOut, dot, name);
    return { values, end, ranOut, dot, name };
  });

  return {
    element: make(".chart", {}, plot, make("span.axis", {}, x.title)),
    show(step) {
      const left = `${across(step)}%`;
      cursor.style.left = left;
      curves.style.clipPath = `inset(-9px ${100 - across(step)}% -9px 0)`;
      const ranked = drawn.toSorted((a, b) => b.values[step] - a.values[step]);
      const places = spread(ranked.map(({ values }) => down(values[step])));
      ranked.forEach(({ values, end, ranOut, dot, name }, rank) => {
        ranOut.classList.toggle("absent", end === null || step <= end);
        Object.assign(dot.style, { left, top: `${down(values[step])}%` });
        Object.assign(name.style, { left, top: `${places[rank]}%` });
      });
    },
  };
}

/** Moves rising places apart until their labels no longer overlap. A label with room stays by its curve. */
function spread(places) {
  const stacks = [];
  const top = (stack) => {
    const height = LABEL_GAP * (stack.length - 1);
    return clamp(stack.reduce((sum, place) => sum + place) / stack.length - height / 2, 0, 96 - height);
  };
  for (const place of places) {
    let stack = [place];
    while (stacks.length && top(stacks.at(-1)) + LABEL_GAP * stacks.at(-1).length > top(stack)) stack = [...stacks.pop(), ...stack];
    stacks.push(stack);
  }
  return stacks.flatMap((stack) => stack.map((_, n) => top(stack) + LABEL_GAP * n));
}
