// How sentences and code are set. tracecmp's own sentences put code between backticks, as the
// terminal shows it. A log line or a value is not one of them, and is shown as it is.
"use strict";

/** A backtick within a word, as in the C# type List`1, neither opens nor closes. */
const quotedCode = /(?<!\w)`([^`]+)`(?!\w)/g;

/** @param {string} sentence @returns {Child[]} */
function prose(sentence) {
  return sentence.split(quotedCode).map((part, index) => index % 2 ? html("code", "", part) : part);
}

/** For a tooltip, which has one font. @param {string} sentence @returns {string} */
function plainProse(sentence) {
  return sentence.replace(quotedCode, "“$1”");
}

/**
 * Code that a narrow column wraps after a dot, a parenthesis, `::` or `->`, and not within a name.
 * @param {string} code @returns {Child[]}
 */
function breakable(code) {
  return code.split(/(->|::|\((?!\))|\.(?!\d))/).flatMap((part, index) => {
    if (index % 2 === 0) return [part];
    return [part === "->" ? html("span", "arrow-operator", part) : part, html("wbr", "")];
  });
}
