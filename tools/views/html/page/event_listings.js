// A program's source, with the line of its current event lit. An event may be in any of the
// program's files, so the listing of that file takes the place of the one before.
"use strict";

class EventListings {
  /** @param {Effect} effect @param {Variant} variant @param {ListingView} main That of its main file. */
  constructor(effect, variant, main) {
    this.effect = effect;
    this.variant = variant;
    /** The one that is on the page. */
    this.listing = main;
    /** By their files. Each is drawn when it is first needed. */
    this.listings = new Map([["", main]]);
  }

  /** @param {string} file @returns {ListingView} */
  listingOf(file) {
    let listing = this.listings.get(file);
    if (!listing) {
      listing = new ListingView(this.variant.otherSources.find(({path}) => path === file) ??
                                {path: file, lines: [], points: [], cases: []});
      listing.element.prepend(html("p", "file", file));
      this.listings.set(file, listing);
    }
    return listing;
  }

  /** @param {Moment} moment @returns {void} */
  show({frame, step, coroutines}) {
    const index = this.variant.frames[frame - 1]?.steps?.[step - 1]?.[2];
    const now = index === undefined ? undefined : this.effect.tables.steps[index];
    const file = now?.file ?? "";
    const listing = this.listingOf(file);
    if (listing !== this.listing) this.listing.element.replaceWith(listing.element);
    this.listing = listing;

    /** @type {Mark[]} */
    const marks = coroutines
      .filter((it) => it.state === "suspended" && it.step.wait === "resume" && it.step.file === file)
      .map((it) => ({line: it.step.line, kind: "here"}));
    if (now) marks.push({line: now.line, kind: "fresh"});
    listing.show(marks);
  }
}
