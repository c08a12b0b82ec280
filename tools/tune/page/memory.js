// Variables and actors by name: each field shows what is in memory, and typing in it pokes.

import { ask, hint, kindName, latest, make, toast } from "./common.js";
import { commitWhenFinished, keepTyping, showValue } from "./typing.js";
import { setWatched, watchesOf } from "./watches.js";

const ACTOR_FIELDS = ["x", "y", "vx", "vy", "health", "dir", "a", "b"];

const actorTable = make("table", { id: "actors" });
/** The fields whose values the last frame was asked for. */
let fields = [];
let cast;

function redraw(draw) {
  const isSame = (old) => (input) => input.name === old.name && input.kind === old.kind;
  const lost = keepTyping(draw, (old) => [...document.querySelectorAll("#panel input")].find(isSame(old)));
  if (lost) toast(`${lost} was not poked, since what you were typing it into is gone.`, true);
}

export function show(panel, isCurrent) {
  redraw(() => layOut(panel, isCurrent));
}

function layOut(panel, isCurrent) {
  const { title, counters, gameVariables, flags, symbols, hasEngine } = latest.project;
  const watch = (name, isWatched) => {
    setWatched(title, name, isWatched);
    if (isCurrent()) show(panel, isCurrent);
  };
  const entry = make("input", { id: "peek", ariaLabel: "Watch", placeholder: "Watch: hero.flash, hCameraX:2, $C000", size: 44 });
  entry.setAttribute("list", "symbols");
  commitWhenFinished(entry, async (name) => {
    if (name.trim() && (await ask("peek", { name })) !== undefined) watch(name.trim(), true);
  });
  const remove = (name) => make("button", { className: "remove", title: `Stop watching ${name}`, onclick: () => watch(name, false) }, "×");
  const group = (title, names, type, extra) => {
    const variable = (name) => make("label", { title: name }, field(name, type), make("span", {}, name), extra?.(name));
    return names.length ? [make("h2", {}, title), make("div", { className: "variables" }, names.map(variable))] : [];
  };
  const variables = [...counters, ...(hasEngine ? gameVariables : [])];
  panel.replaceChildren(
    make("div", { className: "bar" }, entry, hint("Type in any field to poke it.")),
    make("datalist", { id: "symbols" }, symbols.map((value) => make("option", { value }))),
    ...group("Watches", watchesOf(title), "text", remove),
    ...group("Variables", variables, "text"),
    ...(hasEngine ? [make("h2", {}, "Actors"), make("div", {}, actorTable)] : []),
    ...group("Flags", flags, "checkbox"),
  );
}

function field(name, type, kind) {
  const input = make("input", { type, name, kind, ariaLabel: name, className: "watched", spellcheck: false });
  const poke = async (value) => {
    if ((await ask("poke", { name, value }))?.isQueued) toast(`${name} will change once your input has been played again.`);
  };
  if (type === "checkbox") input.onchange = () => poke(String(+input.checked)).then(() => input.blur());
  else commitWhenFinished(input, poke);
  return input;
}

export function watched() {
  fields = [...document.querySelectorAll(".watched")];
  return fields.map((input) => input.name);
}

export function update() {
  const { watched: values, actors } = latest.status.game;
  values.forEach((value, index) => {
    const input = fields[index];
    if (!input || input === document.activeElement) return;
    if (input.type === "checkbox") input.checked = !!value;
    else showValue(input, String(/\.v[xy]$/.test(input.name) ? (value << 24) >> 24 : (value ?? "?")));
  });
  const newCast = actors.map((actor) => `${actor.slot} ${actor.kind}`).join();
  if (newCast === cast) return;
  cast = newCast;
  const row = (actor) => {
    const name = actor.slot ? `actor${actor.slot}` : "hero";
    const cells = ACTOR_FIELDS.map((key) => make("td", {}, field(`${name}.${key}`, "text", actor.kind)));
    return make("tr", {}, make("td", { title: name }, make("span", {}, kindName(actor))), cells);
  };
  const headings = ["kind", ...ACTOR_FIELDS].map((key) => make("th", {}, key));
  redraw(() => actorTable.replaceChildren(make("tr", {}, headings), ...actors.map(row)));
}
