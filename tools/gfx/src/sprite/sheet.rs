//! Plain sheets: frames of one size, left to right and then down.

use cartwright_base::{Diagnostic, PixelRect, SourceFile};

use super::{Frame, Source, SpriteOptions, check_frames};
use crate::Picture;

pub(super) fn frame_at(png: &SourceFile, picture: &Picture, rect: PixelRect) -> Frame {
    Frame::new(&picture.crop(rect), Source::Image(png.path().into(), rect.x, rect.y))
}

pub(super) fn read_sheet(png: &SourceFile, options: &SpriteOptions) -> Result<Vec<Frame>, Diagnostic> {
    let picture = Picture::from_png(png)?;
    let Some([width, height]) = options.frame.map(|size| size.map(u32::from)) else {
        return Ok(vec![Frame::new(&picture, Source::Image(png.path().into(), 0, 0))]);
    };
    let (margin, spacing) = (u32::from(options.margin), u32::from(options.spacing));
    let starts = |side: u32, length: u32| -> Vec<u32> {
        let starts = (margin..side).step_by(length as usize + spacing as usize);
        starts.filter(|start| length <= side - start).collect()
    };
    let (columns, rows) = (starts(picture.width(), width), starts(picture.height(), height));
    let misfit = || {
        let (sheet_width, sheet_height) = (picture.width(), picture.height());
        Diagnostic::error(format!(
            "frames of {width}x{height} pixels do not fill a sheet of {sheet_width}x{sheet_height}"
        ))
        .help("correct `frame`, `margin` or `spacing`, or resize the sheet")
    };
    let (Some(last_column), Some(last_row)) = (columns.last(), rows.last()) else {
        return Err(misfit().at(png.whole()));
    };
    // A blank strip may be left over, but a drawing there means that the size is wrong.
    let (right, bottom) =
        (last_column + width + spacing.max(margin), last_row + height + spacing.max(margin));
    let is_drawn =
        |&(x, y): &(u32, u32)| picture.get(x, y).solid().is_some_and(|c| Some(c) != options.transparent);
    let mut leftover = (0..picture.height())
        .flat_map(|y| (if y < bottom { right } else { 0 }..picture.width()).map(move |x| (x, y)));
    if let Some((x, y)) = leftover.find(is_drawn) {
        return Err(misfit()
            .at(png.region(PixelRect { x, y, width: 1, height: 1 }))
            .note("this pixel is in no frame"));
    }
    check_frames((columns.len() * rows.len()) as u64, 0, || png.whole())?;
    let cells = rows.iter().flat_map(|&y| columns.iter().map(move |&x| PixelRect { x, y, width, height }));
    Ok(cells.map(|rect| frame_at(png, &picture, rect)).collect())
}
