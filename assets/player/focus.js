// A redraw may remove or hide the control that has the focus. Its user should not have to start again.

const controls = (root) => [...root.querySelectorAll("button, [tabindex='0']")];
const isVisible = (element) => element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";

/** Runs `redraw`. A lost focus goes to the control that now has the same words, or else to `fallback`. */
export function keepingFocus(root, fallback, redraw) {
  const held = document.activeElement;
  const inside = root.contains(held);
  redraw();
  if (!inside || isVisible(held)) return;
  const twins = controls(root).filter((other) => other.tagName === held.tagName && other.textContent === held.textContent);
  for (const next of [...twins, fallback]) {
    if (root.contains(document.activeElement) && document.activeElement !== held) return;
    next.focus({ preventScroll: true });
  }
}
