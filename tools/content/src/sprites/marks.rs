//! The boxes and points of a sprite's frames, as records for the project's own assembly.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_gfx::{Frame, PerFrame};
use cartwright_records::symbol;
use serde::{Deserialize, Serialize};

use crate::context::{Context, all};
use crate::manifest::{Named, Sprite, Text};
use crate::name_list::key;
use crate::output::{Output, Records, prefix};

/// Both coordinates of a point that a frame lacks. A box that it lacks is empty instead.
const NOWHERE: i8 = i8::MIN;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Marks {
    /// The name of each box or point, and its offset in a record.
    fields: Vec<(String, usize)>,
    /// One for each frame.
    records: Vec<Vec<u8>>,
}

/// Gives the frames the manifest's boxes and points, and records those and the slices that it names.
pub fn gather(
    section: &Sprite,
    frames: &mut [Frame],
    frame_names: &[String],
    context: &Context,
) -> Result<Marks, Diagnostics> {
    give(&section.boxes, frames, |frame| &mut frame.boxes, context)?;
    give(&section.points, frames, |frame| &mut frame.points, context)?;
    let mut marks = Marks { fields: Vec::new(), records: vec![Vec::new(); frames.len()] };
    let mut seen = BTreeSet::new();
    let names = section.slices.iter().chain(section.boxes.keys()).chain(section.points.keys());
    all(names
        .filter(|name| seen.insert(key(name.get_ref())))
        .map(|name| marks.add(name, frames, frame_names, context)))?;
    Ok(marks)
}

fn give<T: Copy>(
    given: &Named<PerFrame<T>>,
    frames: &mut [Frame],
    of: fn(&mut Frame) -> &mut BTreeMap<String, T>,
    context: &Context,
) -> Result<(), Diagnostic> {
    for (name, values) in given {
        let values = match values {
            PerFrame::All(value) => vec![*value; frames.len()],
            PerFrame::Each(values) => values.clone(),
        };
        if values.len() != frames.len() {
            let message =
                format!("`{}` lists {} values for {} frames", name.get_ref(), values.len(), frames.len());
            return Err(Diagnostic::error(message)
                .at(context.place(name))
                .help("give one value for all frames, or one for each"));
        }
        for (frame, value) in frames.iter_mut().zip(values) {
            of(frame).retain(|other, _| key(other) != key(name.get_ref()));
            of(frame).insert(name.get_ref().clone(), value);
        }
    }
    Ok(())
}

fn find<T: Copy>(named: &BTreeMap<String, T>, wanted: &str) -> Option<T> {
    named.iter().find(|(name, _)| key(name) == key(wanted)).map(|(_, value)| *value)
}

impl Marks {
    /// A slice with a pivot is both a box and a point.
    fn add(
        &mut self,
        written: &Text,
        frames: &[Frame],
        frame_names: &[String],
        context: &Context,
    ) -> Result<(), Diagnostic> {
        let (name, before) = (written.get_ref(), self.fields.len());
        let edges = |frame: &Frame| find(&frame.boxes, name).map(|at| [at.left, at.top, at.right, at.bottom]);
        let spot = |frame: &Frame| find(&frame.points, name).map(|at| [at.x, at.y]);
        self.add_field(format!("{name} box"), frames.iter().map(edges).collect(), 0)
            .and_then(|()| {
                self.add_field(format!("{name} point"), frames.iter().map(spot).collect(), NOWHERE)
            })
            .map_err(|frame| {
                Diagnostic::error(format!(
                    "`{name}` is more than 127 pixels from the origin in {}",
                    frame_names[frame]
                ))
                .at(context.place(written))
                .help("move it closer: each of its numbers is stored in a signed byte")
            })?;
        if self.fields.len() == before {
            let known = BTreeSet::from_iter(frames.iter().flat_map(|frame| frame.boxes.keys()));
            let problem =
                Diagnostic::error(format!("this sprite has no slice `{name}`")).at(context.place(written));
            return Err(match known.is_empty() {
                true => problem.help("draw it in Aseprite, or give it under `boxes` or `points` instead"),
                false => problem.suggest(name, known),
            });
        }
        Ok(())
    }

    /// Adds nothing if no frame has a value. Fails with the number of a frame whose value is out of range.
    fn add_field<const N: usize>(
        &mut self,
        name: String,
        values: Vec<Option<[i32; N]>>,
        absent: i8,
    ) -> Result<(), usize> {
        if values.iter().all(Option::is_none) {
            return Ok(());
        }
        self.fields.push((name, self.records[0].len()));
        for (frame, (record, value)) in self.records.iter_mut().zip(values).enumerate() {
            if value.iter().flatten().any(|number| number.abs() > i8::MAX.into()) {
                return Err(frame);
            }
            record.extend(value.map_or([absent as u8; N], |numbers| numbers.map(|number| number as u8)));
        }
        Ok(())
    }

    pub fn write(
        &self,
        sprite: &str,
        place: &Place,
        sources: &[PathBuf],
        output: &mut Output,
        context: &Context,
    ) {
        if self.fields.is_empty() {
            return;
        }
        let (name, size) = (&format!("{sprite}/frames"), self.records[0].len());
        let prefix = prefix(name);
        output.heading("The boxes and points of a sprite's frames.");
        output.records(
            &Records { name, place, size, bytes: &self.records.concat(), sources },
            context.bank_size,
        );
        output.define_at(&format!("SIZEOF_{prefix}"), size, Some(place));
        output.define_at(&format!("NUM_{prefix}"), self.records.len(), Some(place));
        for (field, offset) in &self.fields {
            output.define_at(&format!("{prefix}_{}", symbol(field)), *offset, Some(place));
        }
    }
}
