import { KEYS } from "./buttons.js";
import { fromBase64 } from "./bytes.js";
import { listenToKeyboard, listenToTouch } from "./controls.js";
import { SAMPLE_RATE } from "./emulator.js";
import { Player } from "./player.js";
import { fitsCartridge, isRom, SaveStore } from "./saves.js";
import { openScreen } from "./screen.js";
import { Sound } from "./sound.js";

/** What src/web.rs writes. @typedef {Record<"core" | "rom" | "state" | "name", string> & {colour: boolean}} Game */

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const menu = /** @type {HTMLDialogElement} */ (element("menu"));

/** @param {string} id @param {() => void} action */
function onClick(id, action) {
  element(id).addEventListener("click", (event) => {
    // After a click with the mouse, Enter must be Start again.
    if (event.detail > 0) element(id).blur();
    action();
  });
}

/** @param {string} text */
function notify(text) {
  element("notice-text").textContent = text;
  element("notice").hidden = !text;
}

/** @param {Player} player */
function setUpSound(player) {
  let muted = false;
  /** @type {AudioContext | undefined} */
  let context;
  /** @type {Sound | undefined} */
  let sound;
  // Browsers allow sound only after a gesture, and may stop it again, as for a phone call.
  const wake = () => {
    if (!context) {
      context = new AudioContext({ sampleRate: SAMPLE_RATE });
      sound = new Sound(context);
      context.addEventListener("statechange", follow);
    }
    context.resume();
    follow();
  };
  const follow = () => {
    player.sound = context?.state === "running" ? sound : undefined;
  };
  for (const gesture of ["keydown", "pointerup", "touchend", "gamepadconnected"]) addEventListener(gesture, wake);
  onClick("mute", () => {
    muted = !muted;
    wake();
    sound?.setMuted(muted);
    element("mute").setAttribute("aria-pressed", String(muted));
  });
}

/** @param {Player} player @param {string} name of the file, without its extension */
function setUpSaveFiles(player, name) {
  const chooser = /** @type {HTMLInputElement} */ (element("save-file"));
  const status = element("save-status");
  /** @type {Uint8Array | undefined} */
  let replaced;
  element("saves").hidden = !player.emulator.hasBattery;
  onClick("download", () => {
    const href = URL.createObjectURL(new Blob([player.emulator.battery()], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: `${name}.sav` }).click();
  });
  onClick("load", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file, ramSize] = [chooser.files?.[0], player.emulator.memory("cartridge").length];
    if (!file) return;
    const save = fitsCartridge(file.size, ramSize) && new Uint8Array(await file.arrayBuffer());
    if (save && isRom(save)) {
      status.textContent = `${file.name} is a game, not a save. Nothing was loaded.`;
    } else if (save) {
      replaced ??= player.emulator.battery();
      await player.restartWith(save);
      status.textContent = `Loaded ${file.name}. The game restarts when you close this menu.`;
      element("undo").hidden = false;
    } else {
      status.textContent = `${file.name} has ${file.size} bytes, but this game's saves have ${ramSize}. Nothing was loaded.`;
    }
    chooser.value = "";
  });
  onClick("undo", async () => {
    if (replaced) await player.restartWith(replaced);
    replaced = undefined;
    status.textContent = "Your earlier save is back.";
    element("undo").hidden = true;
  });
}

function openSaveStore() {
  const REFUSED = "This browser will not store your save. To keep it, download it from the menu before you leave.";
  const id = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=game-id]")).content;
  let worked = true;
  return new SaveStore(id, () => localStorage, (works) => {
    if (works !== worked) notify(works ? "" : REFUSED);
    element("saves-kept").hidden = !works;
    worked = works;
  });
}

function setUpView() {
  const showTouchControls = () => document.body.classList.add("touch");
  if (matchMedia("(pointer: coarse)").matches) showTouchControls();
  addEventListener("pointerdown", (event) => event.pointerType === "touch" && showTouchControls());
  addEventListener("keydown", (event) => KEYS[event.code] && document.body.classList.remove("touch"));
  element("full-screen").hidden = !document.fullscreenEnabled;
  onClick("full-screen", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
  onClick("dismiss", () => notify(""));
}

async function start() {
  setUpView();
  /** @type {Game} */
  const game = JSON.parse(element("game").textContent ?? "");
  const player = await Player.start({
    show: openScreen(/** @type {HTMLCanvasElement} */ (element("screen"))),
    core: await WebAssembly.compile(fromBase64(game.core)),
    cartridge: { rom: fromBase64(game.rom), state: fromBase64(game.state), colour: game.colour },
    saves: openSaveStore(),
  });
  listenToKeyboard(player.buttons, () => player.isPlaying);
  listenToTouch(player.buttons, element("touch"), element("cross"));
  setUpSound(player);
  setUpSaveFiles(player, game.name);

  const playIfSeen = () => player.setPlaying(!document.hidden && !menu.open);
  document.addEventListener("visibilitychange", playIfSeen);
  addEventListener("pagehide", () => player.storeChanges());
  menu.addEventListener("close", () => {
    element("open-menu").blur();
    playIfSeen();
  });
  onClick("open-menu", () => {
    menu.showModal();
    playIfSeen();
  });
  onClick("close-menu", () => menu.close());
  playIfSeen();
  // For tests, and for the browser's console.
  Object.assign(globalThis, { player });
}

start().catch((error) => notify(`The game cannot start in this browser: ${error.message}`));
