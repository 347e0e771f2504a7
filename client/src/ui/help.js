/** @import { Bindings, Control } from "../input/bindings.js" */
/** @import { KeyLabels } from "../input/key_labels.js" */
/** @import { Action } from "../protocol.js" */
import { LOOKS } from "../powers.js";
import { element, setText } from "./dom.js";
import { iconOf } from "./icon.js";
import { commandButton, Sheet } from "./sheet.js";

/**
 * No numbers: this is read from the menu too, before any arena has sent its settings.
 *
 * @typedef {[keyof typeof LOOKS, string, {action: Action, others: string}?]} Entry `others` are the
 *   mouse's and the gamepad's buttons.
 * @type {{title: string, text: string, entries: Entry[]}[]}
 */
const TOPICS = [
  {
    title: "Classic",
    text: "You score for as long as you ride, and get a kill when a rival hits your trail. After a crash, ride again.",
    entries: [],
  },
  {
    title: "Party",
    text: "The last one riding wins the round.",
    entries: [
      ["jump", "Hop over a wall.", { action: "jump", others: "right click · pad A" }],
      ["dash", "A burst of speed.", { action: "dash", others: "middle click · pad B" }],
    ],
  },
  {
    title: "Pickups",
    text: "In party. Each lasts a little while.",
    entries: [
      ["hammer", "Ride straight through walls."],
      ["anchor", "Survive one crash, and slide along the wall."],
      ["gun", "Shoot holes in walls.", { action: "fire", others: "left click · pad X" }],
      [
        "bomb",
        "Clears its red circle of walls and riders, you too.",
        { action: "fire", others: "left click · pad X" },
      ],
    ],
  },
  {
    title: "Snake",
    text: "Your length is your score.",
    entries: [
      ["fruit", "Eat it to grow. Dead snakes turn into fruit."],
      ["dash", "Hold it for speed. It burns length.", { action: "dash", others: "click · pad B" }],
    ],
  },
];

/** @type {Control[]} */
const STEERING = ["up", "left", "down", "right"];

/** How to play, on one screen. */
export class Help extends Sheet {
  /** @type {Map<HTMLElement, Control>} */
  #caps = new Map();
  #keys;

  /** @param {{bindings: Bindings, labels: KeyLabels}} keys */
  constructor(keys) {
    super("help", "How to play");
    this.#keys = keys;
    const steering = element(
      "p",
      "",
      element(
        "span",
        "without-touch",
        "Steer with ",
        ...STEERING.map((control) => this.#cap(control)),
        ", the arrow keys, the mouse or a stick. ",
      ),
      element("span", "with-touch", "Drag anywhere to steer, and tap the round buttons. "),
      "Any trail or border is a crash.",
    );
    const topics = TOPICS.map(({ title, text, entries }) =>
      element(
        "section",
        "",
        element("header", "", element("h3", "caption", title), element("p", "tip", text)),
        entries.length > 0 ? element("ul", "", ...entries.map((entry) => this.#line(entry))) : "",
      ),
    );
    this.body.append(steering, ...topics);
    this.body.tabIndex = 0;
    this.actions.append(commandButton("Change keys", "keys", "without-touch"));
  }

  update() {
    if (this.root.hidden) return;
    const { bindings, labels } = this.#keys;
    for (const [cap, control] of this.#caps) setText(cap, labels.of(bindings.codeOf(control)));
  }

  /** @param {Control} control */
  #cap(control) {
    const cap = element("kbd", "");
    this.#caps.set(cap, control);
    return cap;
  }

  /** @param {Entry} entry */
  #line([kind, text, button]) {
    const look = LOOKS[kind];
    const words = element("div", "", element("b", "", look.label), " ", text);
    if (button) {
      const cap = this.#cap(button.action);
      words.append(element("p", "tip without-touch", cap, ` · ${button.others}`));
    }
    const line = element("li", "", iconOf(look), words);
    line.style.setProperty("--look", look.color);
    return line;
  }
}
