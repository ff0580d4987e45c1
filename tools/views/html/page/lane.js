// A column of the page. A variant's has its stage, its source and its memory. A C# original that
// was not run has only its source, and follows a variant by the numbers of the suspension points.
"use strict";

/**
 * @typedef {object} Lane
 * @property {string} name
 * @property {HTMLElement} element
 * @property {ListingView} listing
 * @property {MemoryView} [memory]
 * @property {Variant} [variant]
 * @property {(moments: Moment[]) => void} show Takes a moment for each variant.
 */

/**
 * A coroutine that was stopped is marked where it stood. The current step's marks come last.
 * @param {Moment} moment @param {Source} source @param {(step: Step) => number} lineOf @returns {Mark[]}
 */
function marksAt(moment, source, lineOf) {
  /** @type {Mark[]} */
  const marks = [];
  const {current} = moment;
  /** @param {Step} step */
  const caseOf = (step) => source.cases[step.point - 1] ?? 0;
  const byTurn = [...moment.coroutines].sort((a, b) => a.steppedIn - b.steppedIn || a.turn - b.turn);
  for (const coroutine of byTurn) {
    const {step, previous, steppedIn, state} = coroutine;
    if (coroutine === current && previous) {
      marks.push({line: caseOf(previous) || lineOf(previous), kind: "resumed"});
    }
    if (step.result !== "suspended") continue;
    if (state === "suspended") marks.push({line: caseOf(step), kind: "will-resume"});
    marks.push({line: lineOf(step), kind: steppedIn === moment.frame ? "fresh" : "here"});
  }
  return marks;
}

/** @param {string} name @param {Source} source @param {Child} status @param {string} aside */
function laneHeading(name, source, status, aside) {
  return html("h2", "", titled(html("b", "", name), source.path), status,
              titled(html("small", "", aside), aside));
}

/** @param {Effect} effect @param {Source} source @returns {Lane} */
function originalLane(effect, source) {
  const listing = new ListingView(source);
  const guide = effect.variants.findIndex(
    (variant) => variant.source.points.length === source.points.length);
  const aside = guide < 0 ? "not run" : `not run: follows ${effect.variants[guide].name}`;
  const name = "C# original";
  return {
    name,
    element: html("section", "lane original", laneHeading(name, source, false, aside),
                  listing.element),
    listing,
    show: (moments) => listing.show(
      guide < 0 ? [] : marksAt(moments[guide], source, (step) => source.points[step.point - 1] ?? 0)),
  };
}

/** @param {Effect} effect @param {number} index @param {Camera} camera @returns {Lane} */
function variantLane(effect, index, camera) {
  const variant = effect.variants[index];
  const stage = new StageView(effect, variant, camera);
  const listing = new ListingView(variant.source);
  const events = variant.isProgram ? new EventListings(effect, variant, listing) : undefined;
  const memory = new MemoryView(effect, variant);
  const status = html("span", "outcome");
  const shadeKey = titled(html("p", "shade-key", "Shaded lines can have run in this frame."),
    "A trace has the lines at which a step resumed and suspended. These lead from the one to the " +
    "other. It does not have the branches that were taken, or the lines of what was called.");
  const element = html("section", "lane",
                       laneHeading(variant.name, variant.source, status, variant.builtWith),
                       !variant.isProgram && stage.element, listing.element, shadeKey, memory.element);
  inVariantColor(element, index);
  const divergence = effect.divergences.find((candidate) => candidate.variant === index);

  /** @param {Moment[]} moments */
  function show(moments) {
    const moment = moments[index];
    const ended = moment.wholeFrames >= variant.frames.length;
    const diverged = divergence !== undefined && moment.wholeFrames >= divergence.frame;
    element.classList.toggle("bad", diverged || (ended && variant.cause !== ""));
    status.textContent = [diverged && "≠", ended && variant.outcome.replace("-", " ")]
      .filter(Boolean).join(" ");
    status.title = plainProse(variant.cause);
    stage.show(moment);
    memory.show(moment);
    const ways = passagesAt(effect, index, moment).map(({lines}) => lines).filter(({length}) => length > 0);
    listing.shade(ways);
    shadeKey.hidden = ways.length === 0;
    if (events) events.show(moment);
    else listing.show(marksAt(moment, variant.source, (step) => step.line));
  }
  return {name: variant.name, element, get listing() { return events?.listing ?? listing; },
          memory, variant, show};
}

/** @param {Effect} effect @returns {Lane[]} */
function lanesFor(effect) {
  if (!effect.hasRun) return effect.variants.flatMap((_, index) => generatedLanes(effect, index));
  const camera = aimCamera(effect);
  const lanes = effect.variants.flatMap(
    (_, index) => [variantLane(effect, index, camera), ...sequenceLanes(effect, index),
                   ...generatedLanes(effect, index)]);
  return effect.original ? [originalLane(effect, effect.original), ...lanes] : lanes;
}
