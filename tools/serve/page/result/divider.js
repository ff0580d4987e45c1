// The bar between the editor and the result, which the mouse or the arrow keys move.
import { html } from "../common/dom.js";

/** @import { Store } from "../common/store.js" */

const [least, most, usual] = [20, 80, 45];

/** It sets --editor-share of `panes`, in percent. @param {HTMLElement} panes @param {Store} store */
export function divider(panes, store) {
  const bar = html("div", {
    id: "divider",
    role: "separator",
    tabindex: 0,
    "aria-orientation": "vertical",
    "aria-label": "Width of the editor",
    "aria-valuemin": least,
    "aria-valuemax": most,
  });
  /** @param {number} percent */
  const moveTo = (percent) => {
    const share = Math.min(Math.max(Math.round(percent), least), most);
    bar.ariaValueNow = `${share}`;
    panes.style.setProperty("--editor-share", `${share}%`);
    store.set("editor-share", share);
  };
  moveTo(store.get("editor-share", usual));
  bar.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -5, ArrowRight: 5 }[key];
    if (step) moveTo(Number(bar.ariaValueNow) + step);
  });
  bar.addEventListener("dblclick", () => moveTo(usual));
  bar.addEventListener("pointerdown", ({ pointerId }) => {
    bar.setPointerCapture(pointerId);
    panes.classList.add("resizing");
  });
  bar.addEventListener("lostpointercapture", () => panes.classList.remove("resizing"));
  bar.addEventListener("pointermove", ({ pointerId, clientX }) => {
    const { left, width } = panes.getBoundingClientRect();
    if (bar.hasPointerCapture(pointerId)) moveTo((100 * (clientX - left)) / width);
  });
  return bar;
}
