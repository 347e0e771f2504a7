// An option's number as players read and type it. A time is in seconds for them, and in ticks for
// the server.

/** @import { Option } from "../../model/modes.js" */
import { clamp } from "../../model/geometry.js";

const TICKS_PER_SECOND = 60;

/** @param {Option} option */
const scaleOf = ({ type }) => (type === "ticks" ? TICKS_PER_SECOND : 1);

/**
 * @param {Option} option
 * @param {number} value
 */
export function numberText(option, value) {
  // Hundredths of a second tell any two ticks apart.
  const digits = option.type === "ticks" ? 2 : 4;
  return String(Number((value / scaleOf(option)).toFixed(digits)));
}

/** @param {Option} option */
export function rangeText(option) {
  const [least, most, usual] = [option.min, option.max, option.default].map((value) =>
    numberText(option, value),
  );
  const unit = option.type === "ticks" ? " s" : "";
  return `${least} to ${most}${unit} · default ${usual}`;
}

/**
 * The nearest value that an option can have.
 *
 * @param {Option} option
 * @param {number} value
 */
function fitted({ type, min, max }, value) {
  const rounded = type === "number" ? Number(value.toFixed(4)) : Math.round(value);
  return clamp(rounded, min, max);
}

/**
 * @param {Option} option
 * @param {string} text Empty, it asks for the default.
 * @returns {number | null} Null unless it is a number.
 */
export function parseNumber(option, text) {
  if (text.trim() === "") return option.default;
  // A phone's keypad may have only a decimal comma.
  const typed = Number(text.replace(",", "."));
  return Number.isFinite(typed) ? fitted(option, typed * scaleOf(option)) : null;
}

/**
 * The value after a press of a gamepad's left or right, which changes the default's second digit.
 *
 * @param {Option} option
 * @param {number} value
 * @param {1 | -1} step
 */
export function steppedNumber(option, value, step) {
  const scale = scaleOf(option);
  const magnitude = Math.floor(Math.log10(Math.abs(option.default / scale) || 1));
  const stride = Math.max(scale * 10 ** (magnitude - 1), option.type === "number" ? 0 : 1);
  return fitted(option, value + step * stride);
}
