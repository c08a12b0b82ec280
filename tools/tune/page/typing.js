// Text boxes whose value counts only once the user has finished typing it.
//
// The `change` event will not do: browsers also send it for a half-typed value, when the box is removed from
// the page and when another window comes to the front.

/** @type {WeakMap<HTMLInputElement, string>} What Esc puts back. */
const savedValues = new WeakMap();
/** @type {WeakSet<HTMLInputElement>} */
const unfinished = new WeakSet();
let isRedrawing = false;

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement}
 */
export const isTextBox = (target) => target instanceof HTMLInputElement && target.type === "text";

/**
 * Whether the keys that go there are text, and no shortcuts.
 * @param {EventTarget | null} target
 */
export const isTextEntry = (target) => isTextBox(target) || target instanceof HTMLTextAreaElement;

/**
 * Shows a value from the server, unless the user is typing another.
 * @param {HTMLInputElement} box
 * @param {string} text
 */
export function showValue(box, text) {
  savedValues.set(box, text);
  if (!unfinished.has(box) && box.value !== text) box.value = text;
}

/**
 * Puts text in a box as if the user had typed it.
 * @param {HTMLInputElement} box
 * @param {string} text
 */
export function typeValue(box, text) {
  box.value = text;
  unfinished.add(box);
}

/**
 * Calls `commit` on Enter, on a pick from the box's list, and when the user moves on to another control.
 * @param {HTMLInputElement} box
 * @param {(text: string) => void} commit
 * @returns {() => void} Commits what has been typed, at once.
 */
export function commitWhenFinished(box, commit) {
  const finish = () => {
    if (!unfinished.delete(box)) return;
    savedValues.set(box, box.value);
    commit(box.value);
  };
  box.addEventListener("input", (event) => {
    unfinished.add(box);
    const isPicked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
    if (box.list && isPicked) box.blur();
  });
  box.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) finish();
    if (key === "Escape" && unfinished.delete(box)) box.value = savedValues.get(box) ?? "";
  });
  box.addEventListener("blur", () => {
    const isWindowLeft = document.activeElement === box;
    if (!isRedrawing && !isWindowLeft) finish();
  });
  return finish;
}

/**
 * Replaces controls, and moves the focus and any half-typed text to the box that now stands for the same thing.
 * @param {() => void} redraw
 * @param {(old: HTMLInputElement) => HTMLElement | null | undefined} findSuccessor
 * @returns {string | undefined} Typed text that has no box any more.
 */
export function keepTyping(redraw, findSuccessor) {
  const old = document.activeElement;
  isRedrawing = true;
  try {
    redraw();
  } finally {
    isRedrawing = false;
  }
  if (!isTextBox(old) || old === document.activeElement) return undefined;
  const box = findSuccessor(old) ?? null;
  const typed = unfinished.delete(old) ? old.value : undefined;
  if (!isTextBox(box)) return typed;
  if (typed !== undefined) typeValue(box, typed);
  box.focus();
  box.setSelectionRange(old.selectionStart, old.selectionEnd);
  return undefined;
}
