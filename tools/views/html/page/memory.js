// What a variant holds at one moment: a card for each coroutine, with what it waits for, the byte
// map of its state machine or frame, and the values in it. Below them, what has been allocated.
"use strict";

const mostCards = 8;

/** @param {Coroutine} coroutine @param {Coroutine[]} all */
function statusText({state, step, awaited}, all) {
  if (state !== "suspended") return state;
  if (step.call) return waitText(step);
  const other = all.find(({id}) => id === awaited);
  return other ? `waits for ${other.step.coroutine} #${other.id}` : waitText(step);
}

/** @param {Step} step */
function waitText(step) {
  switch (step.wait) {
    case "nothing": return "no one will resume it";
    case "resume": return step.activity;
    case "awaiter": return `awaits ${step.activity}`;
    case "running": return step.fields.length > 0 ? "runs; last held:" : "runs";
    case "seconds": return `waits ${step.seconds} s`;
    case "next-frame": return "waits a frame";
    case "fixed-update": return "waits for FixedUpdate";
    case "end-of-frame": return "waits for the frame's end";
    default: return `waits for a ${step.wait}`;
  }
}

/** @param {Member} member */
function memberText({name, type, offset, size, role}) {
  return `${`${type} ${name}`.trim() || role}\n${size} B at offset ${offset}: ${role}`;
}

/**
 * Ties an element to a member: its tooltip, and what lights up with it under the pointer.
 * @param {HTMLElement} element @param {Member} member
 */
function standingFor(element, member) {
  element.dataset.offset = `${member.offset}`;
  return titled(element, memberText(member));
}

/**
 * To scale with the effect's largest layout, so that sizes can be compared across the columns.
 * @param {Layout} layout @param {Set<Member | undefined>} changed @param {number} largest
 */
function drawByteMap(layout, changed, largest) {
  const map = html("div", "bytes");
  map.style.width = `${100 * layout.size / largest}%`;
  for (const member of layout.members) {
    const block = html("span", classes({changed: changed.has(member)}));
    block.dataset.role = member.role;
    block.style.flexGrow = `${member.size}`;
    map.append(standingFor(block, member));
  }
  return map;
}

/** The key to a byte map, with the bytes that each role takes. @param {Layout} layout */
function drawRoles({members}) {
  /** @type {Map<string, number>} */
  const roles = new Map();
  for (const {role, size} of members) roles.set(role, (roles.get(role) ?? 0) + size);
  const key = [...roles].map(([role, size]) => html("span", "", swatch(role), `${role} ${size}`));
  return html("p", "roles", ...key);
}

/** @param {string} role */
function swatch(role) {
  const element = html("i", "swatch");
  element.dataset.role = role;
  return element;
}

class MemoryView {
  /** @param {Effect} effect @param {Variant} variant */
  constructor(effect, variant) {
    this.effect = effect;
    this.variant = variant;
    const layouts = effect.variants.flatMap((each) => each.layouts);
    this.largest = Math.max(1, ...layouts.map(({size}) => size));
    this.cards = html("div", "");
    this.scroller = html("div", "cards", this.cards);
    this.ledger = html("p", "ledger");
    this.element = html("div", "memory", this.scroller, this.ledger);
    this.element.addEventListener("mouseover", (event) => this.link(event));
    this.element.addEventListener("mouseleave", (event) => this.link(event));
  }

  /** Lights a field together with its bytes. @param {Event} event */
  link(event) {
    for (const lit of this.cards.querySelectorAll(".linked")) lit.classList.remove("linked");
    const offset = targetOf(event, "[data-offset]")?.dataset.offset;
    const partners = targetOf(event, ".card")?.querySelectorAll(`[data-offset="${offset}"]`);
    for (const partner of partners ?? []) partner.classList.add("linked");
  }

  /** @param {Moment} moment */
  show(moment) {
    // Those that have run in this frame come first, in that order. Then the innermost is on top.
    /** @param {Coroutine} coroutine */
    const rank = ({steppedIn, turn}) => steppedIn === moment.frame ? turn : Number.MAX_SAFE_INTEGER;
    const all = [...moment.coroutines].sort((a, b) => rank(a) - rank(b) || b.id - a.id);
    const first = Math.max(0, all.findIndex((one) => one === moment.current) + 1 - mostCards);
    fill(this.cards, [
      ...all.slice(first, first + mostCards).map((coroutine) => this.drawCard(coroutine, moment)),
      all.length > mostCards && html("p", "empty", `And ${grouped(all.length - mostCards)} more.`),
      all.length === 0 && html("p", "empty", "No coroutine is alive."),
      ...this.variant.notices.map((notice) => html("p", "empty", ...prose(notice))),
    ]);

    const {isProgram, hasAllocations} = this.variant;
    const none = isProgram && !hasAllocations ? "allocations are not counted" : "nothing allocated";
    fill(this.ledger, [
      html("span", "label", moment.ledger.size > 0 ? "allocated so far" : none),
      ...[...moment.ledger].map(([cause, tally]) => html(
        "span", classes({cause: true, fresh: tally.growth !== undefined}),
        `${cause} `, html("b", "", tallyText(this.variant, tally)),
        tally.growth !== undefined &&
          titled(html("b", "growth", `+${grouped(tally.growth)} B`), this.effect.movesByEvent ? "At this event" : "In this frame"))),
    ]);
  }

  /** In pixels: enough for the cards, or in a short window for the tallest one. */
  neededHeight() {
    const heights = [...this.cards.querySelectorAll(".card")].map((card) => card.offsetHeight);
    const short = document.documentElement.classList.contains("short");
    const cards = short && heights.length > 0 ? Math.max(...heights) : this.cards.offsetHeight;
    return cards + this.ledger.offsetHeight + 2;
  }

  /** Scrolls as little as will show the card of the current step, or fill the pane with it. */
  revealCurrent() {
    const card = /** @type {HTMLElement | null} */ (this.cards.querySelector(".current") ?? this.cards.firstChild);
    const ends = [card.offsetTop, card.offsetTop + card.offsetHeight - this.scroller.clientHeight];
    this.scroller.scrollTop = clamp(this.scroller.scrollTop, Math.min(...ends), Math.max(...ends));
  }

  /** @param {Coroutine} coroutine @param {Moment} moment */
  drawHeading(coroutine, moment) {
    const {id, step, state} = coroutine;
    const layout = this.layoutOf(step);
    return html(
      "h3", "",
      state === "suspended" && step.point > 0 &&
        inPointColor(html("span", "point", `${step.point}`), step.point),
      html("b", "", step.coroutine || "coroutine"), html("small", "", `#${id}`),
      titled(html("span", "status", statusText(coroutine, moment.coroutines)),
             `Last ran in ${this.effect.frameWord} ${coroutine.steppedIn}${step.call ? "" : `, in ${step.phase}`}`),
      layout && html("span", "size", `${grouped(layout.size)} B`),
      layout && pictureButton("the byte map", layout.slides));
  }

  /** @param {Coroutine} coroutine @param {Moment} moment */
  drawCard(coroutine, moment) {
    const {step, before, steppedIn, state} = coroutine;
    const layout = this.layoutOf(step);
    const isFresh = step.call ? coroutine === moment.current : steppedIn === moment.frame;
    const tree = fieldTree(this.effect, step, isFresh ? before : undefined);
    const rows = tree.map((node) => drawField(node, layout, this.variant.layouts));
    return html("article",
                classes({card: true, ended: state !== "suspended", current: coroutine === moment.current}),
                this.drawHeading(coroutine, moment),
                html("div", "insides", layout && drawByteMap(layout, changedMembers(tree, layout), this.largest),
                     html("dl", "fields", ...rows), layout && drawRoles(layout)));
  }

  /** @param {Step} step */
  layoutOf(step) {
    return this.variant.layouts.find(({coroutine}) => coroutine === step.coroutine);
  }
}
