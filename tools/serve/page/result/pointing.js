// Joins the editor's lines to the player's, in both directions. Once a file has been edited, its
// line numbers no longer match the result's, so nothing is lit.
import { nameOf } from "../work/paths.js";

/** @import { Editor } from "../editor/editor.js" */
/** @import { Tabs } from "../editor/tabs.js" */
/** @import { Place, PlayerFrame } from "./player_frame.js" */
/**
 * @typedef {{path: string, tab: string, text: string}} Source A file as the job knew it, and the tab that
 *   shows it.
 */

export class Pointing {
  /** @type {Source[]} */
  #sources = [];
  /** @type {Place} */
  #step = { path: "", line: 0 };
  #lastSent = "";
  #tabs;

  /** @param {Editor} editor @param {Tabs} tabs @param {PlayerFrame} player */
  constructor(editor, tabs, player) {
    this.#tabs = tabs;
    this.lightStep = () => editor.light("current", this.#lineInEditor(this.#step));
    player.onPoint.listen((place) => {
      this.#lastSent = "";
      editor.light("pointed", this.#lineInEditor(place));
    });
    player.onStep.listen((place) => {
      this.#step = place;
      this.lightStep();
    });
    tabs.onChange.listen(this.lightStep);
    editor.onPoint.listen((line) => {
      const source = this.#shownSource();
      const place = { path: source?.path ?? "", line: source ? line : 0 };
      if (JSON.stringify(place) !== this.#lastSent) player.point(place);
      this.#lastSent = JSON.stringify(place);
    });
  }

  /** For a new result. @param {Source[]} sources */
  reset(sources) {
    this.#sources = sources;
    this.#step = { path: "", line: 0 };
    this.#lastSent = "";
    this.lightStep();
  }

  #shownSource() {
    const { current } = this.#tabs;
    return this.#sources.find(
      ({ tab, text }) => tab === current && text === this.#tabs.sourceOf(current).text,
    );
  }

  /** @param {Place} place */
  #lineInEditor({ path, line }) {
    const source = this.#shownSource();
    const isOfEffect = source && this.#tabs.effectOf(source.tab) && nameOf(path) === source.path;
    return source?.path === path || isOfEffect ? line : 0;
  }
}
