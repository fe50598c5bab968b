// The confusion matrix. Buttons lie over plotly's cells: they light the current one and serve the keyboard.

import { reveal } from "./dom.js";
import { halved, plot } from "./plot.js";

const LEAST_CELL = 1.9; // em; a larger matrix scrolls

/** A range, moved to the edges of cells. */
function wholeCells([from, to]) {
  const count = Math.ceil(Math.abs(to - from));
  const low = Math.round((from + to - count + 1) / 2) - 0.5;
  return from < to ? [low, low + count] : [low + count, low];
}

export function matrix(node, _, build) {
  const cells = node.cells.map((cell) => ({ ...cell, ...build(cell.node) }));
  const current = () => cells.find(({ element }) => element.classList.contains("hot")) ?? cells[0];
  const { element, sheet, overlay } = plot(node, build, {
    drawn({ left, top, width, height, across, down }) {
      overlay.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
      for (const { row, column, element } of cells) {
        const [x, y] = [across(column - 0.5), down(row - 0.5)];
        element.style.cssText = `left:${x}px;top:${y}px;width:${across(column + 0.5) - x}px;height:${down(row + 0.5) - y}px`;
      }
      reveal(room);
    },
    closer: ({ x, y }) => (x[1] - x[0] > 2 ? { x: wholeCells(halved(x, current().column)), y: wholeCells(halved(y, current().row)) } : { x, y }),
    events: {
      plotly_click: ({ points: [{ x, y }] }) => cells.find(({ row, column }) => row === y && column === x)?.element.click(),
    },
  });
  const { text, textfont } = node.figure.data[0];
  const longest = Math.max(...node.figure.layout.yaxis.ticktext.map((name) => name.length));
  const names = 2 + 0.55 * longest;
  const room = sheet.parentElement;
  element.classList.add("matrix");
  room.classList.add("scroller");
  room.tabIndex = 0;
  sheet.style.minWidth = `${names + LEAST_CELL * text.length}em`;
  sheet.style.minHeight = `${(node.figure.layout.xaxis.tickangle ? names : 4) + 0.8 * LEAST_CELL * text.length}em`;
  overlay.append(...cells.map((cell) => cell.element));
  element.style.setProperty("--digits", `${textfont.size / 16}em`);

  return {
    element,
    show(step) {
      for (const cell of cells) cell.show(step);
      queueMicrotask(() => reveal(room));
    },
  };
}
