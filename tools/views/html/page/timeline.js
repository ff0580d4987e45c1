// The whole run from left to right, a slot for each frame. On top, the bytes that each variant has
// allocated so far. Below, the baseline's coroutines, coloured by where they are suspended.
"use strict";

/** @typedef {{row: number, first: number, last: number, step: Step, ended: string}} Stretch */

const mostRows = 4;
const mostBarsInRow = 600;

/**
 * Each time that a coroutine runs, a stretch begins, and lasts until it runs again. A coroutine
 * keeps one row for life; one that finds no row free is left out.
 * @param {Effect} effect @param {Variant} variant @returns {Stretch[]}
 */
function stretchesOf(effect, variant) {
  /** @type {Stretch[]} */
  const stretches = [];
  /** @type {Map<number, Coroutine>} */
  const coroutines = new Map();
  /** @type {({id: number, stretch?: Stretch} | undefined)[]} */
  const rows = new Array(mostRows).fill(undefined);
  variant.frames.forEach((frame, index) => {
    const number = index + 1;
    advanceCoroutines(effect, coroutines, frame, number);
    rows.forEach((holder, row) => {
      if (holder && !coroutines.has(holder.id)) rows[row] = undefined;
    });
    for (const {id, step, steppedIn, state} of coroutines.values()) {
      let row = rows.findIndex((holder) => holder?.id === id);
      if (row < 0) row = rows.indexOf(undefined);
      if (row < 0) continue;
      const holder = (rows[row] ??= {id});
      const ended = state === "suspended" ? "" : state;
      // In a long run a frame is too narrow to see, so the turns of a loop are joined.
      const repeats = effect.times.length > 100 && step.wait === "next-frame" &&
                      holder.stretch?.step.point === step.point;
      if (holder.stretch && !ended && (steppedIn < number || repeats)) {
        holder.stretch.last = number;
      } else {
        holder.stretch = {row, first: number, last: number, step, ended};
        stretches.push(holder.stretch);
      }
    }
  });
  return stretches;
}

/** The least of 1, 2, 5, 10, 20... that is at least `number`. @param {number} number */
function roundUp(number) {
  const power = 10 ** Math.floor(Math.log10(Math.max(number, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= number) ?? 10);
}

class TimelineView {
  /** @param {Effect} effect */
  constructor(effect) {
    this.effect = effect;
    this.frames = lastFrame(effect);
    this.totals = effect.variants.map((variant) => runningTotals(effect, variant));
    this.showTotals(this.totals.map(() => ({count: 0, bytes: 0}))); // They take width from the bars.
    this.cursor = html("div", "cursor");
    const flags = [...new Set(effect.divergences.map(({frame}) => frame))].map(
      (frame) => this.place(html("div", "divergence"), frame, frame));
    fill(byId("timeline"),
         [this.drawChart(), this.drawCoroutines(), this.drawAxis(), ...flags, this.cursor]);
    fill(byId("timeline-picture"), [pictureButton("the timeline", effect.slides)]);
    byId("timeline").setAttribute("aria-valuemax", `${this.frames}`);
  }

  /** @param {HTMLElement} element @param {number} first @param {number} last */
  place(element, first, last) {
    element.style.left = `${100 * (first - 1) / this.frames}%`;
    element.style.width = `${100 * (last - first + 1) / this.frames}%`;
    return element;
  }

  drawChart() {
    /** @param {Tally[]} totals */
    const finalBytes = (totals) => totals.at(-1)?.bytes ?? 0;
    const most = Math.max(1, ...this.totals.map(finalBytes));
    const chart = svg("svg", {viewBox: `0 0 ${this.frames} 1`, preserveAspectRatio: "none"});
    this.totals.forEach((totals, variant) => {
      let path = "M0 1";
      totals.forEach(({bytes}, index) => {
        if (bytes !== totals[index - 1]?.bytes) path += `H${index}V${1 - bytes / most}`;
      });
      path += `H${totals.length}`;
      // A line that ends where an earlier one does is dashed, so as not to hide it.
      const covers = this.totals.slice(0, variant).some(
        (other) => Math.abs(finalBytes(other) - finalBytes(totals)) < most / 25);
      const series = svg("g", {class: classes({series: true, covers})});
      inVariantColor(series, variant);
      series.append(svg("path", {class: "area", d: `${path}V1Z`}), svg("path", {d: path}));
      chart.append(series);
    });
    const top = this.totals.some(finalBytes) ? `${grouped(most)} B` : "";
    return html("div", "chart", chart, html("span", "top", top), html("span", "bottom", "0"));
  }

  drawCoroutines() {
    const stretches = stretchesOf(this.effect, this.effect.variants[0]);
    const rows = html("div", "coroutines");
    rows.style.setProperty("--rows", `${stretches.reduce((n, {row}) => Math.max(n, row + 1), 1)}`);
    const timeline = byId("timeline");
    const letters = timeline.clientWidth / (0.6 * parseFloat(getComputedStyle(timeline).fontSize));
    // A very long run is sampled: a bar is drawn only if it holds one of every so many frames.
    const stride = Math.ceil(this.frames / mostBarsInRow);
    const visible = stretches
      .map((stretch) => ({...stretch, first: stride * Math.ceil((stretch.first - 1) / stride) + 1,
                          last: Math.min(stride * Math.ceil(stretch.last / stride), this.frames)}))
      .filter(({first, last}) => first <= last);
    fill(rows, visible.map(({row, first, last, step, ended}) => {
      const share = (last - first + 1) / this.frames;
      const place = ended || (step.point > 0 ? `[${step.point}]` : "");
      // The longest label that fits.
      const label = [`${step.coroutine} ${place}`, place, ended ? "end" : `${step.point || ""}`]
        .find((text) => text.length + 1 <= share * letters);
      const bar = html("span", classes({ended, thin: share < 0.008}), label);
      bar.title = `${step.coroutine} ${place}`;
      bar.style.setProperty("--row", `${row}`);
      return inPointColor(this.place(bar, first, last), ended ? 0 : step.point);
    }));
    return rows;
  }

  drawAxis() {
    const axis = html("div", "axis");
    const gap = roundUp(this.frames / 12);
    for (let frame = gap; frame <= this.frames; frame += gap) {
      axis.append(this.place(html("span", "", grouped(frame)), frame, frame));
    }
    return axis;
  }

  /** The frame under a pointer. @param {number} clientX */
  frameAt(clientX) {
    const {left, width} = byId("timeline").getBoundingClientRect();
    return Math.floor(this.frames * (clientX - left) / width) + 1;
  }

  /** @param {number} frame @param {Moment[]} moments */
  show(frame, moments) {
    this.place(this.cursor, frame, frame);
    byId("timeline").setAttribute("aria-valuenow", `${frame}`);
    this.showTotals(moments.map(({ledger}) => [...ledger.values()].reduce(
      (sum, {count, bytes}) => ({count: sum.count + count, bytes: sum.bytes + bytes}),
      {count: 0, bytes: 0})));
  }

  /** @param {Tally[]} tallies One for each variant. */
  showTotals(tallies) {
    const rows = this.effect.variants.map((variant, index) => {
      const tally = tallies[index];
      const row = html("p", "", html("span", "", variant.name),
                       html("b", "", tallyText(variant, tally)));
      const final = this.totals[index].at(-1) ?? tally;
      row.style.setProperty("--letters", `${tallyText(variant, final).length}`);
      inVariantColor(row, index);
      return row;
    });
    fill(byId("totals"), [html("h2", "", "Allocations so far"), ...rows]);
  }
}
