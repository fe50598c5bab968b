// Curves up to the current step: a clip uncovers plotly's lines, and a cursor, dots and names follow it.

import { clamp, fontSize, make } from "./dom.js";
import { halved, plot } from "./plot.js";

const DRAW_AHEAD_MS = 60;

const colourOf = ({ line }, dark) => `--light:${line.color};--dark:${dark[line.color]}`;

const xsOf = ({ data: [first] }) => first.x ?? first.y.map((_, k) => k);
const percent = (value, [from, to]) => ((100 * (value - from)) / (to - from)).toFixed(2);
const uncover = (svg, share) => (svg.style.clipPath = `inset(-9px ${100 - 100 * share}% -9px 0)`);

export function chart(node, _, build) {
  const { figure, labels, stops, dark } = node;
  const curves = labels.map((label, i) => {
    const style = colourOf(figure.data[i], dark);
    return { values: figure.data[i].y, dot: make(".dot", { style }), name: make("span.name", { style }, label) };
  });
  const xs = xsOf(figure);
  const [cursor, clip] = [make(".cursor"), make("rect", { x: -20, y: -20, width: 0, height: 9999 })];
  let point = 0;
  let frame, gap, sketched;

  const { element, sheet, overlay } = plot(node, build, {
    adapt(layout, width) {
      const names = curves.map(({ name }) => name);
      const widest = () => Math.max(...names.map((name) => name.scrollWidth));
      overlay.classList.remove("crowded");
      overlay.classList.toggle("crowded", widest() > 0.35 * width);
      layout.margin.r = Math.min(widest() + 1.2 * fontSize(element), 0.45 * width);
      overlay.style.setProperty("--room", `${layout.margin.r}px`);
      layout.annotations = [];
      layout.yaxis.title.text = "";
      gap = 1.2 * fontSize(names[0]);
    },
    sketch(axes) {
      sketched ??= bareCurves(node);
      sketched.style.cssText = `width:${axes.width}px;height:${axes.height}px`;
      overlay.prepend(sketched);
      follow(axes);
    },
    drawn(axes) {
      sketched = sketched?.remove();
      follow(axes);
    },
    closer({ x, y }) {
      const range = x[1] - x[0] > 2 ? halved(x, xs[point]) : x;
      const seen = curves.flatMap(({ values }) => values.filter((_, k) => (xs[k + 1] ?? Infinity) > range[0] && (xs[k - 1] ?? -1) < range[1]));
      const [low, high] = [seen.reduce((a, b) => Math.min(a, b)), seen.reduce((a, b) => Math.max(a, b))];
      return { x: range, y: low < high ? [low - (high - low) / 20, high + (high - low) / 20] : y };
    },
    events: {
      // What is still covered has no values to show.
      plotly_beforehover({ type, clientX, target }) {
        const isCovered = type === "mousemove" && clientX > overlay.getBoundingClientRect().left + frame?.across(xs[point]) + 12;
        if (isCovered) window.Plotly.Fx.unhover(target.closest(".graph"));
        return !isCovered;
      },
    },
  });
  const id = `gi-clip-${Math.random().toString(36).slice(2)}`; // a page may hold many players
  sheet.style.setProperty("--clip", `url(#${id})`);
  sheet.append(make("svg.clips", { "aria-hidden": true }, make("clipPath", { id }, clip)));
  overlay.append(cursor, ...curves.flatMap(({ dot, name }) => [dot, name]));

  function follow(axes) {
    frame = axes;
    overlay.style.cssText += `;left:${frame.left}px;top:${frame.top}px;visibility:inherit`;
    cursor.style.height = `${frame.height}px`;
    place();
  }

  function place() {
    const { across, down, width, height } = frame;
    const x = across(xs[point]);
    clip.setAttribute("width", Math.max(x + 20, 0));
    if (sketched) uncover(sketched, x / width);
    cursor.style.translate = `${x}px`;
    cursor.classList.toggle("absent", x < -1 || x > width + 1);
    const inSight = Math.min(point, Math.max(xs.findLastIndex((each) => each <= frame.x[1]), 0));
    const ranked = curves.toSorted((a, b) => b.values[inSight] - a.values[inSight]);
    const places = spread(ranked.map(({ values }) => down(values[inSight])), gap, height - gap / 2);
    ranked.forEach(({ values, dot, name }, rank) => {
      const y = down(values[point]);
      dot.classList.toggle("absent", x < -1 || x > width + 1 || y < 0 || y > height);
      dot.style.translate = `${x}px ${y}px`;
      name.style.translate = `${clamp(x, 0, width)}px ${places[rank]}px`;
    });
  }

  return {
    element,
    show(step) {
      point = stops.length ? stops[Math.min(step, stops.length - 1)] : step;
      if (frame) place();
    },
  };
}

/** Moves rising places apart until their labels no longer overlap. A label with room stays by its curve. */
function spread(places, gap, lowest) {
  const stacks = [];
  const top = (stack) => {
    const height = gap * (stack.length - 1);
    return clamp(stack.reduce((sum, place) => sum + place) / stack.length - height / 2, 0, lowest - height);
  };
  for (const place of places) {
    let stack = [place];
    while (stacks.length && top(stacks.at(-1)) + gap * stacks.at(-1).length > top(stack)) stack = [...stacks.pop(), ...stack];
    stacks.push(stack);
  }
  return stacks.flatMap((stack) => stack.map((_, n) => top(stack) + gap * n));
}

/** A chart for each step. Those of the steps before and after lie ready, out of sight. */
export function finished({ charts }, _, build) {
  const element = make(".finished");
  const ready = new Map();
  let timer;
  function prepare(step) {
    if (!charts[step] || ready.has(step)) return;
    const part = build(charts[step]);
    part.show(0);
    part.element.classList.add("waiting");
    element.append(part.element);
    ready.set(step, part.element);
  }
  return {
    element,
    show(step) {
      prepare(step);
      for (const [other, each] of ready) each.classList.toggle("waiting", other !== step);
      element.classList.toggle("empty", !charts[step]);
      clearTimeout(timer);
      timer = setTimeout(() => {
        for (const [other, each] of ready) if (Math.abs(other - step) > 1 && ready.delete(other)) each.remove();
        [step + 1, step - 1].forEach(prepare);
      }, DRAW_AHEAD_MS);
    },
  };
}

/** A chart's curves without plotly, for a small panel and while plotly.js loads. They take any size. */
function bareCurves({ figure, labels, dark }) {
  const [xs, { xaxis, yaxis }] = [xsOf(figure), figure.layout];
  const paths = figure.data.slice(0, labels.length).map((curve) => {
    const d = "M" + curve.y.map((value, k) => `${percent(xs[k], xaxis.range)} ${percent(value, yaxis.range.toReversed())}`).join("L");
    return make("path", { d, style: `${colourOf(curve, dark)};stroke-dasharray:${curve.line.dash}` });
  });
  return make("svg.bare", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true }, ...paths);
}

export function sparklines({ name }, { shared }) {
  const { figure, labels, dark } = shared[name];
  const [last, lines] = [figure.layout.xaxis.range[1], bareCurves(shared[name])];
  const top = (value) => `${percent(value, figure.layout.yaxis.range.toReversed())}%`;
  const dots = labels.map((_, i) => make(".dot", { style: colourOf(figure.data[i], dark) }));
  return {
    element: make(".sparklines", {}, make(".zero", { style: `top:${top(0)}` }), lines, ...dots),
    show(step) {
      uncover(lines, step / last);
      dots.forEach((dot, i) => Object.assign(dot.style, { left: `${(100 * step) / last}%`, top: top(figure.data[i].y[step]) }));
    },
  };
}
