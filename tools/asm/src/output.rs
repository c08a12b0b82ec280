//! The finished object.

use cartwright_object::{Definition, Object, Symbol};

use crate::assembler::Assembler;
use crate::symbols::Value;

impl Assembler<'_> {
    /// Only labels, exports and what the linker needs go in: no other symbol can affect any output.
    pub fn take_object(&mut self) -> Object {
        let mut others: Vec<_> = self.names.all().collect();
        others.retain(|&name| {
            let symbol = &self.names[name];
            symbol.index.is_none()
                && !symbol.builtin
                && (symbol.exported || matches!(symbol.value, Value::Label(_)))
        });
        others.sort_by_key(|&name| self.names[name].age);
        let symbols = self.referenced.iter().chain(&others).map(|&name| {
            let symbol = &self.names[name];
            let place = match symbol.value {
                Value::Unknown | Value::Referenced => None,
                Value::Label(label) => Some((Some(label.section), label.offset as i32)),
                Value::Constant(value) | Value::Variable(value) => Some((None, value)),
                _ => Some((None, 0)),
            };
            let definition = place.zip(symbol.origin).map(|((section, value), origin)| Definition {
                exported: symbol.exported,
                origin,
                section,
                value,
            });
            Symbol { name: self.names.text(name).into_owned(), definition }
        });
        let mut object = Object { symbols: symbols.collect(), ..std::mem::take(&mut self.object) };
        // A whole project's objects are held at once.
        for section in &mut object.sections {
            section.data.shrink_to_fit();
            section.patches.shrink_to_fit();
        }
        object.expressions.shrink_to_fit();
        object.contexts.shrink_to_fit();
        object
    }
}
