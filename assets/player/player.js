// The player: a scene's picture above a bar of controls. It never asks the server for a step.

import { button, clamp, icon, make, setAttributes } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { forFullScreen, toggleFullScreen } from "./fullscreen.js";
import { listenForKeys } from "./keys.js";
import { Quiz } from "./quiz.js";
import { mount } from "./scene.js";
import { savePicture } from "./snapshot.js";

const SPEEDS = [0.5, 1, 2, 4, 16, 100];
const FEWEST_SECONDS = 1.5;
const FEW_STEPS = 30; // a slide with no marks goes through so many one by one

const inSlides = () => document.querySelector("[data-slides]") !== null;

export class Player {
  step = 0;
  memory = {}; // the open tab, the hill's camera: what outlives a scene
  #frame = null;
  #listeners = new AbortController();
  #resizes = new ResizeObserver(() => this.show(this.step));

  /** `moved({ run, step })` is called whenever a step is shown, and `switched(on)` when the notation is. */
  constructor(parent, moved, switched) {
    this.moved = moved;
    this.stage = make(".stage");
    this.marks = make(".marks");
    this.scrubber = make("input", { type: "range", min: 0, "aria-label": "Step" });
    this.scrubber.addEventListener("input", () => this.jump(Number(this.scrubber.value)));
    this.counter = make("span.counter");
    this.speed = make("select.outlined", { "aria-label": "Speed", title: "Speed" });
    const toggleNotation = () => {
      this.showNotation(!this.notation);
      switched?.(this.notation);
    };
    this.notationButton = button(".outlined", "Notation: show the formulas", toggleNotation, "Notation");
    this.quizButton = button(".outlined", "What happens next? Ask before each decision", () => this.toggleQuiz(), "Quiz");
    this.forward = button("", "Forward", () => this.jump(this.step + 1), icon("forward"));
    const bar = make(
      ".bar",
      {},
      button("", "First step", () => this.jump(0), icon("first")),
      button("", "Back", () => this.jump(this.step - 1), icon("back")),
      button(".round", "Play or pause", () => this.togglePlay(), icon("play"), icon("pause")),
      this.forward,
      button("", "Last step", () => this.jump(Infinity), icon("last")),
      make(".scrubber", {}, this.marks, this.scrubber),
      this.counter,
      this.speed,
      this.notationButton,
      this.quizButton,
      button(".outlined.png", "Save this picture as PNG", () => savePicture(this.root, `step-${this.step}`), "PNG"),
      forFullScreen(button(".outlined.present", "Present in full screen", () => this.togglePresent(), "Present")),
    );
    this.root = make(".gi.player", { "data-player": "", role: "group", "aria-label": "Player" }, this.stage, bar);
    parent.append(this.root);
    this.showNotation(false);
    listenForKeys(this, this.#listeners.signal);
    this.#resizes.observe(this.stage);
  }

  /** Another view of the same run keeps its place. `send(message)` passes on a click that needs a new scene. */
  load(scene, send) {
    keepingFocus(this.root, this.forward, () => this.#build(scene, send));
  }

  #build(scene, send) {
    const sameRun = scene.run === this.scene?.run;
    this.scene = scene;
    const redraw = () => this.show(this.step);
    const { memory } = this;
    const jump = (step) => this.jump(step);
    const build = (node) => mount(node, { memory, send, shared: scene.shared, redraw, jump });
    this.picture = build(scene.picture);
    this.quiz = new Quiz(scene.questions, build, jump);
    this.quizButton.classList.toggle("absent", !Object.keys(scene.questions).length);
    this.stage.replaceChildren(this.picture.element, this.quiz.panel, this.quiz.verdict);
    this.last = scene.steps - 1;
    this.scrubber.max = this.last;
    this.notationButton.classList.toggle("absent", !scene.has_notation);
    this.#offerSpeeds();
    const at = (step) => ({ style: `left:${(100 * step) / this.last}%` });
    this.marks.replaceChildren(
      ...scene.marks.map((mark) => make("i", at(mark))),
      ...scene.faults.map((fault) => make("b", at(fault), "✗")),
    );
    setAttributes(this.root, { "data-steps": scene.steps, "data-start": scene.start });
    this.quiz.on = scene.quiz;
    if (sameRun) redraw();
    else this.open(scene.start);
  }

  /** None so fast that the whole run would flash by. */
  #offerSpeeds() {
    const speeds = SPEEDS.filter((speed) => speed <= 1 || this.last / (this.scene.pace * speed) >= FEWEST_SECONDS);
    const chosen = speeds.findLast((speed) => speed <= (this.speed.value || 1));
    this.speed.replaceChildren(...speeds.map((speed) => new Option(`${speed}×`, speed, false, speed === chosen)));
    this.speed.classList.toggle("absent", !this.last);
  }

  showNotation(on) {
    this.notation = on;
    this.root.classList.toggle("with-notation", on);
    setAttributes(this.notationButton, { "aria-pressed": on });
    if (this.scene) this.show(this.step);
  }

  /** Goes straight to a step, past any question on the way. */
  open(step) {
    this.step = clamp(step, 0, this.last);
    this.jump(this.step);
  }

  show(step) {
    if (step !== this.step) this.#arrive();
    const { asked } = this.quiz;
    keepingFocus(this.root, this.forward, () => this.#draw(step));
    if (this.quiz.asked !== null && this.quiz.asked !== asked) this.quiz.panel.focus();
  }

  #draw(step) {
    this.step = this.quiz.allow(this.step, clamp(step, 0, this.last));
    this.root.classList.toggle("quizzing", this.quiz.on);
    this.root.classList.toggle("asks", this.quiz.asked !== null);
    setAttributes(this.quizButton, { "aria-pressed": this.quiz.on });
    const { unit, first } = this.scene;
    const count = `${unit} ${this.step + first} of ${this.last + first}`;
    this.counter.textContent = count;
    this.scrubber.value = this.step;
    this.scrubber.style.setProperty("--done", `${(100 * this.step) / (this.last || 1)}%`);
    setAttributes(this.scrubber, { "aria-valuetext": count });
    setAttributes(this.root, { "data-step": this.step });
    this.picture.show?.(this.step);
    this.quiz.show(this.step);
    this.moved?.({ run: this.scene.run, step: this.step });
  }

  /** Motion starts once the step is painted: a frame that starts an animation comes later than a still one. */
  #arrive() {
    this.root.classList.add("arriving");
    requestAnimationFrame(() => setTimeout(() => this.root.classList.remove("arriving")));
  }

  jump(step) {
    this.pause();
    this.show(step);
  }

  /** In slides, a clicker's key that would leave the run is the lesson's. */
  turnsPage(key) {
    return inSlides() && (key === "PageDown" ? this.step === this.last : key === "PageUp" && this.step <= this.scene.start);
  }

  #stops() {
    const { marks, steps, start } = this.scene;
    if (!inSlides()) return marks;
    return marks.length || steps > FEW_STEPS ? [start, ...marks].sort((a, b) => a - b) : [...Array(steps).keys()];
  }

  /** A clicker cannot answer a question, so in slides it shows the answer. */
  nextMark() {
    const { quiz } = this;
    if (quiz.asked === null || !inSlides()) return this.jump(this.#stops().find((stop) => stop > this.step) ?? Infinity);
    quiz.on = false;
    this.jump(quiz.asked);
    quiz.on = true;
    this.show(this.step);
  }

  previousMark() {
    this.jump(this.#stops().findLast((stop) => stop < this.step) ?? 0);
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.root.classList.remove("playing");
  }

  togglePlay() {
    if (this.#frame !== null) return this.pause();
    this.root.classList.add("playing");
    let position = this.step === this.last ? 0 : this.step + 1;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      position += (Math.min(now - before, 250) / 1000) * this.scene.pace * this.speed.value;
      before = now;
      if (Math.floor(position) !== this.step) this.show(Math.floor(position));
      if (this.step === this.last || this.quiz.asked !== null) this.pause();
      else this.#frame = requestAnimationFrame(tick);
    };
    tick();
  }

  toggleQuiz() {
    this.quiz.on = !this.quiz.on;
    this.quiz.reset();
    this.jump(this.step);
  }

  togglePresent() {
    toggleFullScreen(inSlides() ? document.documentElement : this.root);
  }

  remove() {
    this.pause();
    this.#listeners.abort();
    this.#resizes.disconnect();
    this.root.remove();
  }
}
