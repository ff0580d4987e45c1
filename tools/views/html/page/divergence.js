// A divergence, and the way from it to the code. A trace has the line at which each step resumed and
// the line at which it suspended. The lines between are read from the source, so the page says that
// they can have run, and never that they did.
"use strict";

/**
 * @typedef {{frame: number, variant: number, against: number, field: string, expected: Side,
 *            actual: Side, explanation: string}} Divergence
 *
 * @typedef {object} Side One variant, in the frame of a divergence.
 * @property {string} value
 * @property {string} place A file and a line, where the passages do not give it. It may be empty.
 * @property {Passage[]} passages
 * @property {number} moreSteps How many steps have no passage of their own.
 * @property {{frame: number, index: number, text: string} | null} [printed] A program's line that
 *   differs: its turn, and how many lines that turn had printed before it.
 *
 * @typedef {object} Passage What one coroutine did.
 * @property {string} who
 * @property {string} what
 * @property {number} [step] None if it was stopped without running.
 * @property {number} line The last that is known of it, or 0.
 * @property {number[]} lines Those that can have run, in order. Empty if that is not known.
 *
 * @typedef {{frame: number, step?: number, variant: number, line?: number}} Lead A place to show.
 */

/** "lines 3–5, 9". @param {number[]} lines In order. @returns {string} */
function linesText(lines) {
  const firsts = lines.filter((line, index) => lines[index - 1] !== line - 1);
  const lasts = lines.filter((line, index) => lines[index + 1] !== line + 1);
  const ranges = firsts.map((first, index) => first === lasts[index] ? first : `${first}–${lasts[index]}`);
  return `${lines.length === 1 ? "line" : "lines"} ${ranges.join(", ")}`;
}

/**
 * The passages of a variant's divergence that are over by that moment, if it is in their frame.
 * @param {Effect} effect @param {number} variant @param {Moment} moment @returns {Passage[]}
 */
function passagesAt(effect, variant, {frame, step}) {
  const divergence = effect.divergences.find(
    (one) => one.frame === frame && [one.variant, one.against].includes(variant));
  const side = divergence?.variant === variant ? divergence.actual : divergence?.expected;
  return (side?.passages ?? []).filter((passage) => (passage.step ?? Infinity) <= step);
}

/**
 * The event after which a program printed the line that differs.
 * @param {Effect} effect @param {number} variant @param {Side} side @returns {Lead | undefined}
 */
function leadToPrinted(effect, variant, {printed}) {
  if (!printed) return undefined;
  const {frame, index, text} = printed;
  const rows = effect.variants[variant].story?.filter((row) => row.kind === "printed" && row.frame === frame);
  // In a folded story the line may have another place, or none.
  const row = rows?.[index]?.text === text ? rows[index] : undefined;
  return {frame, step: row?.step, variant};
}

/** @param {Effect} effect @param {Divergence} divergence @returns {Lead} */
function leadToDivergence(effect, {frame, variant, actual}) {
  return leadToPrinted(effect, variant, actual) ?? {frame, variant};
}

/** A link that the player follows. @param {Effect} effect @param {Lead} lead @param {string} text */
function drawLead(effect, lead, text) {
  const link = html("a", "lead", text);
  link.setAttribute("href", linkTo(effect, lead.frame, lead.step));
  link.addEventListener("click", (event) => {
    if (!isPlainClick(event)) return;
    event.preventDefault();
    player.showLead(lead);
  });
  return link;
}

/** @param {Effect} effect @param {number} frame @param {number} variant @param {Side} side */
function drawSide(effect, frame, variant, side) {
  const links = side.passages.map(({who, what, step, line, lines}) => titled(
    drawLead(effect, {frame, step, variant, line: lines.length > 0 ? undefined : line},
             lines.length > 0 ? `${who}, ${linesText(lines)}` : `${who} ${what}`),
    `${who} ${what}`));
  const printed = leadToPrinted(effect, variant, side);
  if (printed) links.push(drawLead(effect, printed, `printed in turn ${grouped(printed.frame)}`));
  return html("span", "side", `${effect.variants[variant].name}: `, html("code", "", side.value),
              ...links,
              side.moreSteps > 0 && html("small", "", `and ${grouped(side.moreSteps)} more`),
              side.place && html("small", "", side.place));
}

/** @param {Effect} effect @param {Divergence} divergence @returns {HTMLElement} */
function drawDivergence(effect, divergence) {
  const {frame, variant, against, field, expected, actual} = divergence;
  return html("p", "difference",
              drawLead(effect, leadToDivergence(effect, divergence), `${effect.frameWord} ${grouped(frame)}`),
              html("code", "", field), drawSide(effect, frame, against, expected),
              drawSide(effect, frame, variant, actual));
}
