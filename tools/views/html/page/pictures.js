// The button on each picture. It saves the SVG files that `report --pictures` writes, which were
// drawn with the report and are in its data. Of a picture with several slides, the reader chooses.
"use strict";

/**
 * @typedef {{name: string, lines: number[]}} Slide A file. Each line is an index into
 *   `report.slideLines`.
 */

/** In milliseconds. A browser may drop some of many downloads that begin at once. */
const pauseBetweenDownloads = 200;

/** @param {Slide} slide @returns {string} */
function addressOfSlide({lines}) {
  const text = lines.map((index) => `${report.slideLines[index]}\n`).join("");
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
}

/** @param {Slide} slide @returns {void} */
function saveSlide(slide) {
  Object.assign(document.createElement("a"), {href: addressOfSlide(slide), download: slide.name}).click();
}

/** @param {string} subject @param {Slide[]} slides @returns {void} */
function offerSlides(subject, slides) {
  const saveAll = html("button", "save-all", `Save all ${slides.length}`);
  saveAll.addEventListener("click", () => {
    for (const [index, slide] of slides.entries()) setTimeout(saveSlide, index * pauseBetweenDownloads, slide);
  });
  fill(byId("slides-heading"), [`${slides.length} slides of ${subject}`]);
  fill(byId("slide-list"), [html("p", "", saveAll, "Or choose one to save."), ...slides.map((slide) => {
    const preview = Object.assign(document.createElement("img"), {src: addressOfSlide(slide), alt: ""});
    const button = html("button", "slide", preview, slide.name);
    button.addEventListener("click", () => saveSlide(slide));
    return button;
  })]);
  // Playing on would draw the memory anew, and the focus could not go back to a button there.
  player.pause();
  /** @type {HTMLDialogElement} */ (byId("slides")).showModal();
  saveAll.focus();
}

/**
 * @param {string} subject Such as "the timeline". @param {Slide[] | undefined} slides
 * @returns {HTMLElement | false} False if there is nothing to save.
 */
function pictureButton(subject, slides) {
  if (report.slideLines.length === 0 || !slides?.length) return false;
  const label = `Save ${subject} as SVG`;
  const button = titled(html("button", "save-picture", "SVG"), label);
  button.setAttribute("aria-label", label);
  if (slides.length > 1) button.setAttribute("aria-haspopup", "dialog");
  button.addEventListener("click", () => slides.length > 1 ? offerSlides(subject, slides) : saveSlide(slides[0]));
  return button;
}
