// The side panel for painting collision.

import { button, checkbox, contextOf, hint, make, section } from "../dom.js";
import { useStamp } from "./brushes.js";
import { drawCollision } from "./collision-kinds.js";
import { choose, state } from "./state.js";

const SWATCH_SIDE = 14;

/** @param {import("./state.js").Area} area */
export function collisionPanel(area) {
  if (!area.takesCollision) return [make("p", { className: "warning" }, `Read-only here: ${area.readOnly}.`)];
  const [chosen, kinds] = [String(state.stamps.collision.values).split("|"), state.contents?.collisionKinds ?? []];
  /** @param {string} kind */
  const kindButton = (kind) => {
    const swatch = make("canvas", { width: SWATCH_SIDE, height: SWATCH_SIDE });
    drawCollision(contextOf(swatch), kind, 0, 0, SWATCH_SIDE);
    const joined = kinds.filter((other) => other !== "empty" && chosen.includes(other) !== (other === kind)).join("|");
    const use = (/** @type {MouseEvent} */ { shiftKey }) => useStamp("collision", { width: 1, height: 1, values: [(shiftKey && joined) || kind] });
    return button(`collision-${kind}`, [swatch, kind.replaceAll("_", " ")], use, { ariaPressed: String(chosen.includes(kind)) });
  };
  const squares = checkbox("squares", state.paintsSquares, (paintsSquares) => choose({ paintsSquares, selection: undefined }));
  const where = area.readOnly ? "It is saved in the area's collision image." : "It overrides the tiles' own collision. The eraser gives that back.";
  return [section("Collision", make("div", { className: "kinds" }, kinds.map(kindButton)),
    hint("With Shift, a kind joins those that are chosen."), make("label", {}, squares, " Paint 8×8 squares"), hint(where))];
}
