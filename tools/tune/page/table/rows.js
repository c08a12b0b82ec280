// Adding, copying and deleting a table's rows, filling a column, and pasting a block.

import { openForm } from "../dialog.js";
import { button, dropdown, field, hint, make } from "../dom.js";
import { reloadProject } from "../project.js";
import { ask } from "../server.js";
import { parseBlock } from "./block.js";
import { controlsOf, moveByKeyboard } from "./keys.js";

/** @typedef {import("../grid.js").Table} Table */

/** @type {{ table: string, row: number } | undefined} The row of the file that had the focus last. */
let chosen;

/**
 * @param {Table} table
 * @param {object} edit
 * @param {(reason: string) => void} [refused]
 */
async function editRows({ name, file }, edit, refused) {
  const isAccepted = (await ask("edit_rows", { table: name, edition: file.edition, edit }, refused)) !== undefined;
  reloadProject();
  return isAccepted;
}

/**
 * @param {import("../grid.js").Field} column
 * @param {string} name
 */
function valueInput({ choices, default: usual, kind }, name) {
  const box = make("input", { type: "text", name, placeholder: usual ?? "", required: usual === null, spellcheck: false, autocomplete: "off" });
  const offered = kind === "bool" ? ["true", "false"] : choices;
  if (offered.length) box.setAttribute("list", `values-${name}`);
  return [box, make("datalist", { id: `values-${name}` }, offered.map((value) => make("option", { value })))];
}

/**
 * Gives a drawn table its keys and its pasting.
 * @param {HTMLElement} sheet
 * @param {() => Table} current The table as it is drawn now.
 * @param {number[]} shown The fields that have columns, from the left.
 * @returns {HTMLElement} The buttons for its rows.
 */
export function rowTools(sheet, current, shown) {
  const { name, fields, file } = current();
  const absent = fields.filter((_, index) => !shown.includes(index));
  const rowOf = (/** @type {EventTarget | null} */ cell) => Number(cell instanceof Element && cell.closest("tr")?.firstElementChild?.textContent);
  const addRow = () => openForm(`Add a row to ${name}`, "Add", shown.map((index) => field(fields[index].name, valueInput(fields[index], fields[index].name))),
    (values, refused) => {
      chosen = undefined;
      return editRows(current(), { add: { values } }, refused);
    });
  const fillColumn = () => {
    const value = make("span", { className: "bar grow" });
    const showInput = (/** @type {string} */ wanted) => value.replaceChildren(...valueInput(absent.find(({ name }) => name === wanted) ?? absent[0], "text"));
    showInput("");
    const controls = [field("Column", dropdown("field", absent.map(({ name }) => name), "", showInput)), field("Fill with", value), hint("Leave it empty for the default.")];
    openForm(`Add a column to ${name}`, "Add", controls, (values, refused) => editRows(current(), { fill_column: values }, refused));
  };
  const onRow = (/** @type {"copy" | "remove"} */ what) => () => chosen && editRows(current(), { [what]: { row: chosen.row } });
  const copy = button("copy-row", "Copy row", onRow("copy"), { title: "Ctrl+D" });
  const remove = button("delete-row", "Delete row", onRow("remove"), { title: "Ctrl+Delete" });
  const showChosen = () => {
    const rows = [...sheet.querySelectorAll("tbody tr:not(.heading)")];
    const found = rows.find((row) => chosen?.table === name && rowOf(row) === chosen.row);
    for (const row of rows) row.classList.toggle("chosen", row === found);
    for (const control of [copy, remove]) control.disabled = !found || !!file.readOnly;
  };
  showChosen();
  moveByKeyboard(sheet);
  sheet.addEventListener("focusin", ({ target }) => {
    chosen = { table: name, row: rowOf(target) };
    showChosen();
  });
  sheet.addEventListener("keydown", (event) => {
    const control = (event.ctrlKey || event.metaKey) && { d: copy, Delete: remove }[event.key];
    if (!control) return;
    event.preventDefault();
    control.click();
  });
  sheet.addEventListener("paste", (event) => {
    const [cell, block] = [document.activeElement, parseBlock(event.clipboardData?.getData("text/plain") ?? "")];
    const column = controlsOf(sheet).map((controls) => controls.indexOf(/** @type {HTMLElement} */ (cell))).find((index) => index >= 0);
    if (column === undefined || (block.flat().length === 1 && cell?.matches("[type=text]"))) return;
    event.preventDefault();
    editRows(current(), { paste: { row: rowOf(cell), fields: shown.slice(column).map((index) => fields[index].name), block } });
  });
  const disabled = !!file.readOnly;
  return make("div", { className: "bar" },
    button("add-row", "Add row…", addRow, { disabled }), copy, remove, button("add-column", "Add column…", fillColumn, { disabled: disabled || !absent.length }));
}
