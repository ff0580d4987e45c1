// The address bar, which always links to what is on screen. A move within an effect rewrites the
// address. A move to another effect adds to the browser's history, so that Back returns from it.
"use strict";

/** Browsers limit how often an address may change. Safari's 100 times in 30 s is the least. */
const millisecondsBetweenWrites = 350;

/** With no step, it is the frame's end. @param {Effect} effect @param {number} frame @param {number} [step] */
function linkTo(effect, frame, step) {
  const link = new URLSearchParams({effect: effect.name, frame: `${frame}`});
  if (step !== undefined && step < stepsIn(effect, frame)) link.set("step", `${step}`);
  return `#${link}`;
}

/** With a modifier, a click on a link asks the browser for a tab or a window. @param {MouseEvent} event */
function isPlainClick({ctrlKey, metaKey, shiftKey}) {
  return !ctrlKey && !metaKey && !shiftKey;
}

/** In a frame's srcdoc, a bare fragment would be taken as one of the outer page. @param {string} link */
function withinPage(link) {
  return location.href.split("#")[0] + link;
}

class Address {
  /** The address as the page last read it or wrote it. */
  known = location.hash;
  /** @type {{link: string, timer: number} | undefined} */
  pending;
  writtenAt = -Infinity;

  /** For the page to follow. @returns {URLSearchParams} */
  read() {
    this.known = location.hash;
    return new URLSearchParams(location.hash.slice(1));
  }

  /** As soon as a browser allows it. @param {string} link @returns {void} */
  rewrite(link) {
    clearTimeout(this.pending?.timer);
    const wait = this.writtenAt + millisecondsBetweenWrites - performance.now();
    this.pending = {link, timer: setTimeout(() => this.flush(), wait)};
  }

  /** Call it before a link is followed, so that Back returns to the right place. @returns {void} */
  flush() {
    const {pending} = this;
    this.pending = undefined;
    // If the address is not the known one, a link or Back changed it, and the event is on its way.
    if (!pending || location.hash !== this.known) return;
    history.replaceState(null, "", withinPage(pending.link));
    this.known = location.hash;
    this.writtenAt = performance.now();
  }

  /** @param {string} link @returns {void} */
  push(link) {
    this.flush();
    history.pushState(null, "", withinPage(link));
    this.known = location.hash;
  }
}
