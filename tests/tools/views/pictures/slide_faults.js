// Run in a report's page by slides_in_browser_test.cpp. Gives a sentence for each way in which a
// slide of the report would not stand alone, or could not be read.
"use strict";

(() => {
  const plainElements = ["svg", "title", "g", "path", "circle", "text"];
  const plainAttribute =
    /^(xmlns|width|height|viewBox|font-.*|text-anchor|fill|stroke.*|class|data-.*|[xyrd]|c[xy])$/;

  /** @param {DOMRect} a @param {DOMRect} b @returns {boolean} */
  const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;

  /** @param {SVGSVGElement} slide It is in the page, at its own size. @returns {string[]} */
  function faultsIn(slide) {
    const faults = [];
    for (const element of [slide, ...slide.querySelectorAll("*")]) {
      if (!plainElements.includes(element.localName)) faults.push(`has a ${element.localName}`);
      for (const {name, value} of element.attributes) {
        if (!plainAttribute.test(name) || /url\(|var\(|\bnan|\binf/.test(value)) faults.push(`has ${name}=${value}`);
      }
    }
    const whole = slide.getBoundingClientRect();
    if (whole.width !== 1920 || whole.height !== 1080) faults.push("is not 1920 by 1080");
    for (const shape of slide.querySelectorAll("text, path, circle")) {
      const {x, y, width, height} = /** @type {SVGGraphicsElement} */ (shape).getBBox();
      if (x < 0 || y < 0 || x + width > 1920 || y + height > 1080) faults.push(`cuts off ${shape.outerHTML}`);
    }
    const texts = [...slide.querySelectorAll("text")].map((text) => ({text, box: text.getBoundingClientRect()}));
    texts.forEach(({text, box}, index) => {
      if (parseFloat(getComputedStyle(text).fontSize) < 20) faults.push(`has ${text.textContent} too small`);
      const other = texts.slice(0, index).find((earlier) => overlap(earlier.box, box));
      if (other) faults.push(`has ${text.textContent} over ${other.text.textContent}`);
    });
    return faults;
  }

  // A shadow root keeps the page's styles from the slides.
  const host = document.body.appendChild(document.createElement("div"));
  const stage = host.attachShadow({mode: "open"});
  const slides = report.effects.flatMap((effect) => [
    effect, ...effect.variants, ...effect.variants.flatMap(({layouts}) => layouts),
    ...effect.generated.flatMap(({machines}) => machines),
  ]).flatMap((owner) => owner.slides);
  const faults = slides.flatMap(({name, lines}) => {
    const file = new DOMParser().parseFromString(lines.map((line) => report.slideLines[line]).join("\n"), "image/svg+xml");
    const slide = file.querySelector("svg");
    if (!slide || file.querySelector("parsererror")) return [`${name} is not well-formed`];
    stage.replaceChildren(slide);
    return faultsIn(slide).map((fault) => `${name} ${fault}`);
  });
  host.remove();
  return {slides: slides.length, faults};
})();
