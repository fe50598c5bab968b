// Streamlit gets a box's text only once the box loses the focus, and the player gets no keys until then.

const keyOf = (box) => box.closest("[class*=st-key-]")?.className.match(/st-key-(\S+)--/)?.[1];

/** Escape, which closes an editor, and Enter in a one-line box both leave the box. */
export function leaveBoxes() {
  const leave = ({ key, target }) => {
    if (key === "Escape" && target.matches("textarea")) target.blur();
    if (key === "Enter" && target.matches("[data-testid=stTextInput] input")) setTimeout(() => target.blur());
  };
  addEventListener("keydown", leave, { capture: true });
}

/** The second half of a double click on Remove would meet the next file's button. */
export function removeOnce() {
  const ignore = (event) => event.detail > 1 && event.target.closest("[class*=st-key-remove]") && event.stopPropagation();
  addEventListener("click", ignore, { capture: true });
}

/** What has been typed and has not yet reached the server, by the key of its box. */
export class Drafts {
  texts = {};

  constructor(changed) {
    addEventListener("input", ({ target }) => {
      if (!target.matches("textarea, [data-testid=stTextInput] input")) return;
      this.texts[keyOf(target)] = target.value;
      changed();
    });
  }

  /** The server has sent newer work, which holds all but what is still being typed. */
  settle() {
    const typing = document.activeElement && keyOf(document.activeElement);
    this.texts = typing in this.texts ? { [typing]: this.texts[typing] } : {};
  }
}
