// The values in one coroutine's card. A field that holds an object is followed by that object's own
// fields, which have dotted names. They are drawn as one group.
"use strict";

/** @typedef {{field: Field, isChanged: boolean, inner: FieldNode[]}} FieldNode */

/** A member of this size may only refer to its object, which then lies outside the layout. */
const pointerSize = 8;

/**
 * @param {Effect} effect @param {Step} step
 * @param {Step | undefined} before The step to mark the changes from, if any. @returns {FieldNode[]}
 */
function fieldTree(effect, step, before) {
  /** @type {FieldNode[]} */
  const roots = [];
  for (const index of step.fields) {
    const field = effect.tables.fields[index];
    let siblings = roots;
    for (let last = siblings.at(-1); last && field[0].startsWith(`${last.field[0]}.`); last = siblings.at(-1)) {
      siblings = last.inner;
    }
    // A field's index stands for its name and its value together.
    siblings.push({field, isChanged: before !== undefined && !before.fields.includes(index), inner: []});
  }
  return roots;
}

/** @param {FieldNode} node @param {FieldNode} [owner] @returns {string} */
function ownName({field: [name]}, owner) {
  return owner ? name.slice(owner.field[0].length + 1) : name;
}

/** @param {Layout | undefined} layout @param {string} name @returns {Member | undefined} */
function memberNamed(layout, name) {
  return layout?.members.find((member) => member.name === name);
}

/**
 * That of the coroutine which a field holds, if just one layout has all of its fields.
 * @param {FieldNode} node @param {Layout[]} layouts @returns {Layout | undefined}
 */
function layoutHeldBy(node, layouts) {
  const fitting = layouts.filter((layout) => {
    const members = node.inner.map((inner) => memberNamed(layout, ownName(inner, node)));
    return members.every(Boolean) && members.some((member) => member?.role === "state");
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}

/**
 * The members whose own bytes are known to have changed.
 * @param {FieldNode[]} tree @param {Layout} layout @returns {Set<Member | undefined>}
 */
function changedMembers(tree, layout) {
  return new Set(tree.flatMap((node) => {
    const member = memberNamed(layout, node.field[0]);
    const isChangedWithin = member?.size !== pointerSize &&
      node.inner.some((inner) => inner.isChanged && !ownName(inner, node).startsWith("["));
    return node.isChanged || isChangedWithin ? [member] : [];
  }));
}

/**
 * @param {FieldNode} node @param {Layout | undefined} layout That of what it is a field of.
 * @param {Layout[]} layouts @param {FieldNode} [owner] @returns {HTMLElement}
 */
function drawField(node, layout, layouts, owner) {
  const [, value, isRemark] = node.field;
  const name = ownName(node, owner);
  const member = memberNamed(layout, name);
  const row = html("div", classes({field: true, changed: node.isChanged, remark: isRemark}),
                   html("dt", "", member && swatch(member.role), owner ? `.${name}` : name),
                   html("dd", "", value));
  if (owner) {
    row.title = member ? `${memberText(member)}\nIn the ${layout?.coroutine} that ${owner.field[0]} holds`
                       : `${name}\nIn what ${owner.field[0]} holds`;
  } else if (member) {
    standingFor(row, member);
  }
  if (node.inner.length === 0) return row;
  const held = layoutHeldBy(node, layouts);
  return html("div", "group", row, ...node.inner.map((inner) => drawField(inner, held, layouts, node)));
}
