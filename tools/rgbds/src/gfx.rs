//! The stand-in for `rgbgfx`.

use cartwright_rgbgfx::{Options, convert};

use crate::console::{Console, Inputs};
use crate::getopt::Value;
use crate::job::Action::{Report, Set};
use crate::job::{Job, JobFlag, Outcome, flag, set};

#[derive(Default)]
pub struct Gfx(Options);

fn pass<const LETTER: char>(job: &mut Gfx, value: &Value) -> Outcome {
    job.0.set(LETTER, &value.0)
}

impl Job for Gfx {
    const NAME: &str = "rgbgfx";
    const ABOUT: &str = "Convert an image to tiles, maps and palettes, or back";
    const OPERANDS: &str = "IMAGE.png";
    #[rustfmt::skip]
    const FLAGS: &[JobFlag<Self>] = &[
        flag('o', "output", "FILE", "Write the tile data", Set(pass::<'o'>)),
        flag('t', "tilemap", "FILE", "Write the tile map", Set(pass::<'t'>)),
        flag('a', "attr-map", "FILE", "Write the attribute map", Set(pass::<'a'>)),
        flag('p', "palette", "FILE", "Write the palettes", Set(pass::<'p'>)),
        flag('q', "palette-map", "FILE", "Write each square's palette number", Set(pass::<'q'>)),
        flag('T', "auto-tilemap", "", "-t, named after the image with .tilemap", Set(pass::<'T'>)),
        flag('A', "auto-attr-map", "", "-a, named after the image with .attrmap", Set(pass::<'A'>)),
        flag('P', "auto-palette", "", "-p, named after the image with .pal", Set(pass::<'P'>)),
        flag('Q', "auto-palette-map", "", "-q, named after the image with .palmap", Set(pass::<'Q'>)),
        flag('O', "group-outputs", "", "Name those four after -o instead", Set(pass::<'O'>)),
        flag('u', "unique-tiles", "", "Store equal tiles once", Set(pass::<'u'>)),
        flag('m', "mirror-tiles", "", "-u, and mirror images too", Set(pass::<'m'>)),
        flag('X', "mirror-x", "", "-u, and left-right mirror images too", Set(pass::<'X'>)),
        flag('Y', "mirror-y", "", "-u, and top-bottom mirror images too", Set(pass::<'Y'>)),
        flag('Z', "columns", "", "Read the image column by column", Set(pass::<'Z'>)),
        flag('L', "slice", "X,Y:W,H", "Read only W by H tiles, from pixel X,Y", Set(pass::<'L'>)),
        flag('B', "background-color", "COLOR", "Leave out tiles of this colour: #rgb, #rrggbb or transparent",
            Set(pass::<'B'>)),
        flag('x', "trim-end", "N", "Leave out the last N tiles", Set(pass::<'x'>)),
        flag('i', "input-tileset", "FILE", "Start from these tiles", Set(pass::<'i'>)),
        flag('d', "depth", "1|2", "Bits a pixel", Set(pass::<'d'>)),
        flag('c', "colors", "SPEC", "Palettes: '#rgb,...;...', embedded, dmg[=XX], auto or FORMAT:FILE",
            Set(pass::<'c'>)),
        flag('C', "color-curve", "", "Correct colours for the Game Boy Color's screen", Set(pass::<'C'>)),
        flag('s', "palette-size", "N", "Colours in a palette", Set(pass::<'s'>)),
        flag('n', "nb-palettes", "N", "Allow this many palettes, 8 by default", Set(pass::<'n'>)),
        flag('N', "nb-tiles", "N[,N]", "Allow this many tiles in each VRAM bank", Set(pass::<'N'>)),
        flag('b', "base-tiles", "N[,N]", "The first tile number in each bank", Set(pass::<'b'>)),
        flag('l', "base-palette", "N", "The first palette number", Set(pass::<'l'>)),
        flag('r', "reverse", "WIDTH", "Make the image from the data, WIDTH tiles wide; 0 chooses",
            Set(pass::<'r'>)),
        flag('W', "warning", "NAME", "Switch a warning: [no-|error=]embedded, trim-nonempty, all, everything; error",
            Set(pass::<'W'>)),
        flag('w', "", "", "Print no warnings", Set(pass::<'w'>)),
        flag('v', "verbose", "", "Name each file written", Report(|_, _, console| set(&mut console.verbose, true))),
    ];

    fn accepts(&self, operands: usize) -> bool {
        operands == 1 || operands == 0 && self.0.works_without_image()
    }

    fn run(mut self, operands: &[Value], console: &mut Console) -> Outcome {
        if let Some(image) = operands.first() {
            self.0.set_image(image.path());
        }
        match convert(&self.0, &Inputs) {
            Ok(converted) => {
                console.show(converted.warnings);
                converted.files.iter().try_for_each(|(path, bytes)| console.write(path, bytes))
            }
            Err(problems) => {
                console.show(problems);
                Ok(())
            }
        }
    }
}
