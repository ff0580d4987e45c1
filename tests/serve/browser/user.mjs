// A person at a tab of a browser. They act with real keys and clicks, and wait for what the page
// shows, never for a time.
/* global document, location */

/** The timeout only ends a test that has failed. */
export const patience = { timeout: 120_000, polling: 100 };

export class User {
  /** What the page's scripts have thrown. */
  faults = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(patience.timeout);
    page.on("pageerror", (error) => this.faults.push(error.message));
  }

  /** @param browser A browser, or one of its contexts, which has storage of its own. */
  static async at(browser, link) {
    const user = new User(await browser.newPage());
    await user.page.goto(link);
    return user;
  }

  /** Follows a link to the page that is open, which then loads itself anew. */
  async open(link) {
    await this.page.$eval(
      "body",
      (body, link) => {
        body.dataset.old = "";
        location.href = link;
      },
      link,
    );
    await this.sees("body:not([data-old])");
  }

  /** Each is a key or a chord, such as "Control+Enter". */
  async press(...chords) {
    for (const chord of chords) {
      const keys = chord.split("+");
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  type(text) {
    return this.page.keyboard.type(text);
  }

  /** For a long text, since each key costs a browser that draws in software some 20 ms. */
  paste(text) {
    return this.page.evaluate((it) => document.execCommand("insertText", false, it), text);
  }

  /** The texts of the elements that match and are in view. */
  texts(selector, frame = this.page) {
    return frame.$$eval(selector, (all) =>
      all.filter((it) => it.checkVisibility()).map((it) => it.textContent),
    );
  }

  /** Waits until an element that matches is in view and has that text in it. */
  async sees(selector, text = "", frame = this.page) {
    const find = (selector, text) =>
      [...document.querySelectorAll(selector)].find(
        (it) => it.checkVisibility() && it.textContent.includes(text),
      );
    try {
      return await frame.waitForFunction(find, patience, selector, text);
    } catch (cause) {
      const found = JSON.stringify(await this.texts(`${selector}, #status, #messages p, #banner`, frame));
      throw new Error(`no ${selector} with "${text}" came into view; the page has ${found}`, { cause });
    }
  }

  seesNo(selector) {
    return this.page.waitForFunction((it) => !document.querySelector(it), patience, selector);
  }

  async click(selector, text) {
    await (await this.sees(selector, text)).click();
  }

  hasFocus(selector) {
    return this.page.evaluate((it) => document.activeElement.matches(it), selector);
  }

  /** Presses Tab until the focus is on such an element. */
  async tabTo(selector, text = "", key = "Tab") {
    const isThere = (selector, text) =>
      document.activeElement.matches(selector) && document.activeElement.textContent.includes(text);
    for (let presses = 0; presses < 60; presses++) {
      if (await this.page.evaluate(isThere, selector, text)) return;
      await this.press(key);
    }
    throw new Error(`${key} never reaches ${selector} with "${text}"`);
  }

  async join(name) {
    await this.sees("#name:focus");
    await this.type(name);
    await this.press("Enter");
    await this.sees("#account", name);
  }

  /** Selects the next such text in the editor, with its Find. */
  async select(text) {
    await this.press("Alt+Shift+E", "Control+Home", "Control+f");
    await this.sees(".cm-search input:focus");
    await this.paste(text);
    await this.press("End", "Enter", "Escape");
    await this.sees(".cm-content:focus");
  }

  async replace(text, replacement) {
    await this.select(text);
    await this.paste(replacement);
  }

  /** Puts a line at the top of the open file. */
  async addLine(text) {
    await this.press("Alt+Shift+E", "Control+Home", "Enter", "ArrowUp");
    await this.paste(text);
  }

  async newFile(name) {
    await this.press("Alt+Shift+N");
    await this.sees("dialog input:focus");
    await this.press("Control+a");
    await this.type(name);
    await this.press("Enter");
    await this.sees(".tab.current", name.split("/").at(-1));
  }

  isSaved() {
    return this.sees('#save-state[data-state="Saved"]');
  }

  /** Presses the keys that start a job, and gives the headline of its result. */
  async resultOf(keys) {
    await this.press(keys);
    return this.result();
  }

  async result() {
    await this.sees('#result:is([data-tone="plain"], [data-tone="good"], [data-tone="bad"])');
    return (await this.texts("#status"))[0];
  }

  /** The player's frame, once it plays. */
  async player() {
    const frame = await (await this.sees("#player iframe")).contentFrame();
    await this.sees('[data-state="playing"] .lane', "", frame);
    return frame;
  }

  /** The text of the line above the first message in the editor. */
  async lineWithMessage() {
    const message = await this.sees(".line-message.error");
    return message.evaluate((it) => it.previousElementSibling.textContent);
  }

  async personalLink() {
    await this.click("#account");
    await this.click("dialog button", "Show");
    const [link] = await this.texts("dialog .link code");
    await this.press("Escape");
    await this.seesNo("dialog");
    return link;
  }
}
