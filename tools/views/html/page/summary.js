// What is said of a run as a whole: its verdict, and its entry in the list of effects.
"use strict";

/** @param {Effect} effect */
const drawBadge = ({verdict}) => html("b", `badge ${verdict.toLowerCase().replace(" ", "-")}`, verdict);

/** @param {Effect} effect @param {Divergence} divergence */
function drawDivergence(effect, {frame, variant, against, field, expected, actual}) {
  /** @param {Variant} who @param {Side} side */
  const drawSide = (who, {value, place}) =>
    html("span", "side", `${who.name}: `, html("code", "", value), html("small", "", place));
  const link = html("a", "", `${effect.frameWord} ${grouped(frame)}`);
  link.setAttribute("href", linkTo(effect, frame));
  return html("p", "difference", link, html("code", "", field),
              drawSide(effect.variants[against], expected),
              drawSide(effect.variants[variant], actual));
}

/** @param {Effect} effect */
function showVerdict(effect) {
  const reasons = new Set(effect.divergences.map(({explanation}) => explanation).filter(Boolean));
  fill(byId("verdict"), [
    html("p", "headline", drawBadge(effect),
         html("span", "", [effect.reason, ...effect.endings].join(" ")),
         html("small", "", effect.scenario)),
    ...effect.divergences.map((divergence) => drawDivergence(effect, divergence)),
    ...[...reasons].map((reason) => html("p", "reason", html("b", "", "Why: "), reason)),
    ...effect.gaps.map((gap) => html("p", "gap", html("b", "", "Not compared: "), gap)),
  ]);
}

/** @param {Effect[]} effects @param {Effect} current */
function listEffects(effects, current) {
  fill(byId("effect-list"), effects.map((effect) => {
    const entry = html("a", "", html("b", "", effect.name), drawBadge(effect),
                       html("span", "", effect.lessons.join(" ")));
    entry.setAttribute("href", linkTo(effect, 1));
    entry.setAttribute("aria-current", `${effect === current}`);
    return entry;
  }));
}
