//! Cartridges of more than 32 KB, and a game's own assembly in them.

use cartwright_emu::{Buttons, Checks, Console, Frames, Model, Rule, Setup};

use crate::fixture::{Game, ROOM, assert_says, grey, on_dmg, png, rom_of};
use crate::player::{Player, on_every_console, start};

fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| rng.u8(..)).collect()
}

/// Two sections that cannot share a bank, each with a routine and a table.
const TWO_BANKS: &str = r#"
    SECTION "game/First", ROMX
    First::
        ld a, 5
        ld bc, $1020
        scf
        far_call Second
        ld [wCounters + COUNTER_SUM], a
        ld a, c
        adc 0
        ld [wCounters + COUNTER_CARRIED], a
        ld hl, SecondTable + 1
        far_read SecondTable
        ld b, a
        far_read SecondTable
        add b
        ld [wCounters + COUNTER_READ], a
        ld a, KIND_ID_BAT
        ld h, HERO
        call Actor_SpawnChild
        ld hl, ASSET_PRICES
        ld bc, 1
        ld de, wCounters + COUNTER_PRICE
        ld a, 1
        jp Asset_Copy
        ds FILLER
    SECTION "game/Second", ROMX
    Second:
        adc b
        ld c, 99
        scf
        ret
    SecondTable:
        db 1, 20, 30
    Hook_Tick::
        ld hl, wCounters + COUNTER_TICKS
        inc [hl]
        ret
        ds FILLER
"#;

fn with_two_banks(size: &str, filler: usize, text: &str) -> Game {
    Game::top_down(ROOM)
        .sized(size)
        .assembly(text)
        .set("build", &format!("defines = {{ HOOK_TICK = 1, FILLER = {filler} }}"))
        .set("game", "keep = ['bat']")
        .kind("name=bat, sprite=block, health=9")
        .file("prices.csv", "price\n7\n42\n")
        .set("tables.prices", "file = 'prices.csv'\nfields = 'price:u8'")
        .script("counter sum, carried, read, price, ticks, after\nscript on_select { asm First; after = 1 }")
}

#[test]
fn own_code_in_romx_calls_and_reads_across_banks_at_every_size() {
    for (size, filler) in [("32K", 0), ("64K", 12_000), ("8M", 12_000)] {
        on_every_console(&with_two_banks(size, filler, TWO_BANKS).rom(), |gb| {
            gb.tap(Buttons::SELECT);
            let found = ["sum", "carried", "read", "price", "after"].map(|counter| gb.counter(counter));
            assert_eq!(found, [5 + 0x10 + 1, 100, 50, 42, 1], "{size}");
            assert!(gb.counter("ticks") > 0 && gb.field(gb.only("bat"), "HEALTH") == 9);
        });
    }
}

#[test]
fn a_plain_call_or_read_of_another_bank_is_caught() {
    for (far, plain) in [("far_call Second", "call Second"), ("far_read SecondTable", "ld a, [hli]")] {
        let rom = with_two_banks("64K", 12_000, &TWO_BANKS.replace(far, plain)).rom();
        let mut gb = start(&rom, Setup::new(Model::Dmg).checks(Checks::Collect));
        gb.hold(Buttons::SELECT);
        gb.run(Frames(4));
        let breach = gb.breaches().iter().find(|breach| breach.rule == Rule::WrongBank);
        assert!(breach.is_some(), "{plain}: {:?}", gb.breaches());
    }
}

#[test]
fn the_header_names_the_mapper_and_auto_takes_the_smallest_size() {
    let with_data = |size: &str, save: &str, files: u64| {
        let game = Game::top_down(ROOM).sized(size).set("cartridge", &format!("save = '{save}'"));
        let add = |game: Game, file| {
            game.file(&format!("{file}.bin"), noise(file, 4000))
                .set("data", &format!("d{file} = '{file}.bin'"))
        };
        let rom = (0..files).fold(game, add).try_build().unwrap().rom;
        (rom.len() / 1024, rom[0x147], rom[0x148], rom[0x149])
    };
    assert_eq!(with_data("auto", "battery", 6), (32, 0x03, 0, 2));
    assert_eq!(with_data("auto", "none", 8), (64, 0x19, 1, 0));
    assert_eq!(with_data("auto", "battery", 15), (128, 0x1B, 2, 2));
    assert_eq!(with_data("1 mb", "none", 0), (1024, 0x19, 5, 0));
}

#[test]
fn a_save_from_32_kb_loads_in_256_kb() {
    let script = "counter coins\nflag rich\nscript on_boot { load }\nscript on_select { coins = 9; rich = true; save }";
    let game = Game::top_down(ROOM).set("cartridge", "save = 'battery'").script(script);
    let small = game.try_build().unwrap();
    let mut gb = start(&rom_of(&small), Setup::new(Model::Dmg));
    gb.tap(Buttons::SELECT);
    let large = game.file("cartwright.lock", small.updated_sources[0].bytes()).sized("256K").rom();
    let gb = start(&large, Setup::new(Model::Dmg).battery(gb.battery()));
    assert_eq!((gb.counter("coins"), gb.flag("rich")), (9, true));
}

/// A bare program that sums an asset as it is unpacked, keeping only the last 4 KB.
const SUMMER: &str = r#"
    INCLUDE "assets.inc"
    SECTION "header", ROM0[$100]
        jp Start
        ds $150 - @
    SECTION "buffer", WRAM0
    wBuffer: ds 4096 + 1024
    wSum:: dw
    wDone:: db
    wStack: ds 64
    .end
    SECTION "main", ROM0
    Start:
        ld sp, wStack.end
        xor a
        ld [wSum], a
        ld [wSum + 1], a
        ld [wDone], a
        ld de, wBuffer
        ld a, ASSET_LONG
        call Asset_Unpack
        ld hl, wBuffer
        call Sum
        ld a, 1
        ld [wDone], a
        jr @
    ; Takes the bytes from hl up to de.
    Sum:
        ld a, l
        cp e
        jr nz, .byte
        ld a, h
        cp d
        ret z
    .byte
        ld a, [wSum]
        add [hl]
        ld [wSum], a
        ld b, a
        ld a, [wSum + 1]
        add b
        ld [wSum + 1], a
        inc hl
        jr Sum
    Unpack_HandOver::
        ld a, e
        sub LOW(wBuffer + 4096 + 512)
        ld a, d
        sbc HIGH(wBuffer + 4096 + 512)
        ret c
        push bc
        push hl
        push de
        ld hl, wBuffer
        ld de, wBuffer + 512
        call Sum
        pop bc
        ld de, wBuffer
    .move
        ld a, [hli]
        ld [de], a
        inc de
        ld a, l
        cp c
        jr nz, .move
        ld a, h
        cp b
        jr nz, .move
        pop hl
        pop bc
        ret
"#;

#[test]
fn a_packed_file_longer_than_a_bank_is_read_across_banks() {
    let few_values: Vec<_> = noise(2, 30_000).iter().map(|byte| byte % 32).collect();
    let repeats = noise(3, 17_000).chunks(100).flat_map(|run| [run, &run[..40]].concat()).collect();
    for (bytes, codec) in [(noise(1, 17_000), "stored"), (repeats, "fast"), (few_values, "map")] {
        let manifest = "version = 1\ncartridge = { title = 'LONG', size = 'auto' }\ndata = { long = 'long.bin', pad = 'pad.bin' }\n\
                        build = { bare = true, sources = ['a.asm'], load_frames = 3600, defines = { UNPACK_HAND_OVER = 1 } }";
        let files =
            cartwright_build::MemoryFiles::new().with("cartwright.toml", manifest).with("a.asm", SUMMER);
        let files = files.with("long.bin", &bytes).with("pad.bin", noise(4, 16_000));
        let build = cartwright_build::Session::new().build(&files).unwrap();
        let long = build.budget.items.iter().find(|item| item.name == "assets/long").unwrap();
        assert_eq!(
            (long.codec.as_deref(), long.bytes > 0x4000, build.rom.len()),
            (Some(codec), true, 0x10000)
        );

        let setup = Setup::new(Model::Dmg).emulator(crate::player::fastest_emulator()).video(false);
        let mut gb = Console::start(&rom_of(&build), setup).unwrap();
        gb.run(Frames(2));
        gb.run_until(Frames(3600), |gb| gb.byte("wDone") == 1);
        let sum = |[sum, of_sums]: [u8; 2], byte: &u8| {
            [sum.wrapping_add(*byte), of_sums.wrapping_add(sum.wrapping_add(*byte))]
        };
        assert_eq!(gb.peek("wSum", 2), bytes.iter().fold([0; 2], sum), "{codec}");
    }
}

#[test]
#[ignore = "long: run by `cargo xtask soak engine`"]
fn sprites_with_more_shapes_than_a_byte_can_number_are_drawn_from_their_pages() {
    // Each frame has a dot at its top left, and another at a place of its own.
    let dot = |sprite: u32, frame: u32| (17 + 5 * sprite + frame % 4, 17 + frame / 4 + sprite % 2);
    let add = |game: Game, sprite: u32| {
        let pixel = |x: u32, y: u32| {
            let is_dot = [(0, 0), dot(sprite, x / 64)].contains(&(x % 64, y));
            if is_dot { grey(3) } else { cartwright_gfx::Rgba::CLEAR }
        };
        let frames = Vec::from_iter((0..40).map(|frame| frame.to_string())).join(", ");
        let settings =
            format!("frame = [64, 32]\norigin = [32, 16]\nanimations = {{ idle = '31, {frames}' }}");
        game.file(&format!("s{sprite}.png"), png(64 * 40, 32, pixel))
            .set(&format!("sprites.s{sprite}"), &format!("image = 's{sprite}.png'\n{settings}"))
            .kind(&format!("name=s{sprite}, width=2, height=2"))
            .object(&format!("s{sprite}"), 3 + sprite as u8 % 2 * 4, 1 + sprite as u8 / 2)
    };
    let game = (0..8).fold(Game::top_down(&ROOM.replace('#', ".")).kind("name=hero, sprite=none"), add);
    assert_says(&game.try_build().unwrap_err().to_string(), &["256 arrangements", "size = \"64K\""]);

    let mut gb = on_dmg(&game.sized("64K"));
    gb.run_ticks(2);
    for sprite in 0..8 {
        let ((x, y), screen) = (dot(sprite, 0), gb.screen());
        let (left, top) = (16 * (3 + sprite % 2 * 4) + 8 - 32, 16 * (1 + sprite / 2) + 8 - 16);
        assert_eq!(screen.shade((left + x) as usize, (top + y) as usize), 3, "s{sprite}");
    }
}

#[test]
fn a_game_with_every_feature_leaves_2_kb_of_rom0_and_is_told_when_it_takes_too_much() {
    let frozen =
        cartwright_base::DiskFiles::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../compat/0.1.0/tallow"));
    let read =
        |path: &str| cartwright_base::Files::require(&frozen, path.as_ref(), None).unwrap().bytes().to_vec();
    let with_own = |bytes: usize| {
        let game = Game::top_down(ROOM)
            .area("side", ROOM, "view = 'side'\ncamera = 'scroll'\nfilter = 'dusk'\nsong = 'tune'")
            .with_text()
            .set("cartridge", "save = 'battery'")
            .file("tune.song", read("assets/music/boss.song"))
            .file("hit.effect", "instrument hiss volume=9\nnoise: hiss n20:4")
            .set("songs", "tune = 'tune.song'")
            .set("effects", "hit = 'hit.effect'")
            .table("filters", "name,red\ndusk,3")
            .table("status", "style,x\nnumber,1")
            .script("script on_select { say \"a\"; asm Own; warp side.start }")
            .assembly(&format!("SECTION \"game/Own\", ROM0\nOwn:: ds {bytes}"));
        let game = (0..256).fold(game, |game, file| game.set("data", &format!("d{file} = 'hit.effect'")));
        // A game that is being tuned has every command and every optional part of the engine.
        cartwright_build::Session::new()
            .build_live(&game.with_wide_ids().with_pages().sized("8M").project(), None)
    };
    let build = with_own(2048).unwrap();
    assert!(build.sym.contains(" Command_Load\n"), "the spare code did not fit");
    assert_says(&with_own(9000).unwrap_err().to_string(), &["`ROM0` is", "9,000  game/Own", "`ROMX`"]);
}
