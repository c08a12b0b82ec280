// Fields that choose an image: one of the project's, or a file to upload.

import { dropdown, field, make } from "./dom.js";
import { read } from "./server.js";

const LARGEST_UPLOAD_KIB = 700;

/** @param {File} file */
async function upload(file) {
  if (file.size > LARGEST_UPLOAD_KIB * 1024) {
    throw new Error(`An upload can have ${LARGEST_UPLOAD_KIB} KiB. Copy this file into the project's folder, and choose it from the list.`);
  }
  const signs = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return { name: file.name, png: btoa(signs.join("")) };
}

/**
 * @param {string} label
 * @param {RegExp} suits Which of the project's files to offer.
 * @param {(stem: string) => void} chosen Is told the name of each file that the user picks.
 */
export async function imageChoice(label, suits, chosen = () => {}) {
  /** @type {{ paths: string[] }} */
  const { paths } = await read("images");
  // A PNG with a tileset of the same name means that tileset.
  const offered = paths.filter((path) => suits.test(path) && !(path.endsWith(".tsx") && paths.includes(path.replace(/tsx$/, "png"))));
  /** @param {string} path */
  const tell = (path) => chosen(path.replace(/^.*\/|\.\w+$/g, ""));
  const file = make("input", { type: "file", name: "upload", accept: "image/png" });
  const list = dropdown("image", [["", "Choose…"], ...offered], "", (path) => {
    file.value = "";
    tell(path);
  });
  file.addEventListener("change", () => {
    list.value = "";
    tell(file.files?.[0]?.name ?? "");
  });
  const value = async () => {
    if (file.files?.[0]) return { upload: await upload(file.files[0]) };
    if (list.value) return { project: list.value };
    throw new Error("Choose one of the project's images, or upload a PNG.");
  };
  return { fields: [field(label, list), field("or upload", file)], value };
}
