// The report on paper. The screen has one effect at a time, in panes that scroll. So before the
// browser prints, the player opens each effect in turn, and the page is copied into a sheet.
// print.css lays the sheets out at their full length.
"use strict";

/**
 * The moment that says most on paper: the first divergence, or else the last step after which a
 * coroutine is suspended, since its frame then holds values.
 * @param {Effect} effect @returns {{frame: number, step?: number}}
 */
function momentToPrint({divergences, variants: [{frames}], tables}) {
  if (divergences.length > 0) return {frame: divergences[0].frame};
  /** @param {[number, number, number]} step */
  const suspends = ([, , index]) => tables.steps[index].result === "suspended" && tables.steps[index].point > 0;
  const last = frames.findLastIndex(({steps}) => steps?.some(suspends));
  if (last < 0) return {frame: frames.length};
  return {frame: last + 1, step: (frames[last].steps?.findLastIndex(suspends) ?? 0) + 1};
}

/**
 * The part of a sequence diagram that stands beside one row. Its lines run on below that row, so
 * they stay unbroken beside a text that wraps.
 * @param {StoryRow[]} story @param {number} index
 * @param {StoryRow[]} alive The first rows of the coroutines that began above, and have not ended.
 * @param {number} columns @returns {SVGElement}
 */
function drawRowOfLines(story, index, alive, columns) {
  const {rowHeight, columnWidth} = SequenceLane;
  // Empty rows, so that a line which goes on is drawn past the bottom of even a wrapped row.
  const below = new Array(40).fill({});
  /** @param {StoryRow} row */
  const moved = (row) => row.lastRow === undefined ? row
    : {...row, lastRow: alive.length + (row.lastRow > index ? below.length : 0)};
  const above = alive.map((row) => ({...moved(row), from: undefined, back: undefined}));
  const drawing = SequenceLane.drawLines([...above, moved(story[index]), ...below]);
  drawing.setAttribute("viewBox", `0 ${alive.length * rowHeight} ${columns * columnWidth} ${rowHeight}`);
  drawing.setAttribute("preserveAspectRatio", "xMinYMin meet");
  drawing.removeAttribute("style");
  return drawing;
}

/**
 * One drawing beside all the rows would not follow them from page to page. So each gets its own.
 * @param {Element} copy Of a sequence lane. @param {StoryRow[]} story @returns {void}
 */
function splitDrawing(copy, story) {
  const columns = 1 + story.reduce((most, {column}) => Math.max(most, column ?? 0), 0);
  copy.querySelector(".story > svg")?.remove();
  copy.querySelector("ol")?.style.setProperty("--width", `${columns * SequenceLane.columnWidth / SequenceLane.rowHeight}`);
  /** @type {StoryRow[]} */
  let alive = [];
  copy.querySelectorAll(".story li").forEach((row, index) => {
    row.classList.remove("later");
    row.prepend(html("span", "lines", drawRowOfLines(story, index, alive, columns)));
    alive = [...alive, story[index]].filter(({lastRow}) => lastRow !== undefined && lastRow > index);
  });
}

/** @param {Element} element @returns {HTMLElement} */
function copyOf(element) {
  return /** @type {HTMLElement} */ (element.cloneNode(true));
}

/** A lane of generated code is copied once for each of its machines. @param {Lane} lane @returns {HTMLElement[]} */
function copiesOfLane(lane) {
  if (lane instanceof GeneratedLane && !lane.isPicked) {
    return lane.generated.machines.map((machine) => {
      lane.machine = machine;
      lane.draw();
      lane.mark();
      return copyOf(lane.element);
    });
  }
  const copy = copyOf(lane.element);
  if (lane instanceof SequenceLane) splitDrawing(copy, lane.story);
  return [copy];
}

/**
 * Of the effect that is open. Paper cannot play on, so each log is copied from the end of the run.
 * @param {{frame: number, step?: number}} moment @returns {HTMLElement}
 */
function copyPage({frame, step}) {
  player.goTo(lastFrame(player.effect));
  const logs = [...byId("lanes").querySelectorAll(".log")].map(copyOf);
  for (const line of logs.flatMap((log) => [...log.children])) line.classList.remove("fresh");
  player.goTo(frame, step);
  const lanes = html("div", "lanes", ...player.lanes.flatMap(copiesOfLane));
  lanes.querySelectorAll(".log").forEach((log, index) => log.replaceWith(logs[index]));
  const parts = [...document.querySelectorAll("body > :is(header, #verdict, #steps, footer)")].map(copyOf);
  const sheet = html("section", "sheet", ...parts, lanes);
  for (const pane of player.hidden.panes) sheet.classList.add(`no-${pane}`);
  return sheet;
}

/**
 * A sheet for each. The effect on screen stays at the reader's place, if the reader has moved it.
 * @param {Effect[]} effects They need not be this report's. @returns {HTMLElement[]}
 */
function drawSheets(effects = player.effects) {
  const {effect: onScreen, frame, step} = player;
  // A player begins in frame 1: at the first event of a program, or else after the last step.
  const isMoved = frame > 1 || step !== Math.min(stepsIn(onScreen, 1), onScreen.movesByEvent ? 1 : Infinity);
  player.address.flush();
  // The labels of the timeline's bars are chosen for its width.
  document.documentElement.classList.add("as-wide-as-paper");
  const sheets = effects.map((effect) => {
    if (effect === onScreen) player.followLink(); // It holds the reader's choice of a pass, too.
    else player.open(effect, 1);
    return copyPage(effect === onScreen && isMoved ? {frame, step} : momentToPrint(effect));
  });
  document.documentElement.classList.remove("as-wide-as-paper");
  player.followLink();
  return sheets;
}

/** @returns {void} */
function addSheets() {
  document.getElementById("sheets")?.remove();
  const sheets = html("div", "", ...drawSheets());
  sheets.id = "sheets";
  document.body.append(sheets);
  document.documentElement.classList.remove("low", "short");
}

// A page that holds players in frames, as a handout does, asks them for their sheets itself.
if (window.parent === window) {
  addEventListener("beforeprint", addSheets);
  addEventListener("afterprint", () => {
    document.getElementById("sheets")?.remove();
    player.refit();
  });
  // A browser's tools can show the printed look without printing. The medium also changes back and
  // forth while Chromium counts the pages, so the sheets must outlast it.
  matchMedia("print").addEventListener("change", ({matches}) => {
    if (matches && !document.getElementById("sheets")) addSheets();
  });
}
