// Why something that the project declares is missing from a tab.

const REASONS = {
  sprites: "no actor that the game can reach shows them. Give one to a kind that is on a map",
  animations: "nothing shows them yet. A script shows one with pose = NAME",
};

/**
 * @param {keyof typeof REASONS} what
 * @param {string[]} names
 * @returns {HTMLElement | string} An empty string if there are none.
 */
export function unusedNote(what, names) {
  if (!names.length) return "";
  const textContent = `Unused ${what}: ${names.join(", ")}. The ROM leaves them out, since ${REASONS[what]}.`;
  return Object.assign(document.createElement("p"), { className: "hint unused", textContent });
}
