// The entry point of the Streamlit component. Streamlit calls it again on every change of data.

import { make } from "./dom.js";
import { Player } from "./player.js";
import { mount } from "./scene.js";

export default function render({ parentElement: parent, data, setTriggerValue }) {
  if (parent.shown !== data.scene) {
    parent.shown = data.scene;
    const scene = JSON.parse(data.scene);
    const send = data.listens && ((message) => setTriggerValue("message", message));
    if (scene.steps) {
      const left = lastPlace();
      if (!parent.player) fillScreen(parent);
      const switched = (on) => setTriggerValue("notation", { on });
      parent.player ??= new Player(parent, keepPlace.bind(null, location.pathname), switched);
      parent.player.load(scene, send);
      if (left?.run === scene.run && left.step !== parent.player.step) parent.player.open(left.step);
    } else {
      showStill(parent, scene, send);
    }
  }
  if (parent.player && parent.notation !== data.notation) parent.player.showNotation((parent.notation = data.notation));
  if (data.cue !== null) parent.player?.open(data.cue);
  return () => {
    parent.player?.remove();
    parent.resizes?.disconnect();
    parent.player = parent.shown = parent.notation = undefined;
  };
}

/** The player gets the height that is left by whatever stands above it, such as a toolbar or a lesson's text. */
function fillScreen(parent) {
  const page = parent.closest("[data-testid=stMainBlockContainer]");
  const measure = () => {
    const above = parent.getBoundingClientRect().top - page.getBoundingClientRect().top;
    parent.style.setProperty("--above-player", `${Math.ceil(above) + 2}px`);
  };
  parent.resizes?.disconnect();
  parent.resizes = new ResizeObserver(() => requestAnimationFrame(measure));
  parent.resizes.observe(page);
  measure();
}

// Each page of a tab remembers its step, through a reload or a visit to another page. Where the browser
// refuses to store, the keeper says so.

function lastPlace() {
  try {
    return JSON.parse(sessionStorage.getItem(`gi step ${location.pathname}`));
  } catch {
    return null;
  }
}

function keepPlace(path, place) {
  try {
    sessionStorage.setItem(`gi step ${path}`, JSON.stringify(place));
  } catch {
    // see above
  }
}

function showStill(parent, { picture, start }, send) {
  const still = mount(picture, { memory: {}, send });
  const root = make(".gi.still", {}, still.element);
  parent.querySelector(".still")?.remove();
  parent.append(root);
  still.show?.(start);
  parent.resizes?.disconnect();
  parent.resizes = new ResizeObserver(() => still.show?.(start));
  parent.resizes.observe(root);
}
