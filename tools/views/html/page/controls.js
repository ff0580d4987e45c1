// Ties the keys, the buttons and the pointer to the player, and starts it. The help is drawn from
// the same table that the keys are looked up in.
"use strict";

/** @type {Preferences} Set by startPlayer(), as the player is. */
let preferences;
/** @type {Player} */
let player;
const root = document.documentElement;

/** @param {string} id */
function showDialog(id) {
  player.seek(undefined);
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.showModal();
  /** @type {HTMLElement | null} */ (dialog.querySelector("[aria-current=true]"))?.focus();
}

/** @param {number} factor */
function zoomBy(factor) {
  preferences.setZoom(preferences.zoom * factor);
  player.refit();
}

/** @type {{label: string, help: string, ofProgram?: string, isOfReport?: boolean, keys: Record<string, () => void>}[]} */
let bindings = [
  {label: "Space", help: "Play or pause", keys: {" ": () => player.togglePlaying()}},
  {label: "← →", help: "Back or forward a frame", ofProgram: "Back or forward an event", keys: {
    ArrowLeft: () => player.advance(-1),
    ArrowRight: () => player.advance(1)}},
  {label: "↑ ↓", help: "Back or forward a step", ofProgram: "The same", keys: {
    ArrowUp: () => player.seekStep(-1),
    ArrowDown: () => player.seekStep(1)}},
  {label: "PgUp PgDn", help: "To a frame in which a coroutine runs", ofProgram: "Back or forward a turn", keys: {
    PageUp: () => player.seekWhere(-1, ({steps, stopped}) => steps ?? stopped),
    PageDown: () => player.seekWhere(1, ({steps, stopped}) => steps ?? stopped)}},
  {label: "Home End", help: "To the first or the last frame", ofProgram: "To the first or the last event", keys: {
    Home: () => player.rewind(),
    End: () => player.seek(lastFrame(player.effect))}},
  {label: "A", help: "To the next allocation", keys: {
    a: () => player.seekAllocation()}},
  {label: "D", help: "To the first divergence", keys: {
    d: () => player.seekDivergence()}},
  {label: "S", help: "Change the speed", keys: {s: () => player.nextSpeed()}},
  {label: "[ ]", help: "The previous or the next effect", isOfReport: true, keys: {
    "[": () => player.turnPage(-1),
    "]": () => player.turnPage(1)}},
  {label: "E", help: "List the effects", isOfReport: true, keys: {e: () => showDialog("effects")}},
  {label: "1–9", help: "Hide or show a column", keys: Object.fromEntries(
    [..."123456789"].map((digit, index) => [digit, () => player.toggleLane(index)]))},
  {label: "V C M", help: "Hide or show the stage, the code or the memory", keys: {
    v: () => player.togglePane("stage"),
    c: () => player.togglePane("listing"),
    m: () => player.togglePane("memory")}},
  {label: "+ -", help: "Larger or smaller text", keys: {
    "+": () => zoomBy(1.1),
    "=": () => zoomBy(1.1),
    "-": () => zoomBy(1 / 1.1)}},
  {label: "0", help: "Text of the usual size", keys: {0: () => zoomBy(1 / preferences.zoom)}},
  {label: "T", help: "Light or dark", isOfReport: true, keys: {t: () => preferences.toggleTheme()}},
  {label: "Esc", help: "Take the keys back from a pane", keys: {Escape: releaseFocus}},
  {label: "?", help: "This help", keys: {"?": () => showDialog("help")}},
];

/** The arrows move through the list's grid, and Space chooses. @param {KeyboardEvent} event */
function onKeyInEffectList(event) {
  const entries = [...byId("effect-list").querySelectorAll("a")];
  const at = entries.findIndex((entry) => entry === document.activeElement);
  const columns = entries.filter(({offsetTop}) => offsetTop === entries[0].offsetTop).length;
  const target = {ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - columns, ArrowDown: at + columns,
                  Home: 0, End: entries.length - 1}[event.key];
  if (event.altKey || event.metaKey) return;
  if (target !== undefined) entries[clamp(target, 0, entries.length - 1)].focus();
  else if (event.key === " " && at >= 0) entries[at].click();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  // Some keyboards need AltGr, which also reports Ctrl and Alt, for a bracket.
  const chord = (event.ctrlKey || event.altKey || event.metaKey) &&
                !event.getModifierState("AltGraph");
  if (chord || document.querySelector("dialog[open]")) return;
  // Space presses a button that was reached with Tab.
  if (event.key === " " && document.activeElement instanceof HTMLButtonElement) return;
  if (isForScrolling(event)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = bindings.find(({keys}) => Object.hasOwn(keys, key))?.keys[key];
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {Event} event The number of the suspension point on whose line it happened, or 0. */
function pointOf(event) {
  return Number(targetOf(event, "[data-point]")?.dataset.point ?? 0);
}

function listenToPointer() {
  const buttons = {
    "title": () => showDialog("effects"),
    "previous-effect": () => player.turnPage(-1),
    "next-effect": () => player.turnPage(1),
    "theme": () => preferences.toggleTheme(),
    "show-help": () => showDialog("help"),
    "back": () => player.advance(-1),
    "play": () => player.togglePlaying(),
    "forward": () => player.advance(1),
    "previous-step": () => player.seekStep(-1),
    "next-step": () => player.seekStep(1),
    "speed": () => player.nextSpeed(),
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);

  // A click leaves no focus on a button, so that Space still plays.
  addEventListener("mousedown", (event) => {
    if (!targetOf(event, "button")) return;
    event.preventDefault();
    if (!targetOf(event, "dialog")) releaseFocus();
  });
  addEventListener("click", (event) => {
    if (targetOf(event, "button.point")) {
      const lane = player.lanes.find(({element}) => element === targetOf(event, ".lane"));
      player.seekPoint(pointOf(event), lane?.variant ? [lane.variant] : player.effect.variants);
    }
    const step = targetOf(event, "button.step")?.dataset.step;
    if (step) player.seek(player.frame, Number(step));
    const row = targetOf(event, ".story li")?.dataset;
    const link = targetOf(event, "a");
    if (row && isPlainClick(event)) {
      event.preventDefault();
      const step = link?.hasAttribute("href") ? 1 : Number(row.step);
      player.seek(Number(row.frame), player.effect.movesByEvent ? step : undefined);
    } else if (link?.hash && !event.defaultPrevented && isPlainClick(event) && targetOf(event, "#effect-list")) {
      event.preventDefault();
      player.address.flush();
      location.hash = link.hash;
    }
    // A click that has moved the player leaves the keys to it.
    if ((row || targetOf(event, "a.lead")) && event.detail > 0) releaseFocus();
    if (event.target instanceof HTMLDialogElement || targetOf(event, "dialog a")) {
      /** @type {HTMLDialogElement} */ (targetOf(event, "dialog")).close();
      // A dialog gives the focus back to the button that opened it, which Space would press again.
      if (document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
    }
  });
  addEventListener("mouseover", (event) => {
    for (const {listing} of player.lanes) listing.link(pointOf(event));
  });

  const timeline = byId("timeline");
  timeline.addEventListener("pointerdown", (event) => {
    timeline.setPointerCapture(event.pointerId);
    player.seek(player.timeline.frameAt(event.clientX));
  });
  timeline.addEventListener("pointermove", (event) => {
    if (!timeline.hasPointerCapture(event.pointerId)) return;
    player.seek(player.timeline.frameAt(event.clientX));
  });
}

/**
 * Call it once. A page in a frame has its own kinds of the two classes.
 * @param {ReportData} data @param {typeof Player} KindOfPlayer @param {typeof Preferences} KindOfPreferences
 */
function startPlayer(data, KindOfPlayer, KindOfPreferences) {
  report = data;
  preferences = new KindOfPreferences();
  player = new KindOfPlayer(report.effects);
  fill(byId("keys"), bindings.flatMap(({label, help, ofProgram}) => {
    const meaning = html("dd", "", help);
    if (ofProgram) meaning.dataset.ofProgram = ofProgram;
    return [html("dt", "", ...label.split(" ").map((key) => html("kbd", "", key))), meaning];
  }));
  listenToPointer();
  addEventListener("keydown", onKey);
  byId("effects").addEventListener("keydown", onKeyInEffectList);
  addEventListener("hashchange", () => player.followLink());
  addEventListener("resize", () => player.refit());
  addEventListener("storage", () => {
    preferences.load();
    player.refit();
  });
  byId("lanes").addEventListener("choice", () => {
    player.draw();
    player.rewriteAddress();
  });
  root.classList.toggle("one-effect", player.effects.length === 1);
  player.followLink();
}
