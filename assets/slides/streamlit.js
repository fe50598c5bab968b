// The entry point on /lessons: a clicker presses the page's own buttons.

import { make } from "../player/dom.js";
import { forFullScreen, toggleFullScreen } from "../player/fullscreen.js";
import { listenForClicker } from "./slides.js";

export default function render({ parentElement: parent }) {
  const listeners = new AbortController();
  const present = forFullScreen(make("button", { type: "button", "data-slides": "" }, "Present"));
  present.addEventListener("click", () => toggleFullScreen());
  parent.querySelector("[data-slides]")?.remove();
  parent.append(present);
  parent.listeners?.abort();
  parent.listeners = listeners;
  listenForClicker((way) => {
    if (document.querySelector("[data-test-script-state=running]")) return; // the last page is still in sight
    document.querySelector(`.st-key-${way > 0 ? "next" : "previous"}-page button`)?.click();
  }, listeners.signal);
  return () => listeners.abort();
}
