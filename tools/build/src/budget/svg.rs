//! The little of SVG that the budget's pictures need.

pub(super) const INK: &str = "#1b1f24";
pub(super) const FONT_SIZE: f64 = 12.0;
/// The width of a character of the monospaced font, with a little to spare.
pub(super) const LETTER_WIDTH: f64 = FONT_SIZE * 0.61;

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Default)]
pub(super) struct Picture(String);

impl Picture {
    /// `tip` is shown under the pointer.
    pub fn rect(&mut self, Rect { x, y, width, height }: Rect, style: &str, tip: &str) {
        let tip = if tip.is_empty() { String::new() } else { format!("<title>{}</title>", escape(tip)) };
        self.0 += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {style}>{tip}</rect>\n"
        );
    }

    /// `y` is the baseline.
    pub fn text(&mut self, x: f64, y: f64, style: &str, text: &str) {
        self.0 += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" pointer-events=\"none\" {style}>{}</text>\n",
            escape(text)
        );
    }

    pub fn path(&mut self, style: &str, outline: &str) {
        self.0 += &format!("<path pointer-events=\"none\" {style} d=\"{outline}\"/>\n");
    }

    pub fn finish(self, width: f64, height: f64) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"monospace\" font-size=\"{FONT_SIZE}\" \
             fill=\"{INK}\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
            self.0
        )
    }
}

/// Names come from users' files, and must stay text. XML has no way to write most control characters.
fn escape(text: &str) -> String {
    let forbidden = |letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(forbidden, "?")
}
