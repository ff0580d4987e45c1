// Lines that are lit: the one that is pointed at in the player, the one that its current step is at,
// and for the instructor, the one that has an attendee's error.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** @import { StateEffectType } from "@codemirror/state" */
/** @typedef {"pointed" | "current" | "faulty"} Light It is also the line's class. */

/** Line 0 puts the light out. @type {StateEffectType<{light: Light, line: number}>} */
export const setLight = StateEffect.define();

/** An edit puts it out too, since the result no longer describes the file. @param {Light} light */
function litLine(light) {
  return StateField.define({
    create: () => Decoration.none,
    update(lit, { docChanged, effects, newDoc }) {
      for (const effect of effects) {
        if (!effect.is(setLight) || effect.value.light !== light) continue;
        const { line } = effect.value;
        if (line < 1 || line > newDoc.lines) return Decoration.none;
        return Decoration.set(Decoration.line({ class: light }).range(newDoc.line(line).from));
      }
      return docChanged ? Decoration.none : lit;
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}

export const litLines = [litLine("current"), litLine("pointed"), litLine("faulty")];
