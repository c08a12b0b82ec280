//! `cartwright prove` on a small side-view level.

use std::process::Command;

use cartwright_gfx::{Picture, Rgba};

/// A step, thorns, and a wall two cells high, with a prize behind it.
const LEVEL: &str = "
    ####################
    #..................#
    #..................#
    #..................#
    #..................#
    #.............#....#
    #...#.........#....#
    #######^^###########";

const GOALS: &str = "version 1
goal cross the thorns
reach level 11 6
goal climb the wall
reach level.far
goal take the prize
until FLAG_WON
until COUNTER_PRIZES == 1
";

const MANIFEST: &str = "version = 1
[cartridge]
title = 'LEVEL'
[game]
start = 'level.start'
kinds = 'kinds.csv'
objects = 'objects.csv'
movement = 'movement.csv'
scripts = ['main.script']
[sprites.block]
image = 'block.png'
[areas.level]
map = 'level.tmx'
view = 'side'
";

struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        let tile = |cell| ".#^".find(cell).map(|index| (index + 1).to_string());
        let tiles = LEVEL.chars().filter_map(tile).collect::<Vec<_>>().join(",");
        let map = format!(
            "<map width='20' height='8' tilewidth='16' tileheight='16'>
            <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/>
            <tile id='1' type='solid'/><tile id='2' type='hazard'/></tileset>
            <layer width='20' height='8'><data encoding='csv'>{tiles}</data></layer></map>"
        );
        project.put("level.tmx", map);
        project.put(
            "tiles.png",
            Picture::from_fn(48, 16, |x, _| Rgba::grey([255, 0, 85][x as usize / 16])).to_png(),
        );
        project.put("block.png", Picture::from_fn(16, 16, |_, _| Rgba::grey(0)).to_png());
        project.put("cartwright.toml", MANIFEST);
        project.put(
            "kinds.csv",
            "name,sprite,width,height,health,trigger,event\nhero,block,12,12,6,,\nprize,block,12,12,,touch,take\n",
        );
        project.put(
            "objects.csv",
            "area,x,y,kind,name,flag\nlevel,1,6,place,start,\nlevel,16,6,place,far,\nlevel,18,4,prize,,won\n",
        );
        project.put("main.script", "counter prizes\nscript take {\nprizes += 1\nfinish\n}\n");
        project.put("tests/game.goals", GOALS);
        project.tune(1.5, 4.0);
        project
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        cartwright_base::write_atomically(&self.0.path().join(name), bytes.as_ref()).unwrap();
    }

    fn tune(&self, run: f32, jump: f32) {
        self.put("movement.csv", format!("name,value\ngravity,0.1875\nrun_speed,{run}\njump_speed,{jump}\n"));
    }

    /// Stands the hero on the flat ground with one actor near to its left and a prize further to its right.
    fn between(&self, near: &str, prize: &str, scripts: &str) {
        let columns = "name,sprite,width,height,health,damage,traits,script,trigger,event";
        let kinds = format!(
            "hero,block,12,12,6\nblade,block,24,12,,1,weapon,wait 4; vanish\nnear,block,12,12,{near}"
        );
        self.put("kinds.csv", format!("{columns}\n{kinds}\nprize,block,12,12,{prize}\n"));
        let objects = "level,11,6,place,start\nlevel,10,6,near,\nlevel,13,6,prize,";
        self.put("objects.csv", format!("area,x,y,kind,name\n{objects}\n"));
        self.put("main.script", format!("counter prizes\nscript take {{ prizes = 1 }}\n{scripts}\n"));
    }

    /// Checks that the goal is met with little search only once it has the line.
    #[track_caller]
    fn needs(&self, line: &str, goal: &str) {
        self.put("tests/game.goals", format!("goal win\n{goal}\n"));
        self.says("prove", 1, "`win` was not found");
        self.put("tests/game.goals", format!("goal win\n{goal}\n{line}\n"));
        self.says("prove", 0, "1 found");
    }

    fn input(&self) -> String {
        std::fs::read_to_string(self.0.path().join("tests/game.input")).unwrap()
    }

    /// Checks the exit status and that the command says this.
    #[track_caller]
    fn says(&self, line: &str, status: i32, expected: &str) -> String {
        let program = env!("CARGO_BIN_EXE_cartwright");
        let output = Command::new(program).args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(status) && said.contains(expected), "{line}\n{said}");
        said
    }

    /// Plays the stored input with no help from the search.
    #[track_caller]
    fn ends_with_prizes(&self, count: u8) {
        let line = "run target/rom/game.gb --input tests/game.input --peek wCounters+COUNTER_PRIZES";
        self.says(line, 0, &format!("= 0{count}"));
    }
}

#[test]
fn a_level_is_proved_repaired_and_lost_as_it_is_tuned() {
    let project = Project::new();
    project.says("prove", 0, "0 kept, 3 found; wrote");
    project.ends_with_prizes(1);
    let first = project.input();
    project.says("prove", 0, "3 kept, 0 found; no change");

    project.tune(1.125, 4.0);
    project.says("build", 0, "");
    project.ends_with_prizes(0);
    project.says("prove", 0, "found; wrote");
    project.ends_with_prizes(1);
    let repaired = project.input();
    assert_ne!(repaired, first);

    project.tune(1.5, 3.0);
    let said = project.says("prove --effort 2500", 1, "the goal `climb the wall` was not found");
    assert!(said.contains("game-unproved.png") && !said.contains("impossible"), "{said}");
    assert_eq!(project.input(), repaired, "a failure leaves the stored input alone");

    let png = std::fs::read(project.0.path().join("target/rom/failures/game-unproved.png")).unwrap();
    let picture = cartwright_gfx::Picture::from_png(&cartwright_base::SourceFile::new("a.png", png)).unwrap();
    let pixels = (0..picture.width()).cycle().zip(picture.pixels());
    let reached = pixels.filter(|(_, pixel)| **pixel == cartwright_gfx::Rgba::rgb(20, 110, 230));
    let furthest_column = reached.map(|(x, _)| (x - 8) / 16).max();
    assert_eq!(furthest_column, Some(13), "the trail ends at the wall");
}

#[test]
fn the_legs_after_a_repair_are_kept() {
    let project = Project::new();
    project.put("tests/game.goals", "visit level 2 6\ngoal on\nreach level 3 6\n");
    project.put("tests/game.input", "clock hTick\n1\n# goal: level 2 6\n3\n# goal: on\n40 right+b\n");
    let said = project.says("prove --emulator sameboy", 0, "1 kept, 1 found");
    assert!(project.input().ends_with("right+b\n"), "{said}");
}

#[test]
fn a_leg_that_dooms_the_next_goal_is_found_again() {
    let project = Project::new();
    // The stored leg dawdles, and the second goal is against the clock.
    project.put(
        "tests/game.goals",
        "visit level 2 6\ngoal hurry\nreach level 3 6\nkeep hTick < 100\neffort 500\n",
    );
    project.put("tests/game.input", "clock hTick\n1\n# goal: level 2 6\n100\n30 right\n");
    project.says("prove", 0, "0 kept, 2 found");
    assert!(!project.input().contains("\n100\n"));
}

#[test]
fn a_recording_is_cut_into_legs() {
    let project = Project::new();
    project.put("tests/game.goals", "\u{feff}VISIT Level 2 6, 3 6\r\n");
    project.put("tests/game.input", "clock hTick\n60 right\n");
    project.says("prove", 0, "2 kept, 0 found; wrote");
    assert!(project.input().contains("# goal: level 3 6\n"));
}

#[test]
fn resumed_input_is_checked_before_it_is_stored() {
    let project = Project::new();
    project.put("tests/game.goals", "visit level 2 6");
    project.says("prove", 0, "1 found");
    std::fs::remove_file(project.0.path().join("tests/game.input")).unwrap();
    let said = project.says("prove --resume", 0, "1 kept, 0 found; wrote");
    assert!(said.contains("from power-on"), "{said}");
}

#[test]
fn a_condition_to_keep_rules_out_ways_that_break_it() {
    let project = Project::new();
    project.put("tests/game.goals", "goal stay low\nreach level 5 6\nkeep wHeroRow == 6\neffort 500\n");
    project.says("prove", 1, "`stay low` was not found in 500 frames");
    project.put("tests/game.goals", "keep wHeroRow == 6\nvisit level 2 6, 5 6\n");
    project.says("prove --effort 500", 1, "`level 5 6` was not found");
}

#[test]
fn the_goals_say_which_kinds_are_foes() {
    let project = Project::new();
    project.between("3", ",,,,touch,take", "");
    project.needs("assume foes prize", "lower foes\nuntil COUNTER_PRIZES == 1\neffort 60");
}

#[test]
fn the_goals_say_where_a_switch_notes_a_hit() {
    let project = Project::new();
    project.between(",,,b = 1,hit,b = 1", ",,,,hit,take", "script on_screen { tool_b = blade }");
    project.needs("assume switch_field b", "lower wSignal\nuntil COUNTER_PRIZES == 1\neffort 100");
}

#[test]
fn the_goals_say_which_button_changes_the_tool() {
    let project = Project::new();
    project.between("", "", "script on_screen { tool_b = blade }\nscript on_start { tool_b = near }");
    project.needs("assume next_tool_button start", "until wToolB == KIND_ID_NEAR\nlower foes\neffort 16");
}

#[test]
fn only_version_1_takes_select_to_change_the_tool() {
    let project = Project::new();
    project.between("", "", "script on_screen { tool_b = blade }\nscript on_select { tool_b = near }");
    let goal = "goal win\nuntil wToolB == KIND_ID_NEAR\nlower foes\neffort 16\n";
    for (version, status, outcome) in
        [("version 2", 1, "not found"), ("version 1", 0, "1 found"), ("", 0, "1 found")]
    {
        project.put("tests/game.input", "");
        project.put("tests/game.goals", format!("{version}\n{goal}"));
        project.says("prove", status, outcome);
    }
}

#[test]
fn the_goals_say_which_button_a_title_waits_for() {
    let project = Project::new();
    project.between("", "", "script on_screen { locked = 1; wait until pressed & button_b; prizes = 1 }");
    project.needs("assume skip_buttons b", "until COUNTER_PRIZES == 1\neffort 400");
}

#[test]
fn goals_name_what_scripts_name_and_a_flag_read_as_a_byte_gets_a_warning() {
    let project = Project::new();
    let goal =
        "goal walk\nreach level 2 6\nuntil not won\nuntil hero.x == 2\nkeep prizes == 0\nraise hero.x\n";
    project.put("tests/game.goals", format!("{goal}keep wFlags + FLAG_WON == 0\n"));
    assert!(project.says("prove", 0, "1 found").contains("write `won` or `not won`"));
    project.put("tests/game.goals", format!("{goal}until won\n"));
    project.says("prove --effort 40", 1, "`walk` was not found");
}

#[test]
fn a_run_button_is_held_while_walking() {
    let project = Project::new();
    project.put("tests/game.goals", "ASSUME Run_Button Select\nvisit level 3 6");
    project.says("prove", 0, "1 found");
    assert!(project.input().ends_with(" right+select\n"), "{}", project.input());
}

#[test]
fn mistakes_in_goals_are_explained() {
    let project = Project::new();
    for (goals, message) in [
        ("", "no goals"),
        ("version 3", "versions 1 and 2"),
        ("visit level\nversion 2", "in the first line"),
        ("goal win", "nothing says when"),
        ("until FLAG_WON", "belongs to no goal"),
        ("goal win\nuntil FLAG_WIN", "did you mean `FLAG_WON`"),
        ("goal win\nuntil AREA_ID_LEVEL == 0", "not a variable"),
        ("goal win\npress a", "has no `press`"),
        ("goal win\npush level B1", "pushed to cells"),
        ("visit B1", "in no area"),
        ("visit level 3", "expected a place"),
        ("assume jump_hight 3", "did you mean `jump_height`"),
        ("assume jump_height 1,5", "from 1 to 32"),
        ("assume tools", "needs a value"),
        ("assume foes prise", "KIND_ID_PRIZE"),
        ("assume foes not", "expected a kind"),
        ("assume menu_buttons start, x", "no button `x`"),
        ("visit level\nassume tools 3", "belongs to no goal"),
        ("input ../main.script", "not an input file"),
    ] {
        project.put("tests/game.goals", goals);
        project.says("prove", 1, message);
    }
}

#[test]
fn the_search_gets_past_a_picture_that_waits_for_start() {
    let project = Project::new();
    project.put("cartwright.toml", format!("{MANIFEST}[pictures.title]\nimage = 'title.png'\n"));
    project.put("title.png", Picture::from_fn(160, 144, |_, _| Rgba::grey(0)).to_png());
    let title = "script on_boot { picture title; wait until pressed & button_start; picture none }";
    project.between(",,,,,", ",,,,touch,take", title);
    project.put("tests/game.goals", "goal win\nuntil COUNTER_PRIZES == 1\n");
    project.says("prove", 0, "1 found");
    project.ends_with_prizes(1);
}
