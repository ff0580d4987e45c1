// Where the page is, which is an effect, a frame and a step, and all the ways to move it. The views keep no
// history, so every place can be linked to.
"use strict";

/** Frames a second. */
const speeds = [2, 6, 20, 60];

class Player {
  frame = 1;
  /** From 1; 0 in a frame that has none. */
  step = 0;
  speed = speeds[0];
  /** @type {number | undefined} Set while it plays. */
  ticker;
  address = new Address();
  /** In pixels. It only grows while an effect is open, so that the panes do not jump in play. */
  memoryHeight = 0;
  hidden = new HiddenParts();

  /** @param {Effect[]} effects At least one. */
  constructor(effects) {
    this.effects = effects;
    this.effect = effects[0];
    this.lanes = lanesFor(this.effect);
    this.timeline = new TimelineView(this.effect);
  }

  /** @param {Effect} effect @param {number} frame @param {number} [step] */
  open(effect, frame, step) {
    this.pause();
    this.effect = effect;
    this.lanes = lanesFor(effect);
    document.title = `${effect.name} · tracecmp`;
    byId("title").textContent = effect.name;
    fill(byId("lesson"), prose(effect.lessons.join(" ")));
    byId("effect-number").textContent =
      `${this.effects.indexOf(effect) + 1} / ${this.effects.length}`;
    byId("frame-count").textContent = `of ${grouped(lastFrame(effect))}`;
    fill(byId("lanes"), this.lanes.map(({element}) => element));
    useWordsOf(effect);
    showVerdict(effect);
    listEffects(this.effects, effect);
    // A short run is played slowly enough to read, and a long one in about a quarter of a minute.
    this.setSpeed(effect.movesByEvent ? speeds[0]
                                      : speeds.find((speed) => lastFrame(effect) / speed <= 15) ?? 60);
    this.fitWindow();
    this.goTo(frame, step);
  }

  /** Call it when the window or the text has changed its size, and draw afterwards. */
  fitWindow() {
    classifyWindow();
    this.hidden.apply(this.lanes);
    this.memoryHeight = 0;
    this.timeline = new TimelineView(this.effect);
  }

  /** With no step, to the frame's end. @param {number} frame @param {number} step */
  goTo(frame, step = Infinity) {
    this.frame = clamp(frame, 1, lastFrame(this.effect));
    this.step = clamp(step, 1, stepsIn(this.effect, this.frame));
    byId("notice").textContent = "";
    this.draw();
    this.rewriteAddress();
  }

  rewriteAddress() {
    const link = new URLSearchParams(linkTo(this.effect, this.frame, this.step).slice(1));
    writeChoices(this.lanes, link);
    this.hidden.writeTo(link);
    this.address.rewrite(`#${link}`);
  }

  refit() {
    this.fitWindow();
    this.draw();
  }

  draw() {
    const {effect, frame, step} = this;
    const moments = effect.variants.map((variant) => replay(effect, variant, frame, step));
    byId("frame").textContent = grouped(frame);
    byId("time").textContent = effect.movesByEvent ? `event ${step} of ${stepsIn(effect, frame)}`
      : frame <= effect.times.length ? `${effect.times[frame - 1]} s` : "";
    this.timeline.show(frame, moments);
    showSteps(effect, frame, step);
    for (const lane of this.lanes) lane.show(moments);

    // The values get their room first. A listing is fitted into what is left.
    this.memoryHeight = Math.max(this.memoryHeight, ...this.lanes.map(({memory}) => memory?.neededHeight() ?? 0));
    shareHeight(this.memoryHeight);
    for (const {listing, memory} of this.lanes) {
      listing.revealFocus();
      memory?.revealCurrent();
    }
    markScrollingPanes();
  }

  /** Hiding the last one brings them all back. @param {number} index */
  toggleLane(index) {
    const lane = this.lanes[index];
    if (lane && !this.hidden.lanes.delete(lane.name)) this.hidden.lanes.add(lane.name);
    this.refit();
    this.rewriteAddress();
  }

  /** @param {string} pane */
  togglePane(pane) {
    if (!this.hidden.panes.delete(pane)) this.hidden.panes.add(pane);
    this.refit();
    this.rewriteAddress();
  }

  /** Goes there, and brings that variant's code into view even if it was hidden. @param {Lead} lead */
  showLead({frame, step, variant, line}) {
    const lane = this.lanes.find((one) => one.variant === this.effect.variants[variant]);
    this.hidden.lanes.delete(lane.name);
    this.hidden.panes.delete("listing");
    this.fitWindow();
    this.seek(frame, step);
    if (line) lane.listing.reveal(line);
    lane.listing.element.scrollIntoView({block: "nearest", inline: "nearest"});
  }

  seekDivergence() {
    const [first] = this.effect.divergences;
    if (first) return this.showLead(leadToDivergence(this.effect, first));
    this.pause();
    byId("notice").textContent = "This run has no divergence.";
  }

  /**
   * As goTo(), for a move by hand, which stops the playing. With no frame, it does only that.
   * @param {number | undefined} frame @param {number} [step]
   */
  seek(frame, step) {
    this.pause();
    if (frame === undefined) this.goTo(this.frame, this.step);
    else this.goTo(frame, step);
  }

  /** @param {1 | -1} direction @param {(frame: Frame) => unknown} test */
  seekWhere(direction, test) {
    this.seek(findFrame(this.effect, this.frame, direction, test));
  }

  /** By a frame, or in a program by an event. @param {1 | -1} direction */
  advance(direction) {
    if (this.effect.movesByEvent) this.seekStep(direction);
    else this.seek(this.frame + direction);
  }

  /** To the start of the run. */
  rewind() {
    this.seek(1, this.effect.movesByEvent ? 1 : Infinity);
  }

  seekAllocation() {
    if (!this.effect.movesByEvent) return this.seekWhere(1, ({allocations}) => allocations);
    const {allocations: table} = this.effect.tables;
    const stops = this.effect.variants.flatMap(({frames}) => frames.flatMap(({allocations}, index) =>
      (allocations ?? []).map((allocation) => [index + 1, table[allocation][2] + 1])));
    const [frame, step] = this.firstAhead(stops) ?? [];
    this.seek(frame, step);
  }

  /** Sorts them too. @param {number[][]} stops Each is a frame and a step. */
  firstAhead(stops) {
    return stops.sort((a, b) => a[0] - b[0] || a[1] - b[1])
      .find(([frame, step]) => frame > this.frame || (frame === this.frame && step > this.step));
  }

  /** To the next step or the previous, past any frames that have none. @param {1 | -1} direction */
  seekStep(direction) {
    const step = this.step + direction;
    if (step >= 1 && step <= stepsIn(this.effect, this.frame)) return this.seek(this.frame, step);
    const frame = findFrame(this.effect, this.frame, direction, ({steps}) => steps);
    this.seek(frame, direction > 0 ? 1 : Infinity);
  }

  /**
   * To the next step that ends at that point, from the start if need be.
   * @param {number} point @param {Variant[]} variants Those whose steps are looked at.
   */
  seekPoint(point, variants) {
    const {steps: table} = this.effect.tables;
    const stops = variants.flatMap(({frames}) => frames.flatMap(({steps}, index) =>
      (steps ?? []).flatMap(([, , step], turn) => table[step].point === point ? [[index + 1, turn + 1]] : [])));
    const [frame, step] = this.firstAhead(stops) ?? stops[0] ?? [];
    if (frame !== undefined) return this.seek(frame, step);
    this.pause();
    byId("notice").textContent = `In this run, no coroutine is left waiting at point ${point}. ` +
      "The code may still pass it: in an iterator that a loop pulls, or after its coroutine is stopped.";
  }

  /** @param {1 | -1} direction */
  turnPage(direction) {
    const count = this.effects.length;
    const next = this.effects[(this.effects.indexOf(this.effect) + direction + count) % count];
    if (next !== this.effect) this.address.push(linkTo(next, 1));
    this.open(next, 1);
  }

  /** Goes where the address says, or as near as it can, and says what it could not find. */
  followLink() {
    const link = this.address.read();
    const name = link.get("effect") ?? this.effect.name;
    const effect = this.effects.find((candidate) => candidate.name === name) ??
      this.effects.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
    const frame = link.get("frame") ?? "1";
    this.hidden.readFrom(link);
    this.open(effect ?? this.effect, (effect && Math.trunc(Number(frame))) || 1,
              Math.trunc(Number(link.get("step"))) ||
                (effect?.movesByEvent && !link.has("frame") ? 1 : undefined));
    const unknownChoice = readChoices(this.lanes, link);
    if (this.lanes.some((lane) => lane instanceof GeneratedLane)) this.goTo(this.frame, this.step);
    if (!effect) {
      byId("notice").textContent = `This report has no effect “${name}”.`;
    } else if (this.frame !== Number(frame)) {
      byId("notice").textContent = `${effect.name} has no ${effect.frameWord} “${frame}”.`;
    } else if (link.has("step") && this.step !== Number(link.get("step"))) {
      byId("notice").textContent = effect.movesByEvent
        ? `Turn ${frame} has no event “${link.get("step")}”.`
        : `Frame ${frame} has no step “${link.get("step")}”.`;
    } else {
      byId("notice").textContent = unknownChoice;
    }
  }

  play() {
    this.pause();
    const {effect} = this;
    const hasNextEvent = () => effect.movesByEvent && this.step < stepsIn(effect, this.frame);
    const isAtEnd = () => this.frame === lastFrame(effect) && !hasNextEvent();
    if (isAtEnd()) this.rewind();
    this.ticker = setInterval(() => {
      if (hasNextEvent()) this.goTo(this.frame, this.step + 1);
      else this.goTo(this.frame + 1, effect.movesByEvent && !isAtEnd() ? 1 : Infinity);
      if (isAtEnd()) this.pause();
    }, 1000 / this.speed);
    byId("play").setAttribute("aria-pressed", "true");
  }

  pause() {
    clearInterval(this.ticker);
    this.ticker = undefined;
    byId("play").setAttribute("aria-pressed", "false");
  }

  togglePlaying() {
    if (this.ticker === undefined) this.play();
    else this.seek(undefined);
  }

  nextSpeed() {
    this.setSpeed(speeds[(speeds.indexOf(this.speed) + 1) % speeds.length]);
    if (this.ticker !== undefined) this.play();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    byId("speed").textContent = `${speed}/s`;
  }
}
