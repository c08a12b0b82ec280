use cartwright_emu::{Buttons, Model, Rom, Setup};

use crate::fixture::{Game, ROOM, rom_of};
use crate::player::{Player, on_every_console, start};

const SCRIPT: &str = "
    counter coins \n flag rich
    script on_boot { load }
    script on_select { coins += 1; rich = coins > 1; hero.health = coins; save }
    script on_start { warp cave.start }";

fn game(script: &str) -> Game {
    Game::top_down(ROOM)
        .area("cave", &ROOM.replace(".@", "@."), "")
        .set("cartridge", "save = 'battery'")
        .script(script)
}

fn resume(rom: &Rom, battery: &[u8]) -> cartwright_emu::Console {
    start(rom, Setup::new(Model::Dmg).battery(battery).video(false))
}

#[test]
fn a_save_restores_place_health_flags_and_counters() {
    let rom = game(SCRIPT).rom();
    on_every_console(&rom, |gb| {
        for buttons in [Buttons::SELECT, Buttons::START, Buttons::SELECT, Buttons::SELECT] {
            gb.tap(buttons);
        }
        let gb = resume(&rom, &gb.battery());
        assert_eq!((gb.counter("coins"), gb.flag("rich"), gb.health()), (3, true, 3));
        assert!(gb.is_in("cave") && gb.hero_position() == (56, 72));
    });
}

#[test]
fn losing_power_after_any_write_leaves_the_old_save_or_the_new() {
    let rom = game(SCRIPT).rom();
    let (mut gb, mut reader) = (resume(&rom, &[0xFF; 8192]), resume(&rom, &[0xFF; 8192]));
    // Into each empty slot, then over a used one.
    for old in 0..3 {
        let cuts = gb.power_cuts(|gb| gb.tap(Buttons::SELECT));
        assert!(cuts.len() > 100);
        for (index, battery) in cuts.iter().enumerate() {
            reader.poke(0xA000, &battery[..512]);
            reader.poke("wCounters", &[0]);
            reader.call("Save_Load", &[], cartwright_emu::Frames(2));
            assert_eq!(
                reader.counter("coins"),
                old + u8::from(index + 1 == cuts.len()),
                "write {index} of save {old}"
            );
        }
    }
}

#[test]
fn the_newest_save_wins_when_their_numbers_wrap_and_a_damaged_one_is_passed_over() {
    let rom = game(SCRIPT).rom();
    let mut gb = resume(&rom, &[0; 8192]);
    for coins in 0..258_u16 {
        gb.poke("wCounters", &[(coins % 100) as u8]);
        gb.call("Save_Store", &[], cartwright_emu::Frames(2));
        if coins > 253 {
            assert_eq!(resume(&rom, &gb.battery()).counter("coins"), (coins % 100) as u8);
        }
    }
    let mut battery = gb.battery();
    battery[0x130] ^= 1;
    assert_eq!(resume(&rom, &battery).counter("coins"), 56);
}

#[test]
fn a_save_survives_growth_and_is_refused_where_it_no_longer_fits() {
    let first = game(SCRIPT).try_build().unwrap();
    let mut gb = resume(&rom_of(&first), &[0xFF; 8192]);
    gb.tap(Buttons::START);
    gb.tap(Buttons::SELECT);
    let battery = gb.battery();
    let coins_in = |game: Game| resume(&game.rom(), &battery).counter("coins");
    let lock = first.updated_sources[0].bytes();

    let grown = game(&format!(
        "counter apples \n flag awake {SCRIPT} \n script on_screen {{ apples += 1; awake = true }}"
    ))
    .movement("walk_speed,3")
    .file("cartwright.lock", lock);
    assert_eq!(coins_in(grown.clone()), 1);
    let cave_gone =
        Game::top_down(ROOM).set("cartridge", "save = 'battery'").script(&SCRIPT.replace("cave.", "here."));
    assert_eq!(coins_in(cave_gone.file("cartwright.lock", lock)), 0);
    assert_eq!(
        coins_in(game(&format!("counter apples {SCRIPT} \n script on_screen {{ apples = 1 }}"))),
        0,
        "another game"
    );

    let mut later = resume(&grown.rom(), &[0xFF; 8192]);
    later.tap(Buttons::SELECT);
    assert_eq!(resume(&rom_of(&first), &later.battery()).counter("coins"), 0, "a save from a later build");
}

#[test]
fn without_a_battery_the_cartridge_is_only_a_rom() {
    let rom = Game::top_down(ROOM).area("cave", ROOM, "").script(SCRIPT).rom();
    assert_eq!(rom.bytes()[0x147..0x14A], [0, 0, 0]);
    on_every_console(&rom, |gb| {
        gb.tap(Buttons::SELECT);
        assert_eq!(gb.counter("coins"), 1);
    });
}

#[test]
fn a_checkpoint_that_has_become_a_wall_or_is_gone_gives_way_to_the_entrance() {
    let with_map = |map: &str| {
        Game::top_down(map).kind("name=hero, blocked_by=solid|water").set("cartridge", "save = 'battery'")
    };
    let script = "script on_boot { load } \n script on_select { hero.x = 12; hero.y = 2; x = 12; y = 2; checkpoint; save }";
    let wide = |cell: char| {
        let row = |(y, row): (usize, &str)| format!("{row}..{}....... ", if y == 2 { cell } else { '.' });
        ROOM.split_whitespace().enumerate().map(row).collect::<String>()
    };
    let first = with_map(&wide('.')).script(script).try_build().unwrap();
    let mut gb = resume(&rom_of(&first), &[0xFF; 8192]);
    gb.tap(Buttons::SELECT);
    let (checkpoint, entrance) = ((200, 40), (72, 72));
    // A bush can be cut, and may have been when the game was saved.
    for (map, expected) in [
        (wide(':'), checkpoint),
        (wide('*'), checkpoint),
        (wide('#'), entrance),
        (wide('~'), entrance),
        (ROOM.into(), entrance),
    ] {
        let later = with_map(&map).script(script).file("cartwright.lock", first.updated_sources[0].bytes());
        let mut later = resume(&later.rom(), &gb.battery());
        later.run_ticks(3);
        assert_eq!((later.hero_position(), later.byte("wSavedHealth")), (expected, 6), "{map}");
    }
}

/// A build on a branch that has these declarations, and a save made with it.
struct Branch {
    lock: String,
    rom: Rom,
    battery: Vec<u8>,
}

impl Branch {
    fn new(lock: Option<&str>, declarations: &str) -> Self {
        let game = game(&format!("{declarations}\n{SCRIPT}"));
        let build =
            lock.into_iter().fold(game, |game, lock| game.file("cartwright.lock", lock)).try_build().unwrap();
        let (lock, rom) =
            (String::from_utf8(build.updated_sources[0].bytes().into()).unwrap(), rom_of(&build));
        let mut gb = resume(&rom, &[0xFF; 8192]);
        gb.tap(Buttons::SELECT);
        Self { lock, rom, battery: gb.battery() }
    }

    /// As git leaves the file.
    fn conflict(&self, other: &Self) -> String {
        let [ours, theirs] = [self, other].map(|side| side.lock.replace("version 1", "version 2"));
        let common = ours.lines().zip(theirs.lines()).take_while(|(ours, theirs)| ours == theirs);
        let at: usize = common.map(|(line, _)| line.len() + 1).sum();
        format!("{}<<<<<<< HEAD\n{}=======\n{}>>>>>>> other\n", &ours[..at], &ours[at..], &theirs[at..])
    }

    fn loads(&self, other: &Self) -> bool {
        resume(&self.rom, &other.battery).counter("coins") == 1
    }
}

#[test]
fn after_a_merge_a_save_is_read_rightly_or_refused() {
    let base = Branch::new(None, "");
    let [ours, theirs, counted] =
        ["flag ours", "flag theirs", "counter theirs"].map(|added| Branch::new(Some(&base.lock), added));

    let harmless = Branch::new(Some(&ours.conflict(&counted)), "flag ours \n counter theirs");
    assert!(
        harmless.lock.contains("version 1") && [&base, &ours, &counted].iter().all(|old| harmless.loads(old))
    );

    let merged = Branch::new(Some(&ours.conflict(&theirs).replace('\n', "\r\n")), "flag ours \n flag theirs");
    assert!(merged.lock.contains("version 2") && !merged.lock.contains("<<<"));
    assert_eq!([&base, &ours, &theirs, &merged].map(|old| merged.loads(old)), [true, false, false, true]);

    let [left, right] = ["flag west", "flag east"].map(|added| Branch::new(Some(&merged.lock), added));
    let again = Branch::new(Some(&left.conflict(&right)), "");
    let saves = [&base, &theirs, &merged, &left, &right, &again];
    assert_eq!(saves.map(|old| again.loads(old)), [true, false, true, false, false, true]);
}
