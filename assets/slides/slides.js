// A lesson as slides. The player takes a clicker's keys first, and leaves those that go past its ends.

import { toggleFullScreen } from "../player/fullscreen.js";

/** `turn(1)` goes to the next page and `turn(-1)` to the previous. */
export function listenForClicker(turn, signal) {
  const actions = { PageDown: () => turn(1), PageUp: () => turn(-1), f: toggleFullScreen };
  const onKey = (event) => {
    if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (event.target.closest("textarea, input:not([type=range], [role=combobox]), [role=listbox], [role=dialog], [role=menu]")) return;
    event.preventDefault();
    actions[event.key]();
  };
  document.addEventListener("keydown", onKey, { signal });
}
