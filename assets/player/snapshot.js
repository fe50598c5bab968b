// Saves what the player shows as a PNG, by drawing a copy of its markup inside an SVG image.

import { make } from "./dom.js";

const SHARPNESS = 2;
const MARGIN = 24;

/** The file is named after the counter: "Rule 12 of 60" gives rule-12.png. */
export async function savePicture(root) {
  const name = root.querySelector(".counter").textContent.split(" ", 2).join("-").toLowerCase();
  const { width, height } = root.getBoundingClientRect();
  const stage = root.querySelector(".stage").getBoundingClientRect();
  const copy = copyOf(root, stage.width, stage.height);
  await paintSurfaces(root, copy);
  const background = getComputedStyle(root).backgroundColor;
  const sheet = [...document.querySelectorAll("style")].find((style) => style.textContent.includes(".gi.player"));
  copy.prepend(make("style", {}, await fontsInUse(), sheet.textContent));
  const svg = make("svg", { width, height }, make("foreignObject", { width, height }, copy));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode();

  const canvas = make("canvas", { width: SHARPNESS * (stage.width + 2 * MARGIN), height: SHARPNESS * (stage.height + 2 * MARGIN) });
  const pen = canvas.getContext("2d");
  pen.fillStyle = background;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SHARPNESS, SHARPNESS);
  pen.drawImage(image, MARGIN, MARGIN);
  make("a", { href: canvas.toDataURL("image/png"), download: `${name}.png` }).click();
}

/** The stage without its controls, with all that it inherits from the page. */
function copyOf(root, width, height) {
  const [copy, style] = [root.cloneNode(true), getComputedStyle(root)];
  copy.style.cssText = `width:${width}px;height:${height}px;min-height:0`;
  for (const name of ["font-size", "color-scheme", "--st-font", "--st-code-font"]) {
    copy.style.setProperty(name, style.getPropertyValue(name));
  }
  copy.classList.add("snapshot");
  copy.classList.remove("playing");
  const scrolled = [...root.querySelectorAll(".scroller")];
  copy.querySelectorAll(".scroller").forEach((box, i) => {
    for (const child of box.children) child.style.translate = `${-scrolled[i].scrollLeft}px ${-scrolled[i].scrollTop}px`;
  });
  for (const tabs of copy.querySelectorAll(".tabs")) tabs.style.visibility = "hidden";
  copy.replaceChildren(copy.querySelector(".stage"));
  return copy;
}

/** A copy of a WebGL canvas is blank, so plotly draws each 3-D figure again as an image. */
async function paintSurfaces(root, copy) {
  const [graphs, copies] = [root, copy].map((each) => each.querySelectorAll(".graph:has(.gl-container canvas)"));
  for (const [i, graph] of graphs.entries()) {
    const { clientWidth: width, clientHeight: height } = graph;
    const src = await window.Plotly.toImage(graph, { format: "png", width, height, scale: SHARPNESS });
    copies[i].replaceChildren(make("img", { src, width, height }));
  }
}

/** An SVG image may load nothing, so it must hold the page's fonts. One that cannot be fetched is left out. */
async function fontsInUse() {
  const bare = (family) => family.replaceAll('"', "");
  const loaded = new Set([...document.fonts].filter(({ status }) => status === "loaded").map(({ family }) => bare(family)));
  const faces = [...document.styleSheets]
    .filter(({ href }) => !href || href.startsWith(location.origin))
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule && loaded.has(bare(rule.style.fontFamily)))
    .filter(({ style }) => style.fontStyle !== "italic" && !style.fontFamily.includes("Material"));
  const inlined = await Promise.allSettled(
    faces.map(async ({ cssText, parentStyleSheet }) => {
      const [, url] = cssText.match(/url\("(.*?)"\)/);
      const file = await (await fetch(new URL(url, parentStyleSheet.href ?? location))).blob();
      const reader = new FileReader();
      await new Promise((done) => ((reader.onloadend = done), reader.readAsDataURL(file)));
      return cssText.replace(url, reader.result);
    }),
  );
  return inlined.map(({ value }) => value ?? "").join("\n");
}
