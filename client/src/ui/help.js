/** @import { Bindings, Control } from "../input/bindings.js" */
/** @import { Keys } from "../input/keys.js" */
/** @import { Rule } from "../model/catalog.js" */
/** @import { Mode } from "../model/modes.js" */

import { buttonAction } from "../input/mouse_buttons.js";
import { buttonOf } from "../model/catalog.js";
import { PAD_CAPS } from "./couch_keys.js";
import { element, setShown, setText } from "./dom.js";
import { footControls } from "./foot_help.js";
import { iconOf } from "./icon.js";
import { commandButton, Sheet } from "./sheet.js";

/** The name of each `MouseEvent.button`. */
const CLICKS = ["left click", "middle click", "right click"];

const STEERING_HELP =
  "Aim points your rider in a direction. Left/right turns it for as long as you hold a side. Choose in the menu or the lobby.";
const TV_HELP =
  "Choose Host on TV on a big screen, or Watch on its invitation. Phones that join can then turn on Use as controller.";

const LIST = new Intl.ListFormat("en-GB");

/** @type {Control[]} */
const STEERING = ["up", "left", "down", "right"];

/** How to play, on one screen: each mode and its rules, in their own words. */
export class Help extends Sheet {
  /** @type {Map<HTMLElement, {control: Control, bindings: Bindings}>} */
  #caps = new Map();
  /** The key with which each further player joins. @type {HTMLElement[]} */
  #joinCaps = [];
  #topics = element("div", "topics");
  /** What the topics were written from. @type {{modes?: Mode[], current?: string}} */
  #written = {};
  /** How a cycle is steered. */
  #steering;
  #keys;

  /** @param {Keys} keys */
  constructor(keys) {
    super("help", "How to play");
    this.#keys = keys;
    this.#steering = element(
      "p",
      "",
      element(
        "span",
        "without-touch unless-turning",
        "Steer with ",
        ...STEERING.map((control) => this.#cap(control)),
        ", the arrow keys, the mouse or a stick. ",
      ),
      element(
        "span",
        "without-touch when-turning",
        "Turn with ",
        this.#cap("left"),
        this.#cap("right"),
        ", the left and right arrows or a stick. ",
      ),
      element(
        "span",
        "with-touch unless-turning",
        "Drag anywhere to steer, and tap the round buttons. ",
      ),
      element(
        "span",
        "with-touch when-turning",
        "Hold the left or the right side to turn, and tap the round buttons. ",
      ),
      "Any trail or border is a crash.",
    );
    this.body.append(this.#steering, this.#topics, ...this.#commonTopics());
    this.body.tabIndex = 0;
    this.actions.append(commandButton("Change keys", "keys", "without-touch"));
  }

  /**
   * @param {Mode[]} modes
   * @param {string | undefined} current The mode that the player is in, which comes first.
   */
  update(modes, current) {
    if (this.root.hidden) return;
    if (modes !== this.#written.modes || current !== this.#written.current) {
      this.#write(modes, current);
    }
    const { labels, sets } = this.#keys;
    for (const [cap, { control, bindings }] of this.#caps) {
      setText(cap, labels.of(bindings.codeOf(control)));
    }
    for (const [i, set] of sets.entries()) setText(this.#joinCaps[i], labels.of(set.left));
  }

  /** Makes the topics that hold in every mode. */
  #commonTopics() {
    this.#joinCaps = this.#keys.sets.map(() => element("kbd", ""));
    const joining = [
      "Up to six can share a keyboard and gamepads. In a lobby, or between lives, each joins with ",
      ...this.#joinCaps,
      " or a gamepad's Y, and is shown their keys. The screen then fits the whole arena.",
    ];
    const viewKey = element("span", "without-touch", ", or ", this.#cap("view"), " in play,");
    const chase = [" Camera", viewKey, " puts you behind your cycle in 3D."];
    return [
      topic("Steering", [STEERING_HELP, ...chase], []),
      topic("One screen", joining, []),
      topic("On a TV", [TV_HELP], []),
    ];
  }

  /**
   * @param {Control} control
   * @param {Mode} [mode]
   */
  #cap(control, mode) {
    const cap = element("kbd", "");
    this.#caps.set(cap, {
      control,
      bindings: mode?.onFoot ? this.#keys.onFoot : this.#keys.oneHand,
    });
    return cap;
  }

  /**
   * @param {Mode[]} modes
   * @param {string | undefined} current
   */
  #write(modes, current) {
    this.#written = { modes, current };
    for (const cap of this.#caps.keys()) {
      if (this.#topics.contains(cap)) this.#caps.delete(cap);
    }
    /** @param {Mode} mode */
    const leads = (mode) =>
      Number(current === undefined ? mode.default === true : mode.name === current);
    /** @type {Set<string>} */
    const explained = new Set();
    const ordered = [...modes].sort((a, b) => leads(b) - leads(a));
    setShown(this.#steering, !ordered[0]?.onFoot);
    this.#topics.replaceChildren(...ordered.flatMap((mode) => this.#explain(mode, explained)));
  }

  /**
   * @param {Mode} mode
   * @param {Set<string>} explained The rules that are further up, to which this adds the mode's.
   */
  #explain(mode, explained) {
    const rules = mode.rules?.filter(({ help }) => help) ?? [];
    // Two modes may each have a rule of one name, which does different things in them.
    /** @param {Rule} rule */
    const keyOf = ({ name, help }) => `${name} ${help}`;
    const repeated = rules.filter((rule) => explained.has(keyOf(rule))).map(({ label }) => label);
    const fresh = rules.filter((rule) => !explained.has(keyOf(rule)));
    for (const rule of fresh) explained.add(keyOf(rule));

    const also = repeated.length > 0 ? ` With ${LIST.format(repeated)}, as above.` : "";
    const others = fresh.filter(({ pickup }) => !pickup).map((rule) => this.#line(rule, mode));
    const pickups = fresh.filter(({ pickup }) => pickup).map((rule) => this.#line(rule, mode));
    const controls = mode.onFoot ? footControls((control) => this.#cap(control, mode)) : "";
    const topics = [topic(mode.label, [mode.help ?? "", also, controls], others)];
    if (pickups.length > 0) {
      const taking = `${mode.onFoot ? "Run" : "Ride"} over one to take it.`;
      topics.push(topic("Pickups", [`In ${mode.label}. ${taking}`], pickups));
    }
    return topics;
  }

  /**
   * @param {Rule} rule
   * @param {Mode} mode
   */
  #line(rule, mode) {
    const words = element("div", "", element("b", "", rule.label), " ", rule.help ?? "");
    const action = buttonOf(rule);
    if (action) {
      const click = CLICKS.find((_, button) => buttonAction(button, mode) === action);
      const others = `${click ? ` · ${click}` : ""} · pad ${PAD_CAPS[action]}`;
      words.append(element("p", "tip without-touch", this.#cap(action, mode), others));
    }
    const line = element("li", "", iconOf(rule), words);
    line.style.setProperty("--look", rule.color);
    return line;
  }
}

/**
 * @param {string} title
 * @param {(Node | string)[]} text
 * @param {HTMLElement[]} lines
 */
function topic(title, text, lines) {
  const header = element(
    "header",
    "",
    element("h3", "caption", title),
    element("p", "tip", ...text),
  );
  return element("section", "", header, lines.length > 0 ? element("ul", "", ...lines) : "");
}
