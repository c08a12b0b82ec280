// A form in a dialog, which stays open until the server accepts it.

import { bar, button, make } from "./dom.js";

/**
 * @param {string} title
 * @param {string} action The label of its button.
 * @param {import("./dom.js").Child[]} fields
 * @param {(values: Record<string, string>, refused: (reason: string) => void) => Promise<unknown>} submit Gives
 *   something true if it has succeeded.
 */
export function openForm(title, action, fields, submit) {
  const problem = make("pre", { className: "problem", role: "alert", hidden: true });
  const accept = make("button", { className: "primary", name: "accept" }, action);
  const buttons = bar(button("cancel", "Cancel", () => dialog.close(), { className: "end" }), accept);
  const form = make("form", {}, make("h3", {}, title), make("div", { className: "fields" }, ...fields), problem, buttons);
  const dialog = make("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, form);
  /** @param {string} reason */
  const refused = (reason) => void Object.assign(problem, { textContent: reason, hidden: false });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const values = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    accept.disabled = true;
    const isDone = await submit(values, refused).catch((error) => refused(error.message));
    accept.disabled = false;
    if (isDone) dialog.close();
  });
  // The game and the editors' shortcuts must not get the keys that are typed here.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {string} name
 * @param {string} value
 */
export const textInput = (name, value = "") =>
  make("input", { type: "text", name, value, required: true, spellcheck: false, autocomplete: "off" });

/**
 * @param {string} name
 * @param {string} ariaLabel
 * @param {number} value
 * @param {number} least
 */
export const numberInput = (name, ariaLabel, value, least = 1) =>
  make("input", { type: "number", className: "number", name, ariaLabel, value: String(value), min: String(least), max: "4096", required: true });
