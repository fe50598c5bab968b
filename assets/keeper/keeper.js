// Keeps the work in this browser, and the run in the address. gi_core/ui/keeping.py is the other half.

import { make } from "../player/dom.js";
import { Drafts, leaveBoxes, removeOnce } from "./boxes.js";
import { newName, openStorage, tabNames } from "./storage.js";

const YEAR = 365 * 24 * 3600;

export default function render({ parentElement, data, setTriggerValue }) {
  window.giKeeper ??= new Keeper();
  window.giKeeper.hear(data, (answer) => setTriggerValue("answer", answer));
  if (!window.giKeeper.banner.isConnected) parentElement.append(window.giKeeper.banner);
}

const player = () => document.querySelector("[data-player]")?.dataset;

class Keeper {
  banner = make(".gi-banner", { role: "status" });
  #drafts = new Drafts(() => this.#inTurn(() => this.#store()));
  #others = new BroadcastChannel("gi-explorer");
  #followedALink = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  #turns = Promise.resolve();
  #stored = new Set(); // digests
  #restoring = false;
  #data = {};
  #inMemory; // the last record, for a new session in this same page where there is no storage
  #firstWork; // the offer of earlier work stays until this changes
  #step;

  constructor() {
    leaveBoxes();
    removeOnce();
    setInterval(() => this.#follow(), 200);
    // A connection that comes back may lead to a new session. Wake it now, or it would swallow the next click.
    const app = document.querySelector("[data-test-connection-state]");
    new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && this.answer({})).observe(app, {
      attributeFilter: ["data-test-connection-state"],
    });
    // Saved work holds the step, which only the browser knows.
    addEventListener("click", ({ target }) => target.closest(".st-key-keep") && this.answer({ shown: this.#shownStep() }), true);
    // Another tab has erased everything. This one is still in use, so it keeps its work again.
    this.#others.onmessage = () => this.#inTurn(() => (this.#stored.clear(), this.#store()));
  }

  hear(data, answer) {
    const before = this.#data;
    [this.#data, this.shelf, this.answer] = [data, data.shelf, answer];
    if (data.shelf !== before.shelf) {
      this.#inTurn(() => this.#greet());
    } else if (data.erasures !== before.erasures) {
      this.#inTurn(() => this.#erase());
    } else if (data.work !== before.work || data.touched !== before.touched || data.waiting !== before.waiting) {
      const { texts } = this.#drafts;
      if (data.page !== before.page && Object.keys(texts).length) answer({ typed: texts }); // Back leaves no box
      if (!this.#restoring) this.#drafts.settle();
      this.#restoring = false;
      this.#inTurn(() => this.#store());
    }
    this.#follow();
  }

  /** One job at a time, so that an older record never lands on a newer. */
  #inTurn(job) {
    this.#turns = this.#turns.then(job).catch(() => {
      this.banner.replaceChildren(make("b", {}, "This browser will not keep your work. Save it under Keep."));
      if (!this.#data.waiting) return;
      this.tab = { now: newName() }; // what could not be read is not written over
      this.#answerWith(this.#inMemory ?? {}, false);
    });
  }

  /** A new session knows nothing, so it gets this tab's work. A new tab is offered that of earlier ones. */
  async #greet() {
    this.tab ??= tabNames();
    this.storage ??= await openStorage();
    const records = (await this.storage.records()).sort((a, b) => b.time - a.time);
    const named = (name) => records.find((record) => record.tab === name);
    const own = named(this.tab.now) ?? named(this.tab.before);
    this.#stored = new Set(named(this.tab.now)?.files);
    if (own) return this.#giveBack(own, false);
    if (this.#data.waiting || this.#inMemory) this.#answerWith(this.#inMemory ?? {}, false);
    if (records.length && !this.#inMemory) this.#offer(records);
    this.#followedALink = false;
    await this.#store();
  }

  /** Over a bad connection it goes on trying, since to start without the work would be to lose it. */
  async #giveBack(record, earlier) {
    const { shelf } = this;
    for (const digest of record.files) {
      const body = await this.storage.file(record.tab, digest);
      let response;
      while (body && !(response = await fetch(`${shelf}/${digest}`, { method: "PUT", body }).catch(() => null))?.ok) {
        if (response?.status === 413) throw new RangeError("too large");
        await new Promise((resolve) => setTimeout(resolve, 1000));
        if (shelf !== this.shelf) return; // a newer session is greeted next
      }
    }
    this.#answerWith(record, earlier);
  }

  #answerWith({ work = null, version, drafts = {}, step = null }, earlier) {
    this.#drafts.texts = { ...drafts, ...this.#drafts.texts };
    this.#restoring = work !== null;
    this.answer({ work, version, drafts: this.#drafts.texts, step, earlier, followed: this.#followedALink });
    this.#followedALink = false;
  }

  #offer(records) {
    const when = ({ time }) => new Date(time).toLocaleString([], { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
    const choice = make("select", { "aria-label": "Earlier work" }, ...records.map((record) => new Option(when(record))));
    const button = (label, job) => {
      const element = make("button", { type: "button" }, label);
      element.addEventListener("click", () => (this.banner.replaceChildren(), this.#inTurn(job)));
      return element;
    };
    const open = button("Open earlier work", () => this.#giveBack(records[choice.selectedIndex], true));
    const hide = button("✕", () => {});
    hide.ariaLabel = "Not now";
    this.banner.replaceChildren(choice, open, button("Start afresh", () => this.#erase()), hide);
  }

  async #store() {
    const { shelf, files, version, cookie, waiting, work, touched } = this.#data;
    if (waiting || this.#restoring || !(touched || Object.keys(this.#drafts.texts).length)) return;
    const record = { work, version, files, drafts: this.#drafts.texts, step: this.#step, time: Date.now() };
    this.#inMemory = record;
    document.cookie = `${cookie}=1; path=/; max-age=${YEAR}; samesite=strict`;
    const added = new Map();
    for (const digest of files.filter((each) => !this.#stored.has(each))) {
      const response = await fetch(`${shelf}/${digest}`).catch(() => null);
      if (!response?.ok) return; // newer work is on its way, or the session has ended
      added.set(digest, await response.blob());
    }
    await this.storage.save({ ...record, tab: this.tab.now }, added, [...this.#stored].filter((each) => !files.includes(each)));
    this.#stored = new Set(files);
    if (work !== (this.#firstWork ??= work) || !this.banner.querySelector("select")) this.banner.replaceChildren();
  }

  async #erase() {
    [this.#drafts.texts, this.#inMemory] = [{}, undefined];
    document.cookie = `${this.#data.cookie}=; path=/; max-age=0`;
    await this.storage.erase();
    this.#stored.clear();
    this.#others.postMessage("erased");
    this.banner.replaceChildren();
  }

  /** Replacing the address, where Streamlit would push a new one, leaves Back to go back a page. */
  #follow() {
    const { page, link, is_usual, waiting } = this.#data;
    const isSettled = document.querySelector('[data-test-script-state="notRunning"]');
    if (waiting || !isSettled || !location.pathname.endsWith(`/${page}`)) return;
    const { step, start } = player() ?? {};
    const query = new URLSearchParams(location.search);
    for (const name of ["s", "step"]) query.delete(name);
    if (!is_usual || step !== start) {
      query.set("s", link);
      if (step && link !== "none") query.set("step", step);
    }
    const address = `${location.pathname}${query.size ? "?" : ""}${query}`;
    if (address !== location.pathname + location.search) history.replaceState(history.state, "", address);
    if (this.#shownStep() !== this.#step) {
      this.#step = this.#shownStep();
      this.#inTurn(() => this.#store());
    }
  }

  #shownStep() {
    return player() ? Number(player().step) : null;
  }
}
