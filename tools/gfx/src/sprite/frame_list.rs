//! XML frame lists: an image, and a rectangle in it for each frame.

use cartwright_base::{Diagnostic, Diagnostics, Files, PixelRect, SourceFile, SourceText, sibling};
use roxmltree::{Document, Node, ParsingOptions};

use super::sheet::frame_at;
use super::{Timeline, check_frames};
use crate::Picture;

const MOST_NODES: u32 = 200_000;
const DEEPEST: usize = 64;

pub(super) fn read_frame_list(files: &dyn Files, xml: &SourceFile) -> Result<Timeline, Diagnostics> {
    let text = xml.text()?;
    let document = parse(&text)?;
    let place = |node: Node| text.span(node.range());
    let all = |name: &'static str| {
        document.descendants().filter(move |node| node.tag_name().name().eq_ignore_ascii_case(name))
    };
    let mut images = all("file").filter(|&node| !content(node).is_empty());
    let Some(file) = images.next() else {
        let remedy = "add one, as in <file>./keeper.png</file>";
        return Err(Diagnostic::error("this frame list names no image").at(xml.whole()).help(remedy).into());
    };
    if let Some(second) = images.next() {
        let remedy = "keep one <asset>, with one <file>, in each XML file";
        return Err(Diagnostic::error("this frame list names a second image")
            .at(place(second))
            .help(remedy)
            .into());
    }
    let png = files.require(&sibling(xml.path(), &content(file)), Some(&place(file)))?;
    let picture = Picture::from_png(&png)?;

    let (mut labels, mut rects, mut problems) = (Vec::new(), Vec::new(), Diagnostics::new());
    check_frames(all("frame").count() as u64, 0, || xml.whole())?;
    let mut ids = std::collections::BTreeSet::new();
    for (position, node) in (0..).zip(all("frame")) {
        let Some((id, rect)) =
            problems.absorb(read_frame(node, position, &picture).map_err(|e| e.at(place(node))))
        else {
            continue;
        };
        if !ids.insert(id) {
            let remedy = "give each frame an id of its own";
            problems
                .push(Diagnostic::error(format!("two frames have the id {id}")).at(place(node)).help(remedy));
        }
        labels.push((id, content(node)));
        rects.push(rect);
    }
    let mut warnings = problems.into_result()?;
    if rects.is_empty() {
        labels.push((0, String::new()));
        rects.push(PixelRect { x: 0, y: 0, width: picture.width(), height: picture.height() });
    }
    let listed = all("frame").count();
    if let Some(count) = all("frameCount").next()
        && !content(count).parse().is_ok_and(|count: usize| count == listed || count == rects.len())
    {
        let message = format!("frameCount is `{}`, but the list has {listed}", content(count));
        warnings
            .push(Diagnostic::warning(message).at(place(count)).help("the list is used; correct the count"));
    }
    let pixels = rects.iter().map(|rect| u64::from(rect.width) * u64::from(rect.height)).sum();
    check_frames(rects.len() as u64, pixels, || xml.whole())?;
    let frames = rects.into_iter().map(|rect| frame_at(&png, &picture, rect)).collect();
    Ok(Timeline { labels: Some(labels), warnings, ..Timeline::of(frames) })
}

fn parse(text: &SourceText) -> Result<Document<'_>, Diagnostic> {
    let fail = |problem: String, offset: usize| {
        Diagnostic::error(format!("this is not a valid XML frame list: {problem}"))
            .at(text.span(offset..offset + 1))
            .help("it should be an <asset> that holds a <file> and its <frames>")
    };
    if let Some(offset) = too_deep(text.as_str()) {
        return Err(fail(format!("elements nest more than {DEEPEST} deep"), offset));
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(text.as_str(), options).map_err(|error| {
        let lines = text.as_str().split_inclusive('\n').take(error.pos().row as usize - 1);
        fail(error.to_string(), lines.map(str::len).sum::<usize>() + error.pos().col as usize - 1)
    })
}

/// The parser recurses once for each open element, so depth is bounded before it runs.
fn too_deep(xml: &str) -> Option<usize> {
    let mut depth = 0usize;
    xml.match_indices(['<', '>']).map(|(offset, _)| offset).find(|&offset| {
        match (&xml.as_bytes()[offset..], xml[..offset].ends_with('/')) {
            ([b'<', b'/', ..], _) | ([b'>', ..], true) => depth = depth.saturating_sub(1),
            ([b'<', next, ..], _) if !b"!?".contains(next) => depth += 1,
            _ => {}
        }
        depth > DEEPEST
    })
}

fn content(node: Node) -> String {
    node.children()
        .filter(Node::is_text)
        .filter_map(|child| child.text())
        .collect::<String>()
        .trim()
        .to_owned()
}

fn read_frame(node: Node, position: u32, picture: &Picture) -> Result<(u32, PixelRect), Diagnostic> {
    let form = "write <frame id=\"0\" x=\"0\" y=\"0\" w=\"16\" h=\"16\">";
    let optional = |names: &[&str]| {
        let found =
            node.attributes().find(|found| names.iter().any(|name| found.name().eq_ignore_ascii_case(name)));
        let Some(text) = found.map(|attribute| attribute.value().trim()) else { return Ok(None) };
        let whole = text.parse::<f64>().ok().filter(|&number| f64::from(number as u32) == number);
        whole.map(|number| Some(number as u32)).ok_or_else(|| {
            Diagnostic::error(format!("`{}` is `{text}`, not a whole number from 0 up", names[0])).help(form)
        })
    };
    let required = |names: &[&str]| {
        optional(names)?
            .ok_or_else(|| Diagnostic::error(format!("this frame has no `{}`", names[0])).help(form))
    };
    let (x, y) = (required(&["x"])?, required(&["y"])?);
    let rect = PixelRect { x, y, width: required(&["w", "width"])?, height: required(&["h", "height"])? };
    if !picture.contains(rect) || rect.width == 0 || rect.height == 0 {
        let (width, height) = (picture.width(), picture.height());
        let message = format!("this frame is empty or reaches outside its image of {width}x{height} pixels");
        return Err(Diagnostic::error(message).help("correct its x, y, w and h"));
    }
    Ok((optional(&["id"])?.unwrap_or(position), rect))
}
