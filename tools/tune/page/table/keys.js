// Moving through a table's cells by keyboard, as in a spreadsheet.

import { isTextBox } from "../typing.js";

const PAGE_ROWS = 15;

/**
 * @param {HTMLElement} sheet
 * @returns {HTMLElement[][]} The control of each cell, for each record.
 */
export const controlsOf = (sheet) =>
  [...sheet.querySelectorAll("tbody tr:not(.heading)")].map((row) => [.../** @type {NodeListOf<HTMLElement>} */ (row.querySelectorAll("td > [name]"))]);

/**
 * @param {KeyboardEvent} event
 * @returns {[across: number, down: number] | undefined} Left and right first move the caret to the end of its text.
 */
function stepOf({ key, shiftKey, ctrlKey, metaKey, altKey, isComposing, target }) {
  if (altKey || isComposing || (shiftKey && key !== "Enter")) return undefined;
  const box = isTextBox(target) ? target : undefined;
  const [start, end, length] = [box?.selectionStart ?? 0, box?.selectionEnd ?? 0, box?.value.length ?? 0];
  const far = ctrlKey || metaKey ? Number.POSITIVE_INFINITY : 1;
  const isSelected = end - start === length;
  /** @type {Record<string, [number, number] | false>} */
  const steps = {
    ArrowUp: [0, -far], ArrowDown: [0, far], PageUp: [0, -PAGE_ROWS], PageDown: [0, PAGE_ROWS],
    ArrowLeft: (isSelected || end === 0) && [-far, 0], ArrowRight: (isSelected || start === length) && [far, 0],
    Enter: !(target instanceof HTMLButtonElement) && [0, shiftKey ? -1 : 1],
    Home: far > 1 && [-far, -far], End: far > 1 && [far, far],
  };
  return steps[key] || undefined;
}

/** @param {HTMLElement} sheet */
export function moveByKeyboard(sheet) {
  // What is typed after a first click replaces the cell. A second click places the caret.
  sheet.addEventListener("mousedown", (event) => {
    if (!isTextBox(event.target) || event.target === document.activeElement) return;
    event.preventDefault();
    event.target.focus();
    event.target.select();
  });
  sheet.addEventListener("keydown", (event) => {
    if (event.key === "F2" && isTextBox(event.target)) event.target.selectionStart = event.target.value.length;
    const step = stepOf(event);
    if (!step) return;
    const rows = controlsOf(sheet);
    const row = rows.findIndex((controls) => controls.some((control) => control === event.target));
    if (row < 0) return;
    event.preventDefault();
    event.stopPropagation();
    const nearest = (/** @type {number} */ index, /** @type {unknown[]} */ list) => Math.max(0, Math.min(list.length - 1, index));
    const controls = rows[nearest(row + step[1], rows)];
    const next = controls[nearest(rows[row].indexOf(/** @type {HTMLElement} */ (event.target)) + step[0], controls)];
    next.focus();
    if (isTextBox(next)) next.select();
  });
}
