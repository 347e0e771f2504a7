// The fields of a question. Each has the name under which its value is sent.

import { element } from "../src/ui/dom.js";

/**
 * @param {string} caption
 * @param {HTMLElement} control
 */
function labelled(caption, control) {
  return element("label", "", element("span", "caption", caption), control);
}

/**
 * @param {string} name
 * @param {string} caption
 * @param {{maxLength: number, required?: boolean, placeholder?: string}} rules
 */
export function textField(name, caption, rules) {
  const input = document.createElement("input");
  Object.assign(input, { name, autocomplete: "off", ...rules });
  return labelled(caption, input);
}

/**
 * @param {string} name
 * @param {string} caption
 * @param {string[][]} choices Pairs of a value and its label.
 * @param {string} [chosen] The first, unless given.
 */
export function choiceField(name, caption, choices, chosen = choices[0][0]) {
  const select = document.createElement("select");
  select.name = name;
  select.append(...choices.map(([value, label]) => new Option(label, value)));
  select.value = chosen;
  return labelled(caption, select);
}

export function reasonField() {
  return textField("reason", "Reason", { maxLength: 200, placeholder: "Optional. They see it" });
}

/** Its value is in seconds, and empty for good. */
export function durationField() {
  const day = "86400";
  const choices = [
    ["600", "10 minutes"],
    ["3600", "1 hour"],
    [day, "1 day"],
    ["604800", "1 week"],
    ["2592000", "30 days"],
    ["", "For good"],
  ];
  return choiceField("seconds", "How long", choices, day);
}
