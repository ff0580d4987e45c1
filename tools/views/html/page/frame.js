// The player in a sandboxed frame, beside the editor of `tracecmp serve`. It shows one result, and
// the page loads it anew for the next. The two speak in messages:
//
//   to the page    ready               it waits for its data
//                  point {path, line}  a line that came from there is pointed at, or with line 0, none
//                  at {path, line}     the line of the current step
//                  leave               Escape was pressed
//   from the page  data {player, theme}, theme {theme}, and point {path, line}
//
// The data is whatever a job has printed, so nothing in it is trusted.
"use strict";

/** @param {{type: string} & Partial<SourceLine>} message @returns {void} */
function tellPage(message) {
  // A sandboxed frame is not told its parent's origin. No message has anything but the parent's own data.
  window.parent.postMessage(message, "*");
}

/** The address is the page's. */
class NoAddress extends Address {
  /** @override @returns {URLSearchParams} */
  read() {
    return new URLSearchParams();
  }

  /** @override @returns {void} */
  rewrite() {}

  /** @override @returns {void} */
  push() {}
}

/** The theme is the page's, and nothing is stored. */
class FramePreferences extends Preferences {
  /** @override @returns {void} */
  load() {}

  /** @override @param {number} zoom @returns {void} */
  setZoom(zoom) {
    this.applyZoom(zoom);
  }
}

class FramedPlayer extends Player {
  /** @override */
  address = new NoAddress();
  /** @override */
  hidden = new LaneTabs();
  links = new SourceLinks((place) => tellPage({type: "point", ...place}));

  /** It opens where something has gone wrong, if anything has. @override @returns {void} */
  followLink() {
    const {effect} = this;
    this.open(effect, 1, effect.movesByEvent ? 1 : undefined);
    const [first] = effect.divergences;
    const lead = first && leadToDivergence(effect, first);
    if (lead) this.goTo(lead.frame, lead.step);
    if (effect.verdictFrame && effect.verdictFrame !== this.frame) this.goTo(effect.verdictFrame);
  }

  /** @override @returns {void} */
  draw() {
    super.draw();
    this.links.adoptListings();
    for (const row of byId("step-rows").querySelectorAll("ol")) {
      const current = /** @type {HTMLElement | null} */ (row.querySelector("[aria-current=true]"));
      if (current) row.scrollLeft = current.offsetLeft + (current.offsetWidth - row.clientWidth) / 2;
    }
    tellPage({type: "at", ...this.currentLine()});
  }

  /**
   * The source line of the current step, for the editor to light. Each run is at a line of its own, so
   * one run must be chosen. A run of the user's own file comes first, and is known by being named
   * after that file. Failing that, it is the first run that has a source, with those in view ahead of
   * the hidden ones. A translation does not count, since no editor shows its text.
   * @returns {SourceLine}
   */
  currentLine() {
    const shown = this.lanes.filter(({element}) => !element.hidden).map(({variant}) => variant);
    const runs = [...shown, ...this.effect.variants].flatMap(
      (variant) => variant?.source.path && !variant.source.translatedFrom ? [variant] : []);
    const variant = runs.find(({name, source}) => source.path.endsWith(name)) ?? runs.at(0);
    const index = variant?.frames[this.frame - 1]?.steps?.[this.step - 1]?.[2];
    if (!variant || index === undefined) return noLine;
    const {file, line} = this.effect.tables.steps[index];
    return {path: pathIn(variant, file), line};
  }
}

/** @param {unknown} theme @returns {void} */
function takeTheme(theme) {
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;
}

/**
 * Throws unless it has the shape of a report. What is wrong deeper down throws when it is drawn.
 * @param {string} text @returns {ReportData}
 */
function checkedData(text) {
  /** @type {ReportData} */
  const {palette, effects: [effect]} = JSON.parse(text);
  if (![effect.times, ...effect.variants.map(({frames}) => frames)].every(Array.isArray)) throw new TypeError("no frames");
  if (!palette.every((color) => /^#[0-9a-f]{6}$/.test(color))) throw new TypeError("no colour");
  // A slide is saved as a file, which a job must not get to write.
  return {palette, effects: [effect], slideLines: []};
}

class Embedding {
  /** @type {"waiting" | "playing" | "broken"} */
  state = "waiting";

  constructor() {
    bindings = bindings.filter(({isOfReport}) => !isOfReport);
    for (const binding of bindings) if (binding.keys.Escape) binding.help = "Give the keys back to the page";
    this.enter("waiting");
    addEventListener("message", (event) => {
      if (event.source === window.parent) this.take(event.data);
    });
    addEventListener("error", () => this.giveUp());
    addEventListener("keydown", ({key}) => {
      if (key === "Escape" && !document.querySelector("dialog[open]")) tellPage({type: "leave"});
    });
    // A click on one of the player's buttons moves no focus by itself.
    addEventListener("pointerdown", () => window.focus());
    // Its links only move the player, which has listeners of its own for that.
    for (const type of ["click", "auxclick"]) {
      addEventListener(type, (event) => {
        if (targetOf(event, "a")) event.preventDefault();
      }, {capture: true});
    }
    tellPage({type: "ready"});
  }

  /** @param {Embedding["state"]} state @returns {void} */
  enter(state) {
    this.state = state;
    root.dataset.state = state;
  }

  /** @param {{type?: unknown, player?: unknown, theme?: unknown, path?: unknown, line?: unknown} | null} message */
  take(message) {
    takeTheme(message?.theme);
    if (message?.type === "data" && this.state === "waiting") this.play(`${message.player}`);
    if (message?.type === "point" && this.state === "playing" && player instanceof FramedPlayer) {
      player.links.reveal({path: plainPath(`${message.path}`), line: Number(message.line)});
    }
  }

  /** @param {string} text @returns {void} */
  play(text) {
    try {
      const data = checkedData(text);
      this.enter("playing");
      root.classList.toggle("not-run", !data.effects[0].hasRun);
      startPlayer(data, FramedPlayer, FramePreferences);
    } catch {
      this.giveUp();
    }
  }

  /** @returns {void} */
  giveUp() {
    if (this.state === "broken") return;
    this.enter("broken");
    player?.pause();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const message = html("p", "apology", "The player cannot show this run, because its data is damaged.");
    message.role = "alert";
    document.body.append(message);
  }
}

new Embedding();
