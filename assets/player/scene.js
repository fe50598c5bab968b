// Turns a scene's nodes (gi_core/views/scene.py) into elements that can show any step.
// A mounted node is { element, show(step) }.

import { chart, finished, sparklines } from "./chart.js";
import { button, icon, make, reveal } from "./dom.js";
import { entry } from "./entry.js";
import { hill } from "./hill.js";
import { matrix } from "./matrix.js";
import { probabilities } from "./probabilities.js";
import { field, lights, songs } from "./songs.js";
import { viewport } from "./viewport.js";

export function mount(node, context) {
  if (typeof node === "string") return { element: node };
  if (!Array.isArray(node)) return WIDGETS[node.kind](node, context, (child) => mount(child, context));
  const [selector, attributes, ...children] = node;
  const parts = children.map((child) => mount(child, context));
  const live = parts.filter((part) => part.show);
  return {
    element: make(selector, attributes, ...parts.map((part) => part.element)),
    show: live.length ? (step) => live.forEach((part) => part.show(step)) : undefined,
  };
}

/** Shows one node at a time, whichever `pick(step)` returns. */
function slot(pick, build, inSvg) {
  const element = make(inSvg ? "g" : "span.slot");
  let node, part;
  return {
    element,
    show(step) {
      if (pick(step) !== node) {
        node = pick(step);
        part = build(node);
        element.replaceChildren(part.element);
      }
      part.show?.(step);
    },
  };
}

const WIDGETS = {
  chart,
  entry,
  field,
  finished,
  hill,
  lights,
  matrix,
  probabilities,
  songs,
  sparklines,
  viewport,

  shared: ({ name }, context, build) => build(context.shared[name]),

  frames: ({ frames }, _, build) =>
    slot((step) => frames.findLast(([from]) => from <= step)[1], build, frames[0][1][0]?.startsWith?.("path")),

  chosen: ({ group, nodes }, { memory }, build) => slot(() => nodes[memory[group]] ?? nodes[0], build),

  option({ group, value, count, node }, context, build) {
    const { element, show } = build(node);
    element.addEventListener("click", () => {
      context.memory[group] = value;
      context.redraw();
    });
    return {
      element,
      show(step) {
        const chosen = context.memory[group] < count ? context.memory[group] : 0;
        element.setAttribute("aria-pressed", chosen === value);
        show?.(step);
      },
    };
  },

  timed({ node, start, stop, classes }, _, build) {
    const { element, show } = build(node);
    return {
      element,
      show(step) {
        element.classList.toggle("absent", step < start || step >= (stop ?? Infinity));
        for (const [name, steps] of Object.entries(classes)) element.classList.toggle(name, steps.includes(step));
        show?.(step);
      },
    };
  },

  fixed({ node, step }, _, build) {
    const { element, show } = build(node);
    return { element, show: () => show?.(step) };
  },

  scroller({ node }, _, build) {
    const { element, show } = build(node);
    element.classList.add("scroller");
    return {
      element,
      show(step) {
        show?.(step);
        queueMicrotask(() => reveal(element)); // once all has changed, so that the page is laid out once
      },
    };
  },

  action({ node, message, step, listen }, context, build) {
    const part = build(node);
    part.element.disabled = Boolean(message) && !context.send; // an exported file has no page to ask
    part.element.addEventListener("click", ({ detail }) => {
      if (message && detail > 1) return; // a double click's second half would meet the next scene's button
      if (message) context.send(message);
      else context.jump(step);
      if (listen) part.element.closest(".gi").querySelector(".sound")?.click();
    });
    return part;
  },

  sound: ({ source, label }) => ({
    element: button(".outlined.sound", label, () => new Audio(source).play(), icon("play"), label),
  }),
};
