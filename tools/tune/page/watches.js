// The names that the user has added to Memory. The browser keeps them, for each game by its title.

/** @param {string} title */
const keyOf = (title) => `watches of ${title}`;

/**
 * @param {string} title
 * @returns {string[]}
 */
export const watchesOf = (title) => localStorage.getItem(keyOf(title))?.split("\n").filter(Boolean) ?? [];

/**
 * @param {string} title
 * @param {string} name
 * @param {boolean} isWatched
 */
export function setWatched(title, name, isWatched) {
  const names = new Set(watchesOf(title));
  if (isWatched) names.add(name);
  else names.delete(name);
  localStorage.setItem(keyOf(title), [...names].join("\n"));
}
