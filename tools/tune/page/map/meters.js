// What the area uses, against its limits.

import { make } from "../dom.js";
import { latest } from "../project.js";

/** @type {Record<string, string>} */
const NOTES = {
  tiles: "Different 8×8 tiles. Past this many, the area borrows room from sprites and text, or streams its tiles",
  cells: "Different 16×16 cells. Past this many, the map takes more bytes and its tiles cannot change",
  palettes: "Palettes of four colours",
  bytes: "Its map, cells, objects and palettes, and the tiles that no other area shows. The limit adds the cartridge's free bytes",
};

/** @param {import("./state.js").Area} area */
export function meters(area) {
  const game = latest.project;
  const bytes = game?.areas.find(({ name }) => name === area.name)?.bytes;
  const counts = [...area.counts, ...(game && bytes ? [{ name: "bytes", used: bytes, room: bytes + game.free }] : [])];
  const meter = (/** @type {typeof counts[0]} */ { name, used, room }) => {
    const gauge = make("meter", { max: room, high: 0.9 * room, value: used });
    const text = `${used.toLocaleString("en")} / ${room.toLocaleString("en")} ${name}`;
    return make("label", { className: used > room ? "over" : "", title: NOTES[name] }, text, gauge);
  };
  const unreached = "No door or warp leads here from the start, or the build has failed since this area was added";
  return [
    area.problem && make("span", { className: "over", title: area.problem }, area.problem.split("\n")[0]),
    counts.map(meter),
    !area.problem && !bytes && make("span", { className: "badge", title: unreached }, "not in the ROM"),
  ];
}
