// The steps of one frame, in the order in which they began, each under the phase that it ran in.
// Variants that take the same steps share a row, so there is usually one.
"use strict";

/** A frame can have thousands of steps. So many are listed, around the current one. */
const mostStepsListed = 40;
/** A program's events are all in its sequence diagram. */
const mostEventsListed = 3;

/** @type {Record<string, string>} */
const phaseNames = {
  "background": "another thread",
  "early-update": "EarlyUpdate",
  "fixed-update": "FixedUpdate",
  "after-fixed-update": "after FixedUpdate",
  "update": "Update",
  "after-update": "after Update",
  "tasks": "posted tasks",
  "late-update": "LateUpdate",
  "end-of-frame": "end of frame",
};

/** @typedef {{phase: string, coroutine: string, outcome: string, point: number}} ListedStep */

/** @param {Effect} effect @param {Frame} frame @returns {ListedStep[]} */
function listSteps(effect, frame) {
  return (frame.steps ?? []).map(([id, awaited, index]) => {
    const step = effect.tables.steps[index];
    const wait = awaited > 0 ? `waits for #${awaited}` : waitText(step);
    return {
      phase: effect.movesByEvent ? "" : phaseNames[step.phase],
      coroutine: id === 0 && step.call ? step.coroutine : `${step.coroutine || "coroutine"} #${id}`,
      outcome: step.call || (step.result === "suspended" ? wait : step.result),
      point: step.point,
    };
  });
}

/**
 * @param {ListedStep} step @param {number} number From 1.
 * @param {boolean} beginsPhase @param {number} current
 * @returns {HTMLElement}
 */
function drawStep({phase, coroutine, outcome, point}, number, beginsPhase, current) {
  const button = html("button", "step", html("small", "", `${number}.`), html("b", "", coroutine),
                      html("span", "", outcome));
  button.dataset.step = `${number}`;
  button.setAttribute("aria-current", `${number === current}`);
  return html("li", classes({later: number > current}),
              beginsPhase && phase !== "" && html("span", "phase", phase), inPointColor(button, point));
}

/** @param {ListedStep[]} steps @param {number} current @param {number} most @returns {HTMLElement} */
function drawStepRow(steps, current, most) {
  const first = clamp(current - Math.ceil(most / 2), 0, Math.max(steps.length - most, 0));
  const listed = steps.slice(first, first + most);
  const after = steps.length - first - listed.length;
  return html(
    "ol", "",
    first > 0 && html("li", "empty", `${grouped(first)} earlier`),
    ...listed.map((step, index) =>
      drawStep(step, first + index + 1, step.phase !== listed[index - 1]?.phase, current)),
    after > 0 && html("li", "empty", `${grouped(after)} more`),
    steps.length === 0 && html("li", "empty", "No coroutine runs here."));
}

/** @param {Effect} effect @param {number} frame @param {number} current From 1. @returns {void} */
function showSteps(effect, frame, current) {
  /** @type {Map<string, {names: string[], steps: ListedStep[]}>} */
  const rows = new Map();
  for (const {name, frames} of effect.variants) {
    // A trace from another engine may have no steps at all.
    if (!frames.some(({steps}) => steps)) continue;
    const steps = frame <= frames.length ? listSteps(effect, frames[frame - 1]) : [];
    const key = JSON.stringify(steps.map(({phase, coroutine, outcome}) => [phase, coroutine, outcome]));
    const row = rows.get(key) ?? {names: [], steps};
    row.names.push(name);
    rows.set(key, row);
  }

  const list = byId("step-rows");
  const hadFocus = list.contains(document.activeElement);
  byId("steps").hidden = rows.size === 0;
  fill(list, [...rows.values()].map(({names, steps}) => html(
    "div", "", rows.size > 1 && html("span", "whose", names.join(", ")),
    drawStepRow(steps, current, effect.movesByEvent ? mostEventsListed : mostStepsListed))));
  const button = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current=true]"));
  if (button) list.scrollTop = button.offsetTop + (button.offsetHeight - list.clientHeight) / 2;
  if (hadFocus) button?.focus();
}
