//! Play so far, as a file for `cartwright test`.

use std::collections::BTreeSet;

use cartwright_base::{Diagnostic, SourceText};
use cartwright_content::Outline;
use cartwright_emu::syntax::{Condition, Present, Subject, Words, statements};
use cartwright_emu::{Buttons, Console, GameIds, GameNumber, Rom};
use cartwright_interface::Member;
use cartwright_interface::actor::{Field, HERO};
use cartwright_interface::state::Variable;
use cartwright_interface::wide::{FIRST_WIDE_ID, flag_bit};

use super::machine::{CLOCK, Event, Machine, Poke};
use super::variables::counter_place;

/// The expectations come from playing the events on a new machine, since numbers may have changed along the way.
pub fn record(
    name: &str,
    events: &[Event],
    fresh: &mut Machine,
    outline: &Outline,
) -> Result<String, Diagnostic> {
    let mut lines = vec!["version 1".to_owned()];
    lines.push(match fresh.has_clock() {
        true => format!("clock {CLOCK}"),
        // Without a clock, input drifts from one console to another.
        false => format!("models {}\nemulators sameboy", fresh.console.model()),
    });
    lines.push(format!("\nscenario {name}"));
    fresh.console.set_video(false);
    for run in events.chunk_by(|one, next| matches!((one, next), (Event::Tick(a), Event::Tick(b)) if a == b))
    {
        match run.iter().try_for_each(|event| fresh.apply(event)) {
            // A poke may name a symbol that the new code has lost.
            Err(_) if !run[0].is_tick() => continue,
            outcome => outcome?,
        }
        fresh.console.take_audio();
        lines.push(match &run[0] {
            Event::Tick(Buttons::NONE) => format!("wait {}", run.len()),
            Event::Tick(buttons) => format!("{} {buttons}", run.len()),
            Event::Poke(Poke::Bytes { place, bytes }) => {
                format!("poke {place} = {}", bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(", "))
            }
            Event::Poke(Poke::Flag { name, .. }) => {
                let (place, value) = flag_place(name, outline.all_flags[name], &fresh.console);
                format!("poke {place} = {value}")
            }
        });
    }
    if fresh.engine.is_some() {
        lines.extend(end_state(outline, &fresh.console).into_iter().map(|state| format!("expect {state}")));
    }
    Ok(lines.join("\n") + "\n")
}

/// Conditions on the area, the hero, and every counter and flag. They use the scripts' names, except where a scenario
/// would read one as something else, as it reads `b` as a register.
fn end_state(outline: &Outline, console: &Console) -> Vec<String> {
    let id = GameIds::of(console.rom()).area(console);
    let named =
        outline.areas.iter().find(|area| area.wide_id == id).map(|area| format!("area == {}", area.name));
    let holds = |text: &String| {
        parsed(text, console, Condition::parse)
            .is_some_and(|area| area.holds(&Present { console, returned: None }))
    };
    let mut conditions = vec![named.filter(holds).unwrap_or_else(|| format!("area == {id}"))];
    for field in [Field::X, Field::Y, Field::Health] {
        conditions.push(format!("hero.{} == {}", field.name(), console.byte(field.of(HERO))));
    }
    for (name, &id) in &outline.counters {
        let is_named = matches!(parsed(name, console, Subject::parse), Some(Subject::Game(_)));
        let place = if is_named { name.clone() } else { counter_place(name) };
        conditions.push(format!("{place} == {}", console.byte(Variable::Counters.address() + u16::from(id))));
    }
    for (name, number) in GameNumber::all(console.rom()) {
        let is_named = matches!(parsed(&name, console, Subject::parse), Some(Subject::Number(_)));
        conditions.push(format!(
            "{} == {}",
            if is_named { name } else { format!("[{name}]") },
            number.read(console)
        ));
    }
    let mut others = BTreeSet::new();
    for (name, &id) in &outline.all_flags {
        let (place, value) = flag_place(name, id, console);
        // `expect screen` compares pictures.
        match parsed(name, console, Subject::parse).filter(|_| name != "screen") {
            Some(Subject::Flag(_)) => conditions.push(if value == 0 { format!("not {name}") } else { place }),
            _ => _ = others.insert(format!("[{place}] == {value}")),
        }
    }
    conditions.extend(others);
    conditions
}

/// A flag's name and value or, if a scenario cannot name it, as with an unnamed object's, those of its whole byte.
fn flag_place(name: &str, id: u16, console: &Console) -> (String, u8) {
    let ((address, mask), flags) = (flag_bit(id), Variable::Flags);
    let byte = console.byte(address);
    match parsed(name, console, Subject::parse_memory) {
        Some(Subject::Flag(_)) => (name.to_owned(), (byte & mask != 0).into()),
        _ if id >= FIRST_WIDE_ID => (format!("${address:04X}"), byte),
        _ => (format!("{} + {}", flags.symbol(), address - flags.address()), byte),
    }
}

fn parsed<T>(text: &str, console: &Console, parse: fn(Words, &Rom) -> Result<T, Diagnostic>) -> Option<T> {
    parse(statements(&SourceText::new("", text)).next()?, console.rom()).ok()
}
