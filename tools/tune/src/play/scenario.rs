//! Play so far, as a file for `cartwright test`.

use cartwright_base::Diagnostic;
use cartwright_content::Outline;
use cartwright_emu::Buttons;

use super::machine::{CLOCK, Event, Machine};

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
        run.iter().try_for_each(|event| fresh.apply(event))?;
        fresh.console.take_audio();
        lines.push(match &run[0] {
            Event::Tick(Buttons::NONE) => format!("wait {}", run.len()),
            Event::Tick(buttons) => format!("{} {buttons}", run.len()),
            Event::Poke(poke) => {
                let bytes: Vec<_> = poke.bytes.iter().map(u8::to_string).collect();
                format!("poke {} = {}", poke.place, bytes.join(", "))
            }
        });
    }
    if fresh.engine.is_some() {
        let area = outline.areas.iter().find(|area| area.id == fresh.hero().area);
        lines.extend(area.map(|area| format!("expect wArea == AREA_ID_{}", area.name.to_uppercase())));
        let counters =
            outline.counters.keys().map(|name| format!("wCounters + COUNTER_{}", name.to_uppercase()));
        for place in ["wHeroColumn", "wHeroRow", "wHeroHealth"].map(String::from).into_iter().chain(counters)
        {
            if let Ok(address) = fresh.console.rom().locate(&place) {
                lines.push(format!("expect {place} == {}", fresh.console.byte(address)));
            }
        }
    }
    Ok(lines.join("\n") + "\n")
}
