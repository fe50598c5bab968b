// The player's keys work wherever the focus is, except where the focused thing needs them itself.

export function listenForKeys(player, signal) {
  const actions = {
    ArrowRight: () => player.jump(player.step + 1),
    ArrowLeft: () => player.jump(player.step - 1),
    ArrowDown: () => player.jump(player.step + 1),
    ArrowUp: () => player.jump(player.step - 1),
    PageDown: () => player.nextMark(),
    PageUp: () => player.previousMark(),
    Home: () => player.jump(0),
    End: () => player.jump(Infinity),
    " ": () => player.togglePlay(),
    f: () => player.togglePresent(),
    q: () => player.toggleQuiz(),
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [n, () => player.quiz.choose(n - 1)])),
  };
  // Someone who tabbed to a control means to work it. A control that was clicked merely kept the focus.
  let tabbed = false;
  const options = { capture: true, signal };
  document.addEventListener("pointerdown", () => (tabbed = false), options);
  document.addEventListener(
    "keydown",
    (event) => {
      tabbed ||= event.key === "Tab";
      if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey || !player.root.isConnected) return;
      if (needsKey(event.composedPath()[0], event.key, tabbed, player.root)) return;
      if (player.turnsPage(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      actions[event.key]();
    },
    options,
  );
}

function needsKey(target, key, tabbed, root) {
  if (target.closest("[role=listbox], [role=dialog], [role=menu]")) return true;
  const opens = key === " " || key === "ArrowDown" || key === "ArrowUp";
  if (target.matches("[role=combobox], select")) return target.ariaExpanded === "true" || (tabbed && opens);
  if (target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])")) return true;
  if (target.matches("[type=range], [type=radio], [role=radio], [role=slider]") && !root.contains(target)) return tabbed;
  if (!tabbed) return false;
  const arrow = key.startsWith("Arrow");
  if (target.matches(".hill > .canvas, .cropped > .canvas")) return arrow;
  if (target.matches(".scroller")) return opens || (arrow && target.scrollWidth > target.clientWidth);
  if (!root.contains(target) && target.matches("[role=tab], [role=grid], [role=grid] *")) return true;
  return key === " " && target.matches("button, input, summary");
}
