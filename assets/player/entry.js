// A box for one example, with keys for symbols that no keyboard has.

import { make } from "./dom.js";

let wasTyping = false; // an answer mounts a new scene, whose box takes the focus over

export function entry({ hint, keys, buttons }, context, build) {
  const box = make("input", { type: "text", placeholder: hint, "aria-label": hint, maxlength: 60, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  if (keys.length) box.setAttribute("inputmode", "none");
  const send = ([name, ...rest]) => {
    if (!box.value.trim()) return box.focus();
    wasTyping = document.activeElement === box;
    context.send([name, box.value, ...rest]);
    box.value = "";
  };
  const pressing = (element, act) => {
    element.addEventListener("click", act);
    return element;
  };
  box.addEventListener("keydown", ({ key, isComposing }) => key === "Enter" && !isComposing && send(buttons[0][1]));
  const beads = keys.map(([text, node]) => pressing(build(node).element, () => (box.value += text)));
  const erase = pressing(make("button.outlined", { type: "button" }, "Erase"), () => (box.value = box.value.slice(0, -1)));
  const senders = buttons.map(([label, message]) => pressing(make("button.outlined", { type: "button" }, label), () => send(message)));
  const element = make(".stack.entry", {}, ...(beads.length ? [make(".row.keys", {}, ...beads, erase)] : []), box, make(".row.senders", {}, ...senders));
  if (!context.send) element.classList.add("absent");
  return {
    element,
    show() {
      if (wasTyping) box.focus({ preventScroll: true });
      wasTyping = false;
    },
  };
}
