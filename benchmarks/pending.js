// Gives a page `settled()`, which waits for all that the page has begun: runs of the app, requests,
// storing, short timers, and whatever is still loading. benchmarks/harness.py puts it in.

window.settled ??= (() => {
  const SHORT_MS = 250; // Streamlit puts off some answers to a click or a key by up to this
  const [RERUN, RUN_BEGINS, RUN_ENDS, CUT_SHORT] = [11, 4, 6, 2]; // from Streamlit's BackMsg and ForwardMsg
  const LOADING = [
    "#root:empty",
    "[data-test-script-state]:not([data-test-script-state=notRunning])",
    "[data-testid=stSkeleton]",
    ".stApp:has(.st-key-corner):not(:has(.st-key-page))", // the work is on its way back
    ".st-key-corner:not(:has(.gi-banner))",
    ".st-key-player:not(:has(.gi))",
    ".chart[aria-busy=true]",
  ].join();
  const pending = new Set();
  const { setTimeout: later, clearTimeout: cancel, fetch: request } = window;

  window.setTimeout = (act, delay = 0, ...rest) => {
    const timer = later(() => (pending.delete(timer), act(...rest)), delay);
    if (delay <= SHORT_MS) pending.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => (pending.delete(timer), cancel(timer));
  window.fetch = (...given) => {
    const response = request(...given).finally(() => pending.delete(response));
    pending.add(response);
    return response;
  };

  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    const begun = transaction.apply(this, given);
    pending.add(begun);
    for (const end of ["complete", "abort"]) begun.addEventListener(end, () => pending.delete(begun));
    return begun;
  };

  /** The fields of a protocol buffer, each with its number or its length. */
  function fieldsOf(bytes) {
    const fields = new Map();
    let at = 0;
    const number = () => (bytes[at] < 128 || at >= bytes.length ? bytes[at++] : bytes[at++] - 128 + 128 * number());
    while (at < bytes.length) {
      const [tag, value] = [number(), number()];
      fields.set(tag >> 3, value);
      if (tag % 8 === 2) at += value;
    }
    return fields;
  }

  let asked = 0; // runs that have not begun
  let hasBegun = false;

  function hear({ data, target: socket }) {
    const fields = fieldsOf(new Uint8Array(data));
    if (fields.has(RUN_BEGINS)) [asked, hasBegun] = [Math.max(0, asked - 1), true];
    if (!hasBegun || !fields.has(RUN_ENDS) || fields.get(RUN_ENDS) === CUT_SHORT) return;
    if (asked) setTimeout(() => {}, SHORT_MS); // either one run answered two requests, or another follows
    asked = 0;
    pending.delete(socket);
  }

  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    if (this.url.endsWith("/stream") && fieldsOf(data).has(RERUN)) {
      [asked, hasBegun] = [asked + 1, false];
      pending.add(this);
      this.addEventListener("message", hear);
      this.addEventListener("close", () => pending.delete(this));
    }
    send.call(this, data);
  };

  const frame = () => new Promise((done) => requestAnimationFrame(() => later(done)));
  return async (seconds) => {
    const deadline = performance.now() + 1000 * seconds;
    for (let calm = 0; calm < 2; ) {
      await frame();
      const awaited = document.querySelector(LOADING)?.cloneNode().outerHTML ?? [...pending][0];
      calm = awaited ? 0 : calm + 1;
      if (awaited && performance.now() > deadline) throw new Error(`Still waiting for ${awaited}`);
      if (awaited) await new Promise((done) => later(done, 30));
    }
  };
})();
