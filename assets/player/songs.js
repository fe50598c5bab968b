// Plays songs. Python says which samples go where (gi_core/views/songs/takes.py); this pastes and follows them.

let speakers; // the page's one AudioContext, made at the first click

/** A picture in which `data-hear="take start stop"` plays notes, and `data-note="take note"` follows one. */
export function songs({ node, sound, rate, takes }, context, build) {
  const { element, show } = build(node);
  let decoded, playing;

  function decode() {
    const bytes = Uint8Array.from(atob(sound), (letter) => letter.charCodeAt(0));
    return new OfflineAudioContext(1, 1, rate).decodeAudioData(bytes.buffer); // at its own rate, so sample for sample
  }

  async function play(target) {
    const again = playing?.target === target && target.matches(".plays");
    stop();
    if (again) return;
    const [take, start = 0, end] = target.dataset.hear.split(" ").map(Number);
    const notes = takes[take].slice(start, end);
    const ours = (playing = { target });
    speakers ??= new AudioContext();
    const [samples] = await Promise.all([sound && (decoded ??= decode()), speakers.resume()]);
    if (playing !== ours) return;
    const buffer = pasted(notes, samples, rate);
    ours.source = new AudioBufferSourceNode(speakers, { buffer });
    ours.source.connect(speakers.destination);
    ours.source.start();
    target.classList.add("heard");
    const began = speakers.currentTime;
    const tick = () => {
      if (playing !== ours) return;
      const seconds = speakers.currentTime - began;
      if (seconds > buffer.duration || !element.isConnected) return stop();
      const at = notes[0][2] + seconds * rate;
      follow(take, start + notes.findLastIndex((note) => note[2] <= at), at);
      requestAnimationFrame(tick);
    };
    tick();
  }

  function follow(take, note, at) {
    const cursor = element.querySelector(`.cursor[data-take="${take}"]`);
    if (cursor) {
      cursor.style.left = `${(100 * at) / cursor.dataset.samples}%`;
      cursor.classList.add("sounding");
      keepInSight(cursor);
    }
    if (playing.note === note) return;
    playing.note = note;
    element.querySelector("[data-note].sounding")?.classList.remove("sounding");
    const marked = element.querySelector(`[data-note="${take} ${note}"]`);
    marked?.classList.add("sounding");
    if (marked?.matches(".letters *")) keepInSight(marked);
    context.light?.(takes[take][note][3]);
  }

  function stop() {
    playing?.source?.stop();
    playing = undefined;
    for (const marked of element.querySelectorAll(".sounding, .heard")) marked.classList.remove("sounding", "heard");
    context.light?.(0);
  }

  function another(card) {
    const next = card.nextElementSibling ?? card.parentElement.firstElementChild;
    card.classList.add("absent");
    next.classList.remove("absent");
    next.querySelector(".another").focus();
    play(next.querySelector(".plays"));
  }

  element.addEventListener("click", ({ target, clientX, clientY }) => {
    // The graph holds on to the pointer, for dragging, so its labels get no click of their own.
    const under = target.matches(".canvas") ? document.elementFromPoint(clientX, clientY) : target;
    if (under?.closest("[data-hear]")) play(under.closest("[data-hear]"));
    else if (target.matches(".another")) another(target.closest(".new-song"));
  });
  return { element, show };
}

function pasted(notes, samples, rate) {
  const first = notes[0][2];
  const length = Math.max(1, ...notes.map(([, length, at]) => at + length - first));
  const buffer = new AudioBuffer({ length, sampleRate: rate });
  for (const [source, length, at] of samples ? notes : []) {
    buffer.copyToChannel(samples.getChannelData(0).subarray(source, source + length), 0, at - first);
  }
  return buffer;
}

/** Turns its scroller to the next page, and never moves the page itself. */
function keepInSight(element) {
  const scroller = element.closest(".scroller");
  const [own, box] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (own.left < box.left || own.right > box.right) scroller.scrollLeft += own.left - box.left - 20;
  if (own.top < box.top || own.bottom > box.bottom) scroller.scrollTop += own.top - box.top;
}

/** A picture whose step is set by the note that sounds, not by the player. */
export function lights({ node }, context, build) {
  const { element, show } = build(node);
  let lit = 0;
  context.light = (step) => element.isConnected && show((lit = step));
  return { element, show: () => show(lit) };
}

/** A box or a menu that sends its value. It goes back to what it was, for the page may refuse. */
export function field({ node, message }, context, build) {
  const { element } = build(node);
  element.disabled = !context.send;
  const given = element.value;
  element.addEventListener("change", () => {
    context.send([...message, element.value]);
    element.value = given;
  });
  return { element };
}
