//! Grid sheets: a one-pixel line of one colour around each frame.
//!
//! Neighbours may share a line or each have their own, with or without a gap, and rows may differ in length.

use cartwright_base::{Diagnostic, PixelRect, SourceFile};

use super::sheet::frame_at;
use super::{Frame, check_frames};
use crate::picture::points;
use crate::{Picture, Rgba};

struct Grid<'a> {
    png: &'a SourceFile,
    picture: &'a Picture,
    line: Rgba,
    /// Besides transparency, the colour of space that no frame uses.
    unused: Rgba,
}

pub(crate) fn read_grid(png: &SourceFile, transparent: Option<Rgba>) -> Result<Vec<Frame>, Diagnostic> {
    let picture =
        Picture::from_png(png)?.map(|colour| if Some(colour) == transparent { Rgba::CLEAR } else { colour });
    let mut cells = find_cells(png, &picture);
    // An opaque margin passes for a thick line around one frame, with the real grid inside it.
    let margin = picture.get(0, 0);
    if margin.a != 0 && picture.get(1, 1) == margin && !cells.as_ref().is_ok_and(|cells| cells.len() > 1) {
        let bare = picture.map(|colour| if colour == margin { Rgba::CLEAR } else { colour });
        if let Ok(inner) = find_cells(png, &bare)
            && inner.len() > 1
        {
            cells = Ok(inner);
        }
    }
    Ok(cells?.into_iter().map(|rect| frame_at(png, &picture, rect)).collect())
}

fn find_cells(png: &SourceFile, picture: &Picture) -> Result<Vec<PixelRect>, Diagnostic> {
    let first = picture.pixels().iter().position(|colour| colour.a != 0).unwrap_or(0) as u32;
    let (x, y) = (first % picture.width(), first / picture.width());
    // The line's colour is that of the first corner. If the corner itself is the flaw, its two neighbours tell.
    let (corner, right, below) = (picture.get(x, y), picture.get(x + 1, y), picture.get(x, y + 1));
    let line = if right == below && right.a != 0 { right } else { corner };
    let right_edge = picture.rows().filter_map(|row| row.last().copied());
    let unused = right_edge.filter(|&colour| colour != line).last().unwrap_or(Rgba::CLEAR);
    let grid = Grid { png, picture, line, unused };
    if grid.line.a == 0 {
        return Err(grid.error(x, y, "this image is blank, so it has no grid".into()));
    }
    grid.cells()
}

impl Grid<'_> {
    fn is_line(&self, x: u32, y: u32) -> bool {
        self.picture.get(x, y) == self.line
    }

    fn is_blank(&self, x: u32, y: u32) -> bool {
        [Rgba::CLEAR, self.unused].contains(&self.picture.get(x, y))
    }

    fn error(&self, x: u32, y: u32, message: String) -> Diagnostic {
        Diagnostic::error(message).at(self.png.region(PixelRect { x, y, width: 1, height: 1 })).help(
            "enclose every frame in an unbroken one-pixel line, of one colour that appears nowhere else",
        )
    }

    fn gap(&self, x: u32, y: u32) -> Diagnostic {
        let (x, y) = (x.min(self.picture.width() - 1), y.min(self.picture.height() - 1));
        self.error(x, y, format!("the grid is broken: this pixel should be the line's colour, {}", self.line))
    }

    /// Reads row after row, each starting at the next top-left corner that no frame has claimed.
    fn cells(&self) -> Result<Vec<PixelRect>, Diagnostic> {
        let (width, height) = (self.picture.width(), self.picture.height());
        let mut claimed = vec![false; self.picture.pixels().len()];
        let index = |x: u32, y: u32| y as usize * width as usize + x as usize;
        let mut cells = Vec::new();
        for (x, y) in points(PixelRect { x: 0, y: 0, width: width - 1, height: height - 1 }) {
            let opens = self.is_line(x + 1, y) && self.is_line(x, y + 1) && !self.is_line(x + 1, y + 1);
            if !opens || claimed[index(x + 1, y + 1)] || self.is_outside(x, y) {
                continue;
            }
            let cell = self.cell_from(x, y)?;
            let framed = PixelRect { x, y, width: cell.width + 2, height: cell.height + 2 };
            points(framed).for_each(|(x, y)| claimed[index(x, y)] = true);
            cells.push(cell);
            check_frames(cells.len() as u64, 0, || self.png.whole())?;
        }
        let everywhere = PixelRect { x: 0, y: 0, width, height };
        let mut loose = points(everywhere).filter(|&(x, y)| !claimed[index(x, y)] && !self.is_blank(x, y));
        if cells.is_empty() {
            let (x, y) = loose.next().unwrap_or_default();
            return Err(self.unclaimed(x, y, &claimed));
        }
        // A frame whose corner is broken was never opened, and shows here as a drawing outside the grid.
        match loose.find(|&(x, y)| !self.is_line(x, y) || self.is_loose_line(x, y, &claimed)) {
            None => Ok(cells),
            Some((x, y)) => Err(self.unclaimed(x, y, &claimed)),
        }
    }

    /// The blank space beside a short row has a corner too, where the lines above and to its left meet.
    fn is_outside(&self, x: u32, y: u32) -> bool {
        let (width, height) = (self.picture.width(), self.picture.height());
        // The line below may have a hole right beside the corner.
        let meets_line = |y: u32| {
            self.is_line(x + 1, y)
                || self.is_line(x + 2, y)
                    && self.is_line(x + 3, y)
                    && !self.is_line(x + 2, y + 1)
                    && !self.is_line(x + 2, y - 1)
        };
        let bottom = (y + 1..height).find(|&y| !self.is_line(x, y) || meets_line(y)).unwrap_or(height);
        let right = (x + 1..width).find(|&x| !self.is_line(x, y) || self.is_line(x, y + 1)).unwrap_or(width);
        let is_blank = |x: u32, y: u32| self.is_blank(x, y);
        let lacks_a_side =
            (y + 1..bottom).all(|y| is_blank(right, y)) || (x + 1..right).all(|x| is_blank(x, bottom));
        let has_hole = self.is_line(x, bottom + 1) && !self.is_line(x, bottom)
            || self.is_line(right + 1, y) && !self.is_line(right, y);
        let inside = PixelRect { x: x + 1, y: y + 1, width: right - x - 1, height: bottom - y - 1 };
        lacks_a_side && !has_hole && points(inside).all(|(x, y)| is_blank(x, y))
    }

    /// Unused space may be filled with the line's colour, but a thin line that encloses nothing is a flaw.
    fn is_loose_line(&self, x: u32, y: u32, claimed: &[bool]) -> bool {
        let (width, height) = (self.picture.width(), self.picture.height());
        let is_open = |x: u32, y: u32| {
            x < width
                && y < height
                && !self.is_line(x, y)
                && !claimed[y as usize * width as usize + x as usize]
        };
        is_open(x.wrapping_sub(1), y)
            || is_open(x, y.wrapping_sub(1))
            || is_open(x + 1, y)
            || is_open(x, y + 1)
    }

    fn unclaimed(&self, x: u32, y: u32, claimed: &[bool]) -> Diagnostic {
        let width = self.picture.width() as usize;
        // Look for the corner that lacks one arm: a line with a one-pixel hole, close to the unclaimed part.
        let near = PixelRect { x: 0, y: y.saturating_sub(1), width: width as u32, height: 3 };
        let hole = points(near).find(|&(x, y)| {
            let across = self.is_line(x.wrapping_sub(1), y) && self.is_line(x + 1, y);
            let down = self.is_line(x, y.wrapping_sub(1)) && self.is_line(x, y + 1);
            let is_free = claimed.get(y as usize * width + x as usize) == Some(&false);
            is_free && !self.is_line(x, y) && (across || down)
        });
        match hole {
            Some((x, y)) => self.gap(x, y),
            None => self.error(x, y, "the grid is missing or broken: no frame encloses this pixel".into()),
        }
    }

    /// The inside of the frame whose line has its top-left corner here.
    fn cell_from(&self, left: u32, top: u32) -> Result<PixelRect, Diagnostic> {
        let (width, height) = (self.picture.width(), self.picture.height());
        // A side is told from a stray pixel, and found despite a hole, by a vote among its first three pixels.
        let is_side = |pixel: &dyn Fn(u32) -> bool, ends: &dyn Fn(u32) -> bool| {
            (1..=3).filter(|&n| pixel(n)).count() >= 2 || pixel(1) && ends(2)
        };
        let right = (left + 2..width).find(|&x| {
            is_side(&|n| self.is_line(x, top + n), &|n| self.is_line(left + 1, top + n))
                && !self.is_floor(x, top, left)
        });
        let bottom = (top + 2..height).find(|&y| {
            is_side(&|n| self.is_line(left + n, y), &|n| self.is_line(left + n, top + 1))
                && !self.is_wall(y, left, top)
        });
        let (right, bottom) = (right.unwrap_or(width), bottom.unwrap_or(height));
        let framed = PixelRect { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
        let on_edge = |x: u32, y: u32| x == left || x == right || y == top || y == bottom;
        match points(framed).find(|&(x, y)| self.is_line(x, y) != on_edge(x, y)) {
            Some((x, y)) if on_edge(x, y) => Err(self.gap(x, y)),
            Some((x, y)) => {
                Err(self.error(x, y, format!("the line's colour, {}, is used inside a frame", self.line)))
            }
            None => {
                Ok(PixelRect { x: left + 1, y: top + 1, width: right - left - 1, height: bottom - top - 1 })
            }
        }
    }

    /// Under a frame one pixel high, the votes come from the lines below it and not from a side.
    fn is_floor(&self, x: u32, top: u32, left: u32) -> bool {
        !self.is_line(x, top + 1) && self.is_line(left + 1, top + 2)
    }

    fn is_wall(&self, y: u32, left: u32, top: u32) -> bool {
        !self.is_line(left + 1, y) && self.is_line(left + 2, top + 1)
    }
}
