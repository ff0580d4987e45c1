// How far an exercise is. Each standing has a sign of its own, so colour only repeats it.
import { html } from "../common/dom.js";

/** @import { Standing } from "../common/protocol.js" */

/** @type {Record<Standing, string>} */
export const signs = { solved: "✓", "not yet": "✗", edited: "✎", "not started": "·", missing: "?" };

/** @param {Standing} standing */
export function standingBadge(standing) {
  return html(
    "span",
    { class: "standing", "data-standing": standing },
    html("i", { "aria-hidden": "true" }, signs[standing]),
    ` ${standing}`,
  );
}
