// What the older modules share.

import { make } from "./dom.js";
import { latest } from "./project.js";

export { colour, hint, make, toast } from "./dom.js";
export { latest } from "./project.js";
export { Refusal, ask, request } from "./server.js";

export const $ = (id) => document.getElementById(id);

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A row of buttons, of which one is pressed. */
export function chooser(names, chosen, choose, label = (name) => name) {
  const button = (name) =>
    make("button", { value: name, ariaPressed: String(name === chosen), onclick: () => choose(name) }, label(name));
  return make("div", { className: "bar wrap" }, names.map(button));
}

export const readOnlyNote = (file) => file.readOnly && make("p", { className: "warning" }, file.readOnly);

export function kindName(actor) {
  return Object.entries(latest.project.kinds).find(([, id]) => id === actor.kind)?.[0] ?? "?";
}
