//! The rules: their names, and what breaking each does on a console.

use cartwright_base::{Diagnostic, Severity};

use crate::model::named;

macro_rules! rules {
    ($($variant:ident = $name:literal, $severity:ident, $consequence:literal, $remedy:literal;)+) => {
        /// A rule that a ROM must obey to run on every real console.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("On a console, ", $consequence, ".")] $variant,)+
        }
        named!(VARIANTS: Rule, "rule", $($variant = $name),+);

        impl Rule {
            /// The rules of release 0.1.0. Its length is part of its type, so later rules are only in [`Rule::all`].
            pub const ALL: [Self; 37] = *Self::VARIANTS.first_chunk().unwrap();

            /// Every rule.
            pub fn all() -> impl Iterator<Item = Self> {
                Self::VARIANTS.into_iter()
            }

            /// A warning fails neither a test nor a check. A [`Breach`](crate::Breach) may be milder than its rule.
            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity),+ }
            }

            pub(crate) fn consequence_and_remedy(self) -> (&'static str, &'static str) {
                match self { $(Self::$variant => ($consequence, $remedy)),+ }
            }
        }
    };
}

rules! {
    VramAccess = "vram-access", Error,
        "the write is lost, or the read gives $FF",
        "touch VRAM in VBlank, with the LCD off, or within 20 M-cycles of seeing mode 0 in rSTAT";
    OamAccess = "oam-access", Error,
        "the write is lost, or the read gives $FF",
        "keep objects in WRAM, and copy them with OAM DMA in VBlank";
    PaletteAccess = "palette-access", Error,
        "the colour is lost while the index still advances",
        "load palettes in VBlank or with the LCD off";
    OamDma = "oam-dma", Error,
        "the CPU and the DMA share a bus, so one of them gets the wrong bytes",
        "copy from a page up to $DF, and wait 160 M-cycles in HRAM with interrupts disabled";
    OamDmaTiming = "oam-dma-timing", Error,
        "objects vanish or tear on the lines that are drawn during the copy",
        "start OAM DMA early in VBlank";
    LcdOff = "lcd-off", Error,
        "this can damage the screen",
        "wait until rLY is at least 144 before clearing bit 7 of rLCDC";
    OamCorruption = "oam-corruption", Error,
        "the DMG, MGB and SGB scramble rows of OAM when this happens in mode 2",
        "keep $FE00 to $FEFF out of 16-bit registers while the LCD is on, or step with `inc l`";
    ObjectsPerLine = "objects-per-line", Warning,
        "objects after the first 10 are not drawn on that line",
        "hide objects with Y = 0 rather than by X, or rotate their order so that they flicker";
    ObjectOrder = "object-order", Warning,
        "the left one is in front on a DMG, and the earlier one in colour",
        "if the order matters, give the object in front the lower index and an X that is no greater";
    StatWrite = "stat-write", Error,
        "the DMG, MGB and SGB run the STAT handler for no reason",
        "clear bit 1 of rIF after writing rSTAT, before interrupts are enabled";
    WindowPosition = "window-position", Error,
        "the window is drawn in the wrong place: at 0 it moves with rSCX, at 166 it covers the next line",
        "use 7 for the left edge, and hide the window with 167 or with rLCDC";
    HaltBug = "halt-bug", Error,
        "the byte after `halt` is read twice or, after `ei`, the CPU sleeps through one more interrupt",
        "halt with interrupts already enabled, or clear rIF first";
    HaltForever = "halt-forever", Error,
        "nothing can ever wake the CPU",
        "enable an interrupt in rIE before `halt`";
    Stop = "stop", Error,
        "the console may hang or crash, and a DMG draws a black line that can damage its screen",
        "use `halt` to wait; to switch speed, write 0 to rIE, $30 to rP1 and 1 to rKEY1 before `stop`";
    IllegalOpcode = "illegal-opcode", Error,
        "the CPU locks until the power is cut",
        "look for a jump into data, or for a `ret` with something left on the stack";
    PcInData = "pc-in-data", Error,
        "the game crashes",
        "look for a missing `ret` or handler, a bad jump table, or an unbalanced stack";
    UninitialisedRead = "uninitialised-read", Error,
        "RAM starts as noise, or as a flash cart's menu left it",
        "write the memory before reading it";
    UnsetPalette = "unset-palette", Error,
        "the object's colours differ from one power-on to the next",
        "set object palettes before showing objects";
    RamNoise = "ram-noise", Error,
        "the game differs from one power-on to the next",
        "clear RAM at start-up, and look for a signature before trusting cartridge RAM";
    Stack = "stack", Error,
        "the stack overwrites other data, or loses return addresses",
        "balance pushes and pops, or make the stack larger";
    StackRoom = "stack-room", Error,
        "the stack overflows on the day that the interrupt arrives at the deepest call",
        "make the stack larger";
    EchoRam = "echo-ram", Error,
        "some flash carts corrupt their save, and models differ in what is read",
        "stay within $C000 to $DFFF and $FE00 to $FE9F";
    InterruptRegisters = "interrupt-registers", Error,
        "the interrupted code goes on with a wrong value",
        "push every register that the handler changes, `af` first";
    InterruptTime = "interrupt-time", Error,
        "video work that ends the handler misses VBlank, and other interrupts wait",
        "do less in the handler, or enable interrupts once its video work is done";
    MissedFrame = "missed-frame", Warning,
        "the game slows down",
        "`cartwright profile` shows where the time goes";
    WaveRam = "wave-ram", Error,
        "each model reads or writes another byte than the one asked for",
        "write $00 to rNR30 before touching wave RAM";
    WaveRetrigger = "wave-retrigger", Error,
        "the DMG, MGB and SGB can corrupt the first bytes of the wave",
        "write $00 and then $80 to rNR30 before triggering";
    WaveClick = "wave-click", Warning,
        "the AGB clicks",
        "take channel 3 out of rNR51 while loading a wave";
    ApuOff = "apu-off", Error,
        "the write is ignored",
        "write $80 to rNR52 first";
    JoypadSettle = "joypad-settle", Error,
        "the lines still show the other row, so buttons are misread",
        "wait 16 M-cycles after selecting a row, for example by reading it several times";
    JoypadRows = "joypad-rows", Error,
        "an SGB takes the pulses for a command packet, or ignores the next ones",
        "select one row at a time, and finish by writing $30";
    Header = "header", Error,
        "the boot ROM locks up, or a flash cart sets up the wrong hardware",
        "`cartwright fix` writes the header: `-v` for the logo and checksums, `-p` for the size, `-m` and `-r` for the cartridge";
    GlobalChecksum = "global-checksum", Warning,
        "nothing happens, but some flash carts and tools report a damaged ROM",
        "run `cartwright fix -v` as the last step";
    CgbRegister = "cgb-register", Error,
        "the register is absent, so what was meant for a second bank or a palette lands in the first or nowhere",
        "check that A is $11 at $0100 before using colour, and put $80 at $0143";
    CartridgeRamDisabled = "cartridge-ram-disabled", Error,
        "the write is lost, or the read gives noise",
        "declare RAM in the header, and write $0A to $0000 before using it";
    CartridgeRamOpen = "cartridge-ram-open", Error,
        "switching off can corrupt the save",
        "write $00 to $0000 when done with cartridge RAM";
    RomWrite = "rom-write", Error,
        "a mapper, even that of a flash cart, obeys it, and may switch to a bank that was not meant",
        "look for a stray pointer, or declare the mapper and ROM size that the game needs";
    VramDma = "vram-dma", Error,
        "other bytes are copied than those that were meant",
        "copy from ROM, cartridge RAM or WRAM, to a place that leaves room before $A000";
    Hang = "hang", Error,
        "the game no longer answers the buttons",
        "look for a loop that never waits, such as an `on_screen` script that warps to its own area";
    WrongBank = "wrong-bank", Error,
        "the CPU gets whatever the mapped bank has at that address",
        "reach another bank with `far_call LABEL` or `far_read LABEL`";
}
