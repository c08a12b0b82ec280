// Tables, with a control for each cell that suits its type.

import { ask, chooser, hint, latest, make, readOnlyNote } from "./common.js";

let chosen;
/** What each control shows, so that a new build can fill them in without taking the one in use away. */
let controls = [];
let shape;
let unsent = 0;

const current = () => latest.project.tables.find((table) => table.name === chosen);

export function show(panel) {
  const { tables } = latest.project;
  if (!tables.length) return panel.replaceChildren(hint("This project has no tables."));
  chosen = (current() ?? tables[0]).name;
  const table = current();
  const columns = table.rows[0]?.map((cell) => table.isSettings || cell[2]);
  const newShape = JSON.stringify([tables.map((other) => other.name), chosen, table.fields, table.rowCount, table.file.readOnly, columns]);
  if (newShape !== shape || !controls[0]?.element.isConnected) {
    [shape, controls] = [newShape, []];
    const choose = (name) => {
      chosen = name;
      show(panel);
    };
    const absent = table.fields.filter((_, index) => columns && !columns[index]).map((field) => field.name);
    const notes = [
      !table.file.readOnly && `Each change is saved to ${table.file.path}, and the game takes it as it runs.`,
      absent.length && `Columns that the file could also have: ${absent.join(", ")}.`,
      table.rowCount > table.rows.length && `These are the first ${table.rows.length} of ${table.rowCount} rows.`,
    ];
    panel.replaceChildren(
      chooser(tables.map((other) => other.name), chosen, choose),
      readOnlyNote(table.file) || "",
      hint(notes.filter(Boolean).join(" ")),
      make("div", { className: "scroll" }, table.isSettings ? settings(table) : sheet(table, columns)),
    );
  }
  for (const { element, fill, row, column } of controls) {
    const isInUse = element.isDirty || (element === document.activeElement && unsent > 0);
    if (isInUse) continue;
    element.classList.remove("refused");
    fill(...table.rows[row][column]);
  }
}

const range = (field) => (field.kind === "number" ? `${field.min} to ${field.max}` : field.kind);

function settings(table) {
  const row = (field, column) => {
    const number = control(table, 0, column);
    const slider = make("input", { type: "range", min: field.min, max: field.max, step: field.step, ariaLabel: field.name });
    slider.disabled = number.disabled;
    slider.oninput = () => {
      number.value = slider.value;
      slider.isDirty = number.isDirty = true;
    };
    slider.onchange = () => {
      slider.isDirty = false;
      number.onchange();
    };
    controls.push({ element: slider, fill: (text) => (slider.value = text), row: 0, column });
    return [make("span", {}, field.name), slider, number, hint(`default ${field.default}`)];
  };
  return make("div", { className: "settings" }, table.fields.map(row));
}

function sheet(table, columns = table.fields) {
  const shown = table.fields.map((_, index) => index).filter((index) => columns[index]);
  const heading = (column) => make("th", {}, table.fields[column].name, make("small", {}, range(table.fields[column])));
  const row = (_, index) => make("tr", {}, shown.map((column) => make("td", {}, control(table, index, column))));
  const list = (field, column) =>
    make("datalist", { id: `choices-${column}` }, field.choices.map((value) => make("option", { value })));
  return [make("table", { className: "sheet" }, make("tr", {}, shown.map(heading)), table.rows.map(row)), table.fields.map(list)];
}

function control(table, row, column) {
  const field = table.fields[column];
  const save = async (text) => {
    unsent++;
    element.isDirty = false;
    const cells = [{ row, field: field.name, text }];
    const answer = await ask("edit_table", { table: table.name, edition: current().file.edition, cells });
    element.classList.toggle("refused", answer === undefined);
    unsent--;
  };
  const [element, fill] = (CONTROLS[field.kind] ?? typed)(field, save, table, column);
  Object.assign(element, { disabled: !!table.file.readOnly, name: `${field.name}:${row}`, ariaLabel: field.name });
  controls.push({ element, fill, row, column });
  return element;
}

/** An empty cell shows its default in grey. */
function typed(field, save, table, column) {
  const element = make("input", { type: field.kind, spellcheck: false, placeholder: field.default ?? "" });
  if (field.kind === "number") {
    Object.assign(element, { min: field.min, max: field.max, step: field.step });
  } else {
    element.size = Math.min(field.name === "note" ? 60 : 28, Math.max(field.name.length, ...table.rows.map((row) => row[column][0].length)) + 1);
    if (field.choices.length) element.setAttribute("list", `choices-${column}`);
  }
  element.oninput = () => (element.isDirty = true);
  element.onblur = () => (element.isDirty = false);
  element.onchange = () => (element.validity.badInput ? element.reportValidity() : save(element.value));
  return [element, (text, isDefault) => (element.value = isDefault && !table.isSettings ? "" : text)];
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
      menu.style.inset = `${Math.min(bottom, innerHeight - menu.offsetHeight)}px auto auto ${left}px`;
    };
    const fill = (text, isDefault) => {
      element.textContent = text || "none";
      element.classList.toggle("default", isDefault);
    };
    return [element, fill];
  },
};
