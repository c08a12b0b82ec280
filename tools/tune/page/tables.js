// Tables, with a control for each cell that suits its type.

import { ask, chooser, hint, latest, make, readOnlyNote, toast } from "./common.js";
import { cellName, columnLetters, followRecord, inColumnOrder, inRowOrder, isChoice, markProblems, problemsAt, revealError } from "./grid.js";
import { addStepper } from "./stepper.js";
import { rowTools } from "./table/rows.js";
import { commitWhenFinished, keepTyping, showValue, typeValue } from "./typing.js";

let chosen;
/** What each control shows, so that a new build can fill them in without taking the one in use away. */
let controls = [];
let shape;
let unsent = 0;
/** The table that the controls show. */
let drawn;

const current = () => latest.tables.find((table) => table.name === chosen);

export function show(panel) {
  const { tables } = latest;
  if (!tables.length) return panel.replaceChildren(hint("This project has no tables."));
  chosen = (current() ?? tables[0]).name;
  const table = current();
  const columns = table.rows[0]?.map((cell) => table.isSettings || cell[2]);
  const newShape = JSON.stringify([tables.map((other) => [other.name, other.problems]), { ...table, rows: null }, columns]);
  if (newShape !== shape || !controls[0]?.element.isConnected) {
    const [before, oldControls] = [drawn, controls];
    [shape, controls, drawn] = [newShape, [], table];
    const choose = (name) => {
      chosen = name;
      show(panel);
    };
    const notes = [
      !table.file.readOnly && `Each change is saved to ${table.file.path}, and the game takes it as it runs.`,
      table.rowCount > table.rows.length && `These are the first ${table.rows.length} of ${table.rowCount} rows.`,
    ];
    const names = chooser(tables.map((other) => other.name), chosen, choose);
    tables.forEach((other, index) => markProblems(names.children[index], other.problems));
    const scroller = make("div", { className: "scroll" }, table.isSettings ? settings(table) : sheet(table, columns));
    const { scrollLeft, scrollTop } = (before?.name === chosen && panel.querySelector(".scroll")) || scroller;
    const tools = table.isSettings || !table.fields.length ? make("div") : rowTools(scroller, () => drawn, shownFields(table, columns));
    tools.append(hint(notes.filter(Boolean).join(" ")));
    const focused = panel.contains(document.activeElement) && document.activeElement;
    const draw = () => {
      panel.replaceChildren(names, readOnlyNote(table.file) || "", tools, scroller);
      fillControls();
      scroller.scrollTo(scrollLeft, scrollTop);
      if (before?.name === chosen && table.rowCount === before.rowCount + 1 && !focused?.closest?.(".sheet")) (scroller.querySelector(".chosen") ?? scroller.querySelector("tbody tr:last-child"))?.scrollIntoView({ block: "nearest" });
    };
    const lost = keepTyping(draw, (old) => {
      const { row } = oldControls.find(({ element }) => element === old) ?? {};
      return row !== undefined && scroller.querySelector(`[name="${CSS.escape(old.ariaLabel)}:${followRecord(before, row, table)}"]`);
    });
    const sameControl = focused && (focused.name ? `[name="${CSS.escape(focused.name)}"]` : `button[value="${CSS.escape(focused.value)}"]`);
    if (sameControl && !lost && !panel.contains(document.activeElement)) panel.querySelector(sameControl)?.focus();
    revealError(scroller);
    if (lost) toast(`${lost} was not saved, since its row has changed in ${table.file.path}.`, true);
  } else {
    drawn = table;
    if (!unsent) fillControls();
  }
}

function fillControls() {
  for (const { element, fill, row, column } of controls) {
    if (!element.isDirty) fill(...drawn.rows[row][column]);
  }
}

const range = (field) => (field.kind === "number" ? `${field.min} to ${field.max}` : field.kind);

function settings(table) {
  const row = (field, column) => {
    const number = control(table, 0, column);
    const slider = make("input", { type: "range", min: field.min, max: field.max, step: field.step, ariaLabel: field.name });
    slider.disabled = number.disabled;
    slider.oninput = () => {
      typeValue(number, slider.value);
      slider.isDirty = true;
    };
    slider.onchange = () => {
      slider.isDirty = false;
      number.commit();
    };
    controls.push({ element: slider, fill: (text) => (slider.value = text), row: 0, column });
    return [make("span", {}, field.name), slider, make("span", {}, number), hint(cellName(table, 0, column)), hint(`default ${field.default}`)];
  };
  return make("div", { className: "settings" }, table.fields.map(row));
}

const shownFields = (table, columns = table.fields) => inColumnOrder(table, table.fields.map((_, index) => index).filter((index) => columns[index]));

function sheet(table, columns) {
  const shown = shownFields(table, columns);
  const letters = (column) => make("small", { className: "letters" }, columnLetters(table.columnNumbers[column]));
  const heading = (column) => make("th", {}, letters(column), table.fields[column].name, make("small", {}, range(table.fields[column])));
  const row = ({ row, record, text }) => {
    const number = markProblems(make("td", { className: "row-number" }, row || ""), problemsAt(table, record));
    if (record === undefined) return make("tr", { className: "heading" }, number, make("td", { colSpan: shown.length }, make("span", {}, text)));
    return make("tr", {}, number, shown.map((column) => make("td", {}, control(table, record, column))));
  };
  const list = (field, column) =>
    make("datalist", { id: `choices-${column}` }, field.choices.map((value) => make("option", { value })));
  return [make("table", { className: "sheet" }, make("thead", {}, make("tr", {}, make("th"), shown.map(heading))), make("tbody", {}, inRowOrder(table).map(row))), table.fields.map(list)];
}

function control(table, row, column) {
  const field = table.fields[column];
  const save = async (text) => {
    unsent++;
    const cells = [{ row, rowNumber: table.isSettings ? null : table.rowNumbers[row], field: field.name, text }];
    const answer = await ask("edit_table", { table: table.name, edition: table.file.edition, cells });
    unsent--;
    if (answer === undefined && drawn.name === table.name) fillControls();
  };
  const suited = isChoice(field, table.rows[row][column][0]) ? CONTROLS[field.kind] : undefined;
  const [element, fill] = (suited ?? typed)(field, save, table, column);
  markProblems(element, problemsAt(table, row, column));
  Object.assign(element, { disabled: !!table.file.readOnly, name: `${field.name}:${row}`, ariaLabel: field.name });
  controls.push({ element, fill, row, column });
  return element;
}

/** An empty cell shows its default in grey. */
function typed(field, save, table, column) {
  const element = make("input", { type: "text", spellcheck: false, placeholder: field.default ?? "" });
  element.commit = commitWhenFinished(element, save);
  if (field.kind === "number") {
    addStepper(element, field, element.commit);
  } else {
    element.size = Math.min(field.name === "note" ? 60 : 28, Math.max(field.name.length, ...table.rows.map((row) => row[column][0].length)) + 1);
    if (field.choices.length) element.setAttribute("list", `choices-${column}`);
  }
  return [element, (text, isDefault) => showValue(element, isDefault && !table.isSettings ? "" : text)];
}

const CONTROLS = {
  bool(_, save) {
    const element = make("input", { type: "checkbox", onchange: () => save(String(element.checked)) });
    return [element, (text) => (element.checked = text === "true")];
  },

  enum(field, save) {
    const options = field.choices.map((value) => make("option", { value }, value));
    const element = make("select", { onchange: () => save(element.value) }, options);
    const fill = (text, isDefault) => {
      element.value = text;
      element.classList.toggle("default", isDefault);
    };
    return [element, fill];
  },

  flags(field, save) {
    const element = make("button");
    element.onclick = () => {
      const set = new Set(element.textContent.split("|"));
      const toggle = (name) => {
        if (!set.delete(name)) set.add(name);
        save((element.textContent = field.choices.filter((choice) => set.has(choice)).join("|") || "none"));
      };
      const box = (name) => make("input", { type: "checkbox", checked: set.has(name), onchange: () => toggle(name) });
      const menu = make("div", { popover: "auto" }, field.choices.map((name) => make("label", {}, box(name), name)));
      menu.ontoggle = ({ newState }) => newState === "closed" && menu.remove();
      document.body.append(menu);
      menu.showPopover();
      const { left, bottom } = element.getBoundingClientRect();
      menu.style.inset = `${Math.min(bottom, innerHeight - menu.offsetHeight)}px auto auto ${Math.min(left, innerWidth - menu.offsetWidth)}px`;
    };
    const fill = (text, isDefault) => {
      element.textContent = text || "none";
      element.classList.toggle("default", isDefault);
    };
    return [element, fill];
  },
};
