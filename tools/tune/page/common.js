// The server, and the making of elements. Text from the project only ever becomes text nodes.

export const $ = (id) => document.getElementById(id);

/** What the server last said about the project, and about the running game. */
export const latest = { project: null, tables: null, status: null };

export class Refusal extends Error {}

export async function request(command, details = {}) {
  const response = await fetch("/api", {
    method: "POST",
    headers: { Authorization: `Bearer ${location.hash.slice(1)}` },
    body: JSON.stringify({ do: command, ...details }),
  });
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

let queue = Promise.resolve();

/** Commands arrive in the order given. One that is refused shows why, and gives `undefined`. */
export function ask(command, details) {
  const send = () => request(command, details).then((response) => response.json());
  return (queue = queue.then(send).catch((error) => toast(error.message, true)));
}

let toastTimer;

export function toast(text, failed = false) {
  Object.assign($("toast"), { textContent: text, className: failed ? "failed" : "", hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), failed ? 8000 : 4000);
}

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A row of buttons, of which one is pressed. */
export function chooser(names, chosen, choose, label = (name) => name) {
  const button = (name) =>
    make("button", { value: name, ariaPressed: String(name === chosen), onclick: () => choose(name) }, label(name));
  return make("div", { className: "bar wrap" }, names.map(button));
}

export const hint = (...text) => make("p", { className: "hint" }, text);

export const readOnlyNote = (file) => file.readOnly && make("p", { className: "warning" }, file.readOnly);

export async function loadImage(url) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return image;
}

export const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

export function kindName(actor) {
  return Object.entries(latest.project.kinds).find(([, id]) => id === actor.kind)?.[0] ?? "?";
}
