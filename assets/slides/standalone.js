// The entry point of an exported lesson. The address holds the page's number, so that Back and a reload work.

import { clamp } from "../player/dom.js";
import { forFullScreen, toggleFullScreen } from "../player/fullscreen.js";
import { Player } from "../player/player.js";
import { listenForClicker } from "./slides.js";

const pages = [...document.querySelectorAll("section")];
const [previous, next] = ["previous", "next"].map((name) => document.getElementById(name));
let current, player;

function showPage(number) {
  const wanted = clamp(number || 1, 1, pages.length);
  if (wanted === current) return;
  current = wanted;
  player?.remove();
  pages.forEach((page, index) => (page.hidden = index + 1 !== current));
  document.body.dataset.page = current;
  document.getElementById("count").textContent = `${current} of ${pages.length}`;
  previous.disabled = current === 1;
  next.disabled = current === pages.length;
  scrollTo(0, 0);
  const page = pages[current - 1];
  const scene = page.querySelector("script");
  player = scene && new Player(page.querySelector(".run"));
  leaveRoom();
  player?.load(JSON.parse(scene.textContent));
}

function turnPage(way) {
  showPage(current + way);
  location.hash = current;
}

function leaveRoom() {
  const run = pages[current - 1].querySelector(".run");
  run?.style.setProperty("--above-player", `${Math.ceil(run.getBoundingClientRect().top + scrollY) + 2}px`);
}

const followAddress = () => showPage(parseInt(location.hash.slice(1)));
previous.addEventListener("click", () => turnPage(-1));
next.addEventListener("click", () => turnPage(1));
forFullScreen(document.getElementById("present")).addEventListener("click", () => toggleFullScreen());
addEventListener("hashchange", followAddress);
addEventListener("resize", leaveRoom);
listenForClicker(turnPage);
followAddress();
