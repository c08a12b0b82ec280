// Variables and actors by name: each field shows what is in memory, and typing in it pokes.

import { ask, hint, kindName, latest, make } from "./common.js";

const ACTOR_FIELDS = ["x", "y", "vx", "vy", "health", "dir", "a", "b"];
const ENGINE_VARIABLES = ["wMaxHealth", "wToolA", "wToolB", "wAirJumps", "wLocked"];

const added = [];
const actorTable = make("table", { id: "actors" });
/** The fields whose values the last frame was asked for. */
let fields = [];
let cast;

export function show(panel) {
  const { counters, flags, symbols, hasEngine } = latest.project;
  const entry = make("input", { id: "peek", placeholder: "Watch a symbol: wLight, hCameraX:2, $C000", size: 44 });
  entry.setAttribute("list", "symbols");
  entry.onchange = async () => {
    if ((await ask("peek", { name: entry.value })) === undefined) return;
    added.push(entry.value);
    show(panel);
  };
  const group = (title, names, type) => {
    const variable = (name) => make("label", { title: name }, make("span", {}, name), field(name, type));
    return names.length ? [make("h2", {}, title), make("div", { className: "variables" }, names.map(variable))] : [];
  };
  const variables = [...added, ...counters, ...ENGINE_VARIABLES.filter((name) => symbols.includes(name))];
  cast = null;
  panel.replaceChildren(
    make("div", { className: "bar" }, entry, hint("Type in any field to poke it.")),
    make("datalist", { id: "symbols" }, symbols.map((value) => make("option", { value }))),
    ...group("Variables", variables, "text"),
    ...(hasEngine ? [make("h2", {}, "Actors"), make("div", {}, actorTable)] : []),
    ...group("Flags", flags, "checkbox"),
  );
}

function field(name, type) {
  const input = make("input", { type, name, className: "watched", spellcheck: false });
  input.onchange = async () => {
    await ask("poke", { name, value: type === "checkbox" ? String(+input.checked) : input.value });
    input.blur();
  };
  return input;
}

export function watched() {
  fields = [...document.querySelectorAll(".watched")];
  return fields.map((input) => input.name);
}

export function update() {
  const { watched: values, scene } = latest.status.game;
  values.forEach((value, index) => {
    const input = fields[index];
    if (!input || input === document.activeElement) return;
    if (input.type === "checkbox") input.checked = !!value;
    else input.value = /\.v[xy]$/.test(input.name) ? (value << 24) >> 24 : (value ?? "?");
  });
  const newCast = scene.actors.map((actor) => `${actor.slot} ${actor.kind}`).join();
  if (newCast === cast || actorTable.contains(document.activeElement)) return;
  cast = newCast;
  const row = (actor) => {
    const name = actor.slot ? `actor${actor.slot}` : "hero";
    const cells = ACTOR_FIELDS.map((key) => make("td", {}, field(`${name}.${key}`, "text")));
    return make("tr", {}, make("td", { title: name }, make("span", {}, kindName(actor))), cells);
  };
  const headings = ["kind", ...ACTOR_FIELDS].map((key) => make("th", {}, key));
  actorTable.replaceChildren(make("tr", {}, headings), ...scene.actors.map(row));
}
