//! Users' text in SVG and JUnit files.

/// Safe in an element or an attribute. XML cannot hold control characters at all, so they are left out.
pub fn escape(text: &str) -> String {
    quick_xml::escape::escape(text.replace(|letter: char| letter.is_control() && letter != '\n', ""))
        .into_owned()
}
