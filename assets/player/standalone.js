// The entry point of an exported file, which holds its one scene.

import { Player } from "./player.js";

// In a notebook, an outline shows which player has the keys.
if (window !== top) {
  addEventListener("focus", () => (document.documentElement.style.cssText = "min-height: 100vh; outline: 2px solid; outline-offset: -2px"));
  addEventListener("blur", () => (document.documentElement.style.cssText = ""));
}

new Player(document.querySelector("main")).load(JSON.parse(document.getElementById("scene").textContent));
