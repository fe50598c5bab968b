// Makes elements. Text only ever enters the page as text nodes, so users' symbols stay text.

const SVG_TAGS = new Set("svg g path rect ellipse circle text defs clipPath linearGradient stop foreignObject".split(" "));

/** `make("span.chip.hot", { title: "new" }, "ab")` is <span class="chip hot" title="new">ab</span>. */
export function make(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  if (classes.length) element.classList.add(...classes);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

const ICONS = {
  first: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  back: "M15.5 4l2 2-6 6 6 6-2 2-8-8z",
  play: "M8 4.5v15L20 12z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  forward: "M8.5 4l-2 2 6 6-6 6 2 2 8-8z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10.5-7z",
};

export function icon(name) {
  return make(`svg.icon.${name}`, { viewBox: "0 0 24 24", "aria-hidden": true }, make("path", { d: ICONS[name] }));
}

export function button(selector, label, action, ...children) {
  const element = make(`button${selector}`, { type: "button", title: label, "aria-label": label }, ...children);
  element.addEventListener("click", action);
  return element;
}

const NUDGES = { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] };

/** Calls `move(dx, dy)` as the pointer drags across `element`, or as the arrow keys stand in for it. */
export function onDrag(element, move) {
  let first, last;
  setAttributes(element, { tabindex: 0, "aria-description": "The arrow keys move this picture." });
  element.addEventListener("keydown", (event) => {
    if (!NUDGES[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    move(...NUDGES[event.key]);
  });
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    first = last = event;
  });
  // A swipe that turns out to scroll the page leaves the picture as it was.
  element.addEventListener("pointercancel", () => move(first.clientX - last.clientX, first.clientY - last.clientY));
  element.addEventListener("pointermove", (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    move(event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  });
}

/** Scrolls `element` to what just changed in it. */
export function reveal(element) {
  const target = [...element.querySelectorAll(".hot, .current")].at(-1)?.getBoundingClientRect();
  if (!target) return;
  const box = element.getBoundingClientRect();
  element.scrollBy(
    Math.min(Math.max(target.right - box.right, 0), target.left - box.left), // its start stays in sight
    Math.max(target.bottom - box.bottom, 0) + Math.min(target.top - box.top, 0),
  );
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const fontSize = (element) => parseFloat(getComputedStyle(element).fontSize);
