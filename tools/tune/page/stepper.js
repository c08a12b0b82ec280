// Steps a number up and down in a text box.
//
// A browser's own number box cannot show a wrong value from the file, and drops letters and commas without a word.

import { typeValue } from "./typing.js";

/** @typedef {{ min: number, max: number, step: number | "any" }} NumberField */

/**
 * @param {string} text
 * @param {NumberField} field
 * @param {1 | -1} direction
 * @returns {string} The text itself, if it is no plain number.
 */
export function stepped(text, { min, max, step }, direction) {
  const next = Number(text) + direction * (step === "any" ? 1 : step);
  return Number.isNaN(next) ? text : String(Math.min(max, Math.max(min, next)));
}

/**
 * The up and down keys, with Alt in a table of rows, count as typing. The buttons, which appear under the pointer, commit at once.
 * @param {HTMLInputElement} box
 * @param {NumberField} field
 * @param {() => void} commit
 */
export function addStepper(box, field, commit) {
  /** @param {1 | -1} direction */
  const step = (direction) => typeValue(box, stepped(box.value || box.placeholder, field, direction));
  box.inputMode = "decimal";
  box.addEventListener("keydown", (event) => {
    const movesToAnotherRow = !event.altKey && box.closest(".sheet");
    if (movesToAnotherRow || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  });
  /**
   * @param {"up" | "down"} name
   * @param {1 | -1} direction
   */
  const button = (name, direction) => {
    const element = document.createElement("button");
    Object.assign(element, { className: `step ${name}`, ariaLabel: `Step ${name}`, tabIndex: -1 });
    element.addEventListener("click", () => {
      step(direction);
      commit();
    });
    return element;
  };
  // A long table has thousands of boxes, and the pointer visits few of them.
  const addButtons = () => box.disabled || box.after(button("up", 1), button("down", -1));
  box.addEventListener("pointerenter", addButtons, { once: true });
}
