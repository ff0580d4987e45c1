// The parent of a framed player, as the server's page is. It notes a line for each thing that it sees.
// The frame is sandboxed, so a probe is added to it, which acts there and reports in messages.
"use strict";

/** Runs in the frame. Each reply comes after all that the player has sent because of the action. */
function probe() {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const lineWith = (text) => all(".line").find(({textContent}) => textContent.includes(text));
  const actions = {
    texts: (selector) => all(selector).map(({textContent}) => textContent.trim()).join(" | "),
    hover: (text) => lineWith(text).dispatchEvent(new MouseEvent("mouseover", {bubbles: true})),
    focus: (text) => lineWith(text).focus(),
    click: (selector) => all(selector)[0].click(),
    press: (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true})),
    theme: () => getComputedStyle(document.documentElement).colorScheme,
    fits: () => document.documentElement.scrollHeight <= innerHeight && document.documentElement.scrollWidth <= innerWidth,
    // After the player's own listener, as listeners are called in their order.
    fromItself: (message) => dispatchEvent(new MessageEvent("message", {data: message, source: window})),
    harm: () => `${document.querySelectorAll(".diagram :is(script, a, image, [onload], [style*=url])").length} ${location.hash}`,
  };
  addEventListener("message", ({data}) => {
    if (data.type === "probe") parent.postMessage({type: "probed", result: actions[data.action](data.argument)}, "*");
  });
}

class Visit {
  /** @type {string[]} */
  seen = [];
  heard = [];

  constructor(page) {
    this.page = `${page}<script>(${probe})()<${"/"}script>`;
    addEventListener("message", ({data}) => {
      if (data.type === "probed") this.answer(data.result);
      else this.heard.push(data);
    });
  }

  async load(player) {
    this.frame?.remove();
    this.frame = Object.assign(document.createElement("iframe"), {width: 620, height: 560, srcdoc: this.page});
    this.frame.sandbox = "allow-scripts";
    await new Promise((resolve) => {
      this.frame.addEventListener("load", resolve);
      document.body.append(this.frame);
    });
    this.frame.focus();
    this.send({type: "data", player, theme: "dark"});
  }

  send(message) {
    this.frame.contentWindow.postMessage(message, "*");
  }

  ask(action, argument) {
    return new Promise((resolve) => {
      this.answer = resolve;
      this.send({type: "probe", action, argument});
    });
  }

  async see(action, argument) {
    this.seen.push(`${await this.ask(action, argument)}`);
  }

  /** Notes the last message of that type, once the action is done. */
  async hear(type, action, argument) {
    await this.ask(action, argument);
    const last = this.heard.findLast((message) => message.type === type);
    this.seen.push(last ? Object.values(last).join(" ") : `no ${type}`);
    this.heard = [];
  }

  async ofLowering(player) {
    await this.load(player);
    await this.hear("ready", "theme");
    await this.see("theme");
    this.send({type: "theme", theme: "light"});
    await this.ask("fromItself", {type: "theme", theme: "dark"});
    await this.ask("press", "t");
    await this.see("theme");
    await this.see("fits");
    await this.see("texts", ".tab, .standing, #title, #theme, .save-picture");
    await this.hear("at", "press", "ArrowUp");
    await this.hear("point", "hover", "Vector3.up");
    await this.hear("point", "hover", "switch");
    await this.ask("focus", "Vector3.up");
    await this.hear("point", "press", "ArrowDown");
    this.send({type: "point", path: "a/Door.cs", line: 9});
    await this.see("texts", ".pointed code");
    this.send({type: "point", path: "Door.cs", line: 9});
    await this.see("texts", ".pointed code");
    await this.hear("leave", "press", "Escape");
  }

  async ofPort(player) {
    await this.load(player);
    await this.hear("point", "hover", "co_await");
  }

  async ofBadData(player) {
    const data = JSON.parse(player);
    const [effect] = data.effects;
    effect.reason = "<img src=x>";
    for (const machine of effect.generated[0].machines) {
      machine.diagram = machine.diagram.replace("<g ", "<image href='x.png'/><a href='x.html'/><script>0</" +
        "script><g onload='0' style='fill: url(x.svg)' ");
    }
    await this.load(JSON.stringify(data));
    await this.see("texts", ".headline span");
    await this.see("harm");

    const deep = structuredClone(data);
    deep.effects[0].variants[0].frames[0].steps[0][2] = 1000;
    for (const damaged of [null, "{", "{}", JSON.stringify({...data, palette: ["url(x.png)"]}), JSON.stringify(deep)]) {
      await this.load(damaged);
      await this.see("texts", "body > *");
    }
  }
}

window.visit = async ({page, lowering, port}) => {
  const visit = new Visit(page);
  await visit.ofLowering(lowering);
  await visit.ofPort(port);
  await visit.ofBadData(lowering);
  window.seen = visit.seen;
};
