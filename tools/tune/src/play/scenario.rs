//! Play so far, as a file for `cartwright test`.

use cartwright_base::Diagnostic;
use cartwright_content::Outline;
use cartwright_emu::Buttons;
use cartwright_interface::state::flag_bit;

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
                let id = outline.flags[name];
                format!("poke wFlags + {} = {}", id / 8, fresh.console.byte(flag_bit(id).0))
            }
        });
    }
    if fresh.engine.is_some() {
        let area = outline.areas.iter().find(|area| area.id == fresh.hero().area);
        lines.extend(area.map(|area| format!("expect wArea == AREA_ID_{}", area.name.to_uppercase())));
        let counters = outline.counters.keys().map(|name| counter_place(name));
        for place in ["wHeroColumn", "wHeroRow", "wHeroHealth"].map(String::from).into_iter().chain(counters)
        {
            if let Ok(address) = fresh.console.rom().locate(&place) {
                lines.push(format!("expect {place} == {}", fresh.console.byte(address)));
            }
        }
    }
    Ok(lines.join("\n") + "\n")
}
