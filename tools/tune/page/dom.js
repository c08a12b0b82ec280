// The making of elements. Text from the project only ever becomes text nodes.

import { commitWhenFinished, keepTyping, showValue } from "./typing.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
const nodes = (children) =>
  children.flat(2).flatMap((child) => (child || child === 0 ? [child instanceof Node ? child : String(child)] : []));

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {...Child} text */
export const hint = (...text) => make("p", { className: "hint" }, ...text);

/** @param {...Child} children */
export const bar = (...children) => make("div", { className: "bar wrap" }, ...children);

/**
 * @param {string} title
 * @param {...Child} children
 */
export const section = (title, ...children) => make("section", { ariaLabel: title }, make("h2", {}, title), ...children);

/**
 * A control's `name` tells it from the others, so that it keeps the focus when it is drawn again.
 * @param {string} name
 * @param {Child} content
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export const button = (name, content, onclick, properties = {}) =>
  make("button", { type: "button", name, onclick, ...properties }, content);

/**
 * @param {string} label
 * @param {...Child} controls
 */
export const field = (label, ...controls) =>
  make("label", { className: "field" }, make("span", {}, label), make("span", { className: "bar" }, ...controls));

/**
 * @param {string} name
 * @param {string | number} value
 * @param {(text: string) => unknown} commit
 * @param {Partial<HTMLInputElement>} [properties]
 */
export function textBox(name, value, commit, properties = {}) {
  const box = make("input", { type: "text", name, spellcheck: false, autocomplete: "off", ...properties });
  showValue(box, String(value));
  commitWhenFinished(box, commit);
  return box;
}

/**
 * @param {string} name
 * @param {number} value
 * @param {[least: number, most: number, step?: number]} range
 * @param {(value: number) => unknown} commit
 * @param {Partial<HTMLInputElement>} [properties]
 */
export function numberBox(name, value, [least, most, step = 1], commit, properties = {}) {
  /** @param {string} text */
  const check = (text) => {
    const number = text.trim() ? Number(text.replace(",", ".")) : Number.NaN;
    if (number >= least && number <= most && number % step === 0) return commit(number);
    toast(`Type a number from ${least} to ${most}${step === 1 ? "" : `, in steps of ${step}`}.`, true);
    showValue(box, String(value));
  };
  const box = textBox(name, value, check, { className: "number", inputMode: "numeric", ...properties });
  return box;
}

/**
 * @param {string} name
 * @param {(string | [value: string, label: string])[]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 * @param {Partial<HTMLSelectElement>} [properties]
 */
export function dropdown(name, choices, chosen, choose, properties = {}) {
  const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
  const options = pairs.map(([value, label]) => make("option", { value, selected: value === chosen }, label));
  const element = make("select", { name, ...properties }, options);
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/**
 * @param {string} name
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @param {Partial<HTMLInputElement>} [properties]
 */
export function checkbox(name, checked, change, properties = {}) {
  const element = make("input", { type: "checkbox", name, checked, ...properties });
  element.addEventListener("change", () => change(element.checked));
  return element;
}

/** @type {Map<HTMLElement, () => void> | undefined} The redraws that wait for the pointer's button to come up. */
let waiting;
addEventListener("pointerdown", ({ target }) => {
  // A dropdown's list takes the pointer's next events away from the page.
  if (target instanceof Element && target.closest("button, input")) waiting ??= new Map();
}, true);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => setTimeout(() => {
    const redraws = [...(waiting?.values() ?? [])];
    waiting = undefined;
    for (const draw of redraws) draw();
  }), true);
}

/**
 * Replaces an element's children. The focus, half-typed text and scrolling stay, and a click that has begun still lands.
 * @param {HTMLElement} parent
 * @param {() => Child[]} children
 */
export function redraw(parent, children) {
  if (waiting) return void waiting.set(parent, () => redraw(parent, children));
  const name = parent.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  const successor = () => (name ? /** @type {HTMLElement | null} */ (parent.querySelector(`[name="${CSS.escape(name)}"]`)) : null);
  const scrollers = () => [parent, ...parent.querySelectorAll(".scroll")];
  const scrolled = scrollers().map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  keepTyping(() => parent.replaceChildren(...nodes(children())), successor);
  successor()?.focus({ preventScroll: true });
  for (const [index, scroller] of scrollers().entries()) scroller.scrollTo(scrolled[index]?.[0] ?? 0, scrolled[index]?.[1] ?? 0);
}

let toastTimer = 0;

/**
 * @param {string} text
 * @param {boolean} failed
 */
export function toast(text, failed = false) {
  const element = /** @type {HTMLElement} */ (document.getElementById("toast"));
  Object.assign(element, { textContent: text, className: failed ? "failed" : "", hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.toggleAttribute("hidden", true), failed ? 8000 : 4000);
}

/** @param {string} url */
export async function loadImage(url) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return image;
}

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {string} name */
export const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
