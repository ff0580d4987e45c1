// The data that report_data.cpp writes, and the questions that the page asks of it. A frame holds
// only what happened in it, so the state at a frame is found by replaying those before it. What
// repeats is stored once, in the effect's tables, and referred to by its index.
"use strict";

/**
 * @typedef {object} Effect
 * @property {string} name Unique within the report.
 * @property {string} frameWord What the page calls a frame: "turn" for a program.
 * @property {boolean} movesByEvent Whether it is of programs, whose steps are their events.
 * @property {string[]} lessons
 * @property {string} scenario
 * @property {boolean} hasRun If not, there is only generated code to show.
 * @property {number} [verdictFrame] The frame that the verdict is about, if it is a check's.
 * @property {string} verdict Such as EQUIVALENT or CUT SHORT.
 * @property {string} reason The rest of the verdict's sentence.
 * @property {{label: string, isBad: boolean, text: string}[]} findings Mistakes, budgets, and what
 *   was not compared or not reached. The label may be empty.
 * @property {string[]} endings How the runs ended, if they did not simply finish.
 * @property {Divergence[]} divergences Earliest first.
 * @property {string[]} times Of each frame of the longest run.
 * @property {Source} [original] The C# source, if it was not run.
 * @property {Slide[]} slides Of the timeline.
 * @property {Generated[]} generated
 * @property {Variant[]} variants The first is the baseline.
 * @property {{steps: Step[], fields: Field[], scenes: Scene[], allocations: Allocation[]}} tables
 *
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} builtWith
 * @property {string} outcome
 * @property {string} cause Why it crashed or timed out.
 * @property {string[]} notices
 * @property {boolean} counts False for .NET, which gives bytes but no count of objects.
 * @property {boolean} hasAllocations False for a saved trace that recorded none.
 * @property {boolean} isProgram
 * @property {StoryRow[] | null} story
 * @property {Slide[]} slides Of its sequence diagram.
 * @property {Source} source
 * @property {Source[]} otherSources The other files in which a program had events.
 * @property {Layout[]} layouts
 * @property {Frame[]} frames
 *
 * @typedef {object} Frame
 * @property {number} scene
 * @property {[id: number, awaited: number, step: number][]} [steps]
 * @property {number[]} [stopped] Ids.
 * @property {number[]} [allocations]
 * @property {string[]} [log]
 *
 * @typedef {object} Step
 * @property {string} coroutine
 * @property {string} phase
 * @property {string} result
 * @property {string} wait
 * @property {string} seconds
 * @property {number} line 0 if unknown, as is `point`.
 * @property {number} point
 * @property {string} file Of a program's event, as are the next two. Empty for the main file.
 * @property {string} call
 * @property {string} activity What the coroutine waits for, in words.
 * @property {number[]} fields
 *
 * @typedef {[name: string, value: string, isRemark: boolean]} Field
 * @typedef {[cause: string, bytes: number, step: number, count: number]} Allocation `step` is an
 *   index in its frame.
 * @typedef {[kind: string, text: string]} Span
 * @typedef {{path: string, lines: Span[][], points: number[], cases: number[],
 *            notes?: [line: number, text: string][],
 *            translatedFrom?: [path: string, line: number][]}} Source For each
 *   suspension point, its line and that of the `case` that resumes it, or 0. A note says what a line allocates.
 *   Each line of a port is translated from a line of C#, or from line 0.
 * @typedef {{caption: string[], objects: SceneObject[]}} Scene
 * @typedef {{name: string, text: string, position: number[], rotation: number[], scale: number[],
 *            color: number[]}} SceneObject A number that is not finite is a string.
 * @typedef {{coroutine: string, size: number, members: Member[], slides: Slide[]}} Layout
 * @typedef {{name: string, type: string, offset: number, size: number, role: string}} Member
 * @typedef {{count: number, bytes: number}} Tally
 *
 * @typedef {object} Coroutine
 * @property {number} id
 * @property {number} awaited
 * @property {Step} step Its latest.
 * @property {Step} [before] Its last in an earlier frame.
 * @property {Step} [previous] The one before `step`, in whichever frame.
 * @property {number} steppedIn The frame of `step`.
 * @property {number} turn The place of `step` in that frame, from 1.
 * @property {string} state "suspended", or how it ended.
 *
 * @typedef {object} Moment One variant, after one step of one frame.
 * @property {number} frame
 * @property {number} wholeFrames How many frames are over. A scene and a log are recorded only then.
 * @property {number} step From 1.
 * @property {Coroutine} [current] The one that took that step.
 * @property {Coroutine[]} coroutines Those that are alive, or that ended in this frame.
 * @property {{frame: number, text: string}[]} log So far.
 * @property {Map<string, Tally & {growth?: number}>} ledger So far, by cause. `growth` is the bytes
 *   of this frame, if it has allocated.
 */

/** @typedef {{palette: string[], effects: Effect[], slideLines: string[]}} ReportData */

/** @type {ReportData} Set by startPlayer(). */
let report;

/**
 * Moves `coroutines` from the end of the frame before through this one, or through so many of its steps.
 * @param {Effect} effect @param {Map<number, Coroutine>} coroutines
 * @param {Frame} frame @param {number} number @param {number} steps
 */
function advanceCoroutines(effect, coroutines, frame, number, steps = Infinity) {
  for (const [id, {state}] of coroutines) {
    if (state !== "suspended") coroutines.delete(id);
  }
  let turn = 0;
  for (const [id, awaited, index] of frame.steps?.slice(0, steps) ?? []) {
    const step = effect.tables.steps[index];
    if (id === 0 && step.call) { // A library's folded events.
      turn++;
      continue;
    }
    const known = coroutines.get(id);
    const before = known?.steppedIn === number && !step.call ? known.before : known?.step;
    coroutines.set(id, {id, awaited, step, before, previous: known?.step, steppedIn: number,
                        turn: ++turn, state: step.result});
  }
  // A trace does not say when in its frame a coroutine was stopped.
  if (steps !== Infinity) return;
  for (const id of frame.stopped ?? []) {
    const coroutine = coroutines.get(id);
    if (coroutine) coroutine.state = "stopped";
  }
}

/** The most steps that a variant takes in that frame. @param {Effect} effect @param {number} frame */
function stepsIn(effect, frame) {
  return Math.max(0, ...effect.variants.map(({frames}) => frames[frame - 1]?.steps?.length ?? 0));
}

/**
 * Up to frame `until`, and up to that step of it, counted from 1.
 * @param {Effect} effect @param {Variant} variant @param {number} until @param {number} step
 * @returns {Moment}
 */
function replay(effect, variant, until, step) {
  /** @type {Map<number, Coroutine>} */
  const coroutines = new Map();
  const wholeFrames = step < stepsIn(effect, until) ? until - 1 : until;
  /** @type {Moment} */
  const moment = {frame: until, step, wholeFrames, coroutines: [], log: [], ledger: new Map()};
  variant.frames.slice(0, until).forEach((frame, index) => {
    const number = index + 1;
    const steps = number <= wholeFrames ? Infinity : step;
    advanceCoroutines(effect, coroutines, frame, number, steps);
    if (number <= wholeFrames) {
      for (const text of frame.log ?? []) moment.log.push({frame: number, text});
    }
    for (const allocation of frame.allocations ?? []) {
      const [cause, bytes, inStep, count] = effect.tables.allocations[allocation];
      if (inStep >= steps) continue;
      const sum = moment.ledger.get(cause) ?? {count: 0, bytes: 0};
      const isNew = number === until && (!effect.movesByEvent || inStep + 1 >= step);
      const growth = isNew ? (sum.growth ?? 0) + bytes : undefined;
      moment.ledger.set(cause, {count: sum.count + count, bytes: sum.bytes + bytes, growth});
    }
  });
  moment.coroutines = [...coroutines.values()];
  moment.current = moment.coroutines.find(({steppedIn, turn}) => steppedIn === until && turn === step);
  return moment;
}

/**
 * What the variant has allocated by the end of each frame.
 * @param {Effect} effect @param {Variant} variant @returns {Tally[]}
 */
function runningTotals(effect, variant) {
  let count = 0;
  let bytes = 0;
  return variant.frames.map((frame) => {
    for (const allocation of frame.allocations ?? []) {
      count += effect.tables.allocations[allocation][3];
      bytes += effect.tables.allocations[allocation][1];
    }
    return {count, bytes};
  });
}

/**
 * The nearest frame after `from` (or before it) in which some variant passes `test`.
 * @param {Effect} effect @param {number} from @param {1 | -1} direction
 * @param {(frame: Frame) => unknown} test @returns {number | undefined}
 */
function findFrame(effect, from, direction, test) {
  for (let n = from + direction; n >= 1 && n <= effect.times.length; n += direction) {
    if (effect.variants.some(({frames}) => n <= frames.length && test(frames[n - 1]))) return n;
  }
  return undefined;
}

/** At least 1, so that a run that crashed at once still has a place to be. @param {Effect} effect */
function lastFrame(effect) {
  return Math.max(1, effect.times.length);
}
