//! The constants table.

use crate::project::Project;

fn project(table: &str, script: &str) -> Project {
    Project::new().game("constants = 'c.csv'").file("c.csv", table).script(script)
}

#[test]
fn a_row_compiles_as_its_number_does_however_the_file_is_written() {
    let literal = Project::new().script("script on_boot { wait 30; speed = 1.25; light = -10; a = 28 }");
    let expected = literal.replace("hero\n", "hero,walk 30\n").build().asset("scripts").to_vec();
    let script = "const SHORT = REST - 2
        script on_boot { wait REST; speed = RUSH_SPEED; light = DARK; a = SHORT }";
    for table in [
        "name,value\nREST,30\nRUSH_SPEED,1.25\nDARK,-10",
        "name,value,note\n\n# Foes\nrest,30.0,ticks, roughly\nrush_speed,1.25,#N/A\ndark,-10,",
        "\u{feff}Tuning\r\n\r\nNotes;Value;Name\r\nticks;$1E;Rest\r\n;1,25;Rush speed\r\n;\u{2212}10;Dark\r\n",
        "rest\t30\nrush-speed\t1.25\ndark\t-10\n",
    ] {
        let rom = project(table, script).replace("hero\n", "hero,walk REST\n").build();
        assert_eq!(
            (rom.asset("scripts"), rom.0.warnings.to_string()),
            (&expected[..], String::new()),
            "{table}"
        );
    }
}

#[test]
fn a_bad_row_is_refused_at_its_cell() {
    for (rows, parts) in [
        ("rest,1\nRest,2", ["cell A3", "two rows are named"]),
        ("rest,soon", ["cell B2", "is not a number"]),
        ("rest,", ["cell B2", "fill it in"]),
        (",4", ["cell A2", "fill it in"]),
        ("rest,256", ["cell B2", "-128 to 255"]),
        ("rush,1.3", ["cell B2", "1.25 or 1.3125"]),
        ("speed,1", ["cell A2", "a word of the language"]),
        ("coins,1", ["cell A2", "declared twice"]),
        ("price,1", ["cell A2", "declared twice"]),
        ("bat.rest,1", ["cell A2", "letters, digits and `_`"]),
        ("2nd_rest,1", ["cell A2", "start the name with a letter"]),
    ] {
        project(&format!("name,value\n{rows}"), "counter coins\nconst PRICE = 3").refuses(&parts);
    }
    project("name,amount\nrest,1", "").refuses(&["no column is headed `value`"]);
    project("name,value\nrest,1", "script on_boot { wait RESTT }").refuses(&["did you mean `rest`?"]);
}

#[test]
fn a_value_that_does_not_suit_its_use_is_shown_with_its_cell() {
    for (value, statement, remedy) in [
        ("1.5", "wait N", "whole number from 0 to 255"),
        ("3", "walk N - 4", "whole number from 0 to 255"),
        ("3", "repeat LESS {}", "whole number from 0 to 255"),
        ("8", "speed = N", "less than 8"),
    ] {
        let script = format!("const LESS = N - 4\nscript on_boot {{ {statement} }}");
        project(&format!("name,value\nother,1\nn,{value}"), &script).refuses(&[
            "game.script:2",
            "cell B3",
            remedy,
        ]);
    }
}

#[test]
fn an_unused_row_and_a_number_split_by_its_comma_get_warnings() {
    let table = "name,value,note\nspare,1,\nrush,1,25\nin_a_cell,2,2 ticks";
    let mut project = project(table, "script on_boot { speed = RUSH }").kinds("bat,wait IN_A_CELL");
    let found = project.build().0.warnings;
    let parts = ["constant `spare`", "cell A2", "`1.25`", "cell C3"];
    assert!(found.len() == 2 && parts.iter().all(|part| found.to_string().contains(part)), "{found}");
}
