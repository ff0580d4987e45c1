// The buttons that start a job. The one that was used last is the blue one.
import { button, html } from "../common/dom.js";
import { keysOf } from "../common/shortcuts.js";

/** @import { Commands } from "./commands.js" */
/** @import { Action } from "./flags.js" */

/** @type {Record<Action, {label: string, help: string}>} */
export const actions = {
  check: { label: "Check", help: "Find out whether the exercise is solved" },
  run: { label: "Run", help: "Run it, and play it back step by step" },
  lower: { label: "Lower", help: "Show the state machine that each coroutine becomes" },
  compare: {
    label: "Compare",
    help: "Run it beside another file or an effect, and find the first difference",
  },
  port: { label: "Port", help: "Translate a Unity script into C++, and compare the two" },
  show: { label: "Show", help: "Show the sources, or what each compiler made of them" },
};

/** @param {Commands} commands @param {(action: Action) => unknown} start */
export function actionBar(commands, start) {
  const buttons = /** @type {Action[]} */ (Object.keys(actions)).map((action) => {
    const { label, help } = actions[action];
    const element = button(label, () => start(action), { id: action });
    commands.onChange.listen(() => {
      const isChosen = commands.choices.action === action;
      const hindrance = commands.hindrance(action);
      // Show has a button only when a lesson or a snippet has asked for it.
      element.hidden = action === "show" ? !isChosen : action === "check" && !commands.exercise;
      element.classList.toggle("primary", isChosen && !hindrance);
      element.ariaDisabled = `${hindrance !== ""}`;
      element.title = hindrance || (action === "show" ? help : `${help} (${keysOf(action)})`);
    });
    return element;
  });
  return html("div", { id: "actions", role: "group", "aria-label": "Actions" }, ...buttons);
}
