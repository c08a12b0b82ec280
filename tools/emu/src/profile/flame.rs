//! A call tree drawn as a flame graph.

use std::fmt::Write;

use super::calls::ROOT;
use super::{Profile, percent};
use crate::xml::escape;

const WIDTH: f64 = 1200.0;
const ROW: usize = 18;
const LETTER_WIDTH: f64 = 7.3;
const NARROWEST: f64 = 0.2;

impl Profile {
    /// An SVG picture in which each routine is as wide as its share of the working time, above its caller.
    pub fn flame_graph(&self) -> String {
        let mut children = vec![vec![]; self.tree.len()];
        (1..self.tree.len()).for_each(|node| children[self.tree[node].parent].push(node));
        let working = self.tree[ROOT].inclusive.max(1);
        let width_of = |node: usize| self.tree[node].inclusive as f64 * WIDTH / working as f64;

        let (mut boxes, mut pending) = (vec![], vec![(ROOT, 0.0, 0)]);
        while let Some((node, x, depth)) = pending.pop() {
            boxes.push((node, x, depth));
            children[node].sort_by_key(|&child| &self.tree[child].name);
            let mut x = x;
            for &child in &children[node] {
                if width_of(child) >= NARROWEST {
                    pending.push((child, x, depth + 1));
                }
                x += width_of(child);
            }
        }

        let height = (boxes.iter().map(|&(.., depth)| depth).max().unwrap_or(0) + 3) * ROW;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
             font-family=\"monospace\" font-size=\"12\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
             <text x=\"4\" y=\"16\">{working} M-cycles of work in {} frames; time halted is left out</text>\n",
            self.frames
        );
        for (node, x, depth) in boxes {
            let (name, cycles) = (&self.tree[node].name, self.tree[node].inclusive);
            let (y, width) = (height - (depth + 1) * ROW, width_of(node));
            // Routines of one module share a prefix, and so a colour.
            let module = name.split('_').next().unwrap_or(name);
            let green = 130 + module.bytes().fold(0, |hash: u32, byte| (hash * 31 + u32::from(byte)) % 101);
            let letters = ((width - 4.0) / LETTER_WIDTH) as usize;
            let label: String = name.chars().take(if letters < 3 { 0 } else { letters }).collect();
            writeln!(
                svg,
                "<g><title>{}: {cycles} M-cycles, {}</title><rect x=\"{x:.2}\" y=\"{y}\" width=\"{width:.2}\" height=\"{}\" \
                 fill=\"rgb(250,{green},90)\" stroke=\"#fff\" stroke-width=\"0.5\"/><text x=\"{:.2}\" y=\"{}\">{}</text></g>",
                escape(name),
                percent(cycles, working),
                ROW - 1,
                x + 3.0,
                y + 13,
                escape(&label),
            )
            .expect("writing to a string cannot fail");
        }
        svg + "</svg>\n"
    }
}
