// What is said of a run as a whole: its verdict, and its entry in the list of effects.
"use strict";

/** @param {Effect} effect */
const drawBadge = ({verdict}) => html("b", `badge ${verdict.toLowerCase().replace(" ", "-")}`, verdict);

/** @param {Effect} effect */
function showVerdict(effect) {
  const reasons = new Set(effect.divergences.map(({explanation}) => explanation).filter(Boolean));
  fill(byId("verdict"), [
    html("p", "headline", drawBadge(effect), " ",
         html("span", "", ...prose([effect.reason, ...effect.endings].join(" "))), " ",
         html("small", "", effect.scenario)),
    ...effect.divergences.map((divergence) => drawDivergence(effect, divergence)),
    ...[...reasons].map((reason) => html("p", "reason", html("b", "", "Why: "), ...prose(reason))),
    ...effect.findings.map(({label, isBad, text}) =>
      html("p", isBad ? "reason" : "gap", label && html("b", "", `${label}: `), ...prose(text))),
  ]);
}

/** @param {Effect[]} effects @param {Effect} current */
function listEffects(effects, current) {
  fill(byId("effect-list"), effects.map((effect) => {
    const entry = html("a", "", html("b", "", effect.name), drawBadge(effect),
                       html("span", "", ...prose(effect.lessons.join(" "))));
    entry.setAttribute("href", linkTo(effect, 1));
    entry.setAttribute("aria-current", `${effect === current}`);
    return entry;
  }));
}
