// A closed dropdown that still has the focus must not take the keys that are meant for the game.

/** Keys that open a dropdown or leave it. While it is open, the browser sends the page no keys. */
const OWN_KEYS = ["Tab", " "];

/** @param {KeyboardEvent} event */
export function guardDropdown(event) {
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey || /^F\d+$/.test(event.key);
  const isClosed = event.target instanceof HTMLSelectElement;
  if (isClosed && !isShortcut && !OWN_KEYS.includes(event.key)) event.preventDefault();
}
