//! Replacing, adding and removing single fields in a TEXTMAP, in the style of the block that they stand in.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Refusal;
use crate::{
    Element, FieldChange, Value,
    bytes::without_bom,
    map::udmf_syntax::{Item, Items},
};

type ElementAt = fn(usize) -> Element;

/// The word that opens each kind of block, and the element that it is.
const BLOCKS: [(&str, ElementAt); 5] = [
    ("vertex", |index| Element::Vertex(index.into())),
    ("linedef", |index| Element::Line(index.into())),
    ("sidedef", |index| Element::Side(index.into())),
    ("sector", |index| Element::Sector(index.into())),
    ("thing", |index| Element::Thing(index.into())),
];

/// Where one field stands in the text.
struct Statement<'a> {
    key: &'a str,
    start: usize,
    value: Range<usize>,
}

struct Block<'a> {
    changes: &'a [FieldChange],
    /// Just after its `{`.
    inside: usize,
    statements: Vec<Statement<'a>>,
    /// Of its `}`, unless that is missing.
    end: Option<usize>,
}

/// Text to put in the place of some bytes.
type Splice = (Range<usize>, String);

/// Each element's changes stand together.
pub(super) fn patch<'a>(lump: &mut Vec<u8>, changes: &'a [FieldChange]) -> Vec<Refusal<'a>> {
    let bom_size = lump.len() - without_bom(lump).len();
    // One character for each byte, whatever the encoding, so that a place in the text is that place in the lump.
    let text: String =
        lump[bom_size..].iter().map(|byte| if byte.is_ascii() { char::from(*byte) } else { '?' }).collect();
    let mut splices: Vec<_> = changed_blocks(&text, changes).iter().flat_map(|block| block.splices(&text)).collect();
    splices.sort_by_key(|(range, _)| (range.start, range.end));

    let mut patched = Vec::with_capacity(lump.len());
    let mut copied = 0;
    for (range, new) in splices {
        patched.extend_from_slice(&lump[copied..(bom_size + range.start).max(copied)]);
        patched.extend_from_slice(new.as_bytes());
        copied = copied.max(bom_size + range.end);
    }
    patched.extend_from_slice(&lump[copied..]);
    *lump = patched;

    let refusal = |change: &'a FieldChange| {
        let why = match change.after.as_ref()? {
            Value::Number(number) if !number.is_finite() => "UDMF holds only finite numbers",
            Value::Text(text) if text.contains(char::is_control) => "UDMF holds no control characters",
            _ => return None,
        };
        Some(Refusal { change, why: why.into() })
    };
    changes.iter().filter_map(refusal).collect()
}

/// Blocks are counted as the reader counts them, mistakes and all.
fn changed_blocks<'a>(text: &'a str, changes: &'a [FieldChange]) -> Vec<Block<'a>> {
    let by_element = changes.chunk_by(|a, b| a.element == b.element);
    let changes: FxHashMap<_, _> = by_element.map(|changes| (changes[0].element, changes)).collect();
    let mut counts = [0; BLOCKS.len()];
    let mut blocks = Vec::new();
    let mut open: Option<Block> = None;
    let mut items = Items::new(text);
    while let Some(item) = items.next() {
        let span = items.span();
        match item {
            Item::Open(name) => {
                blocks.extend(open.take());
                let Some(kind) = BLOCKS.iter().position(|(word, _)| name.eq_ignore_ascii_case(word)) else { continue };
                let element = BLOCKS[kind].1(counts[kind]);
                counts[kind] += 1;
                let block = |changes| Block { changes, inside: span.end, statements: Vec::new(), end: None };
                open = changes.get(&element).copied().map(block);
            }
            Item::Field(key, _) => {
                if let Some(block) = &mut open {
                    block.statements.push(Statement { key, start: span.start, value: items.value_start()..span.end });
                }
            }
            Item::Close => blocks.extend(open.take().map(|block| Block { end: Some(span.start), ..block })),
            Item::Mistake(_) => {}
        }
    }
    blocks.extend(open);
    blocks
}

impl Block<'_> {
    fn splices(&self, text: &str) -> Vec<Splice> {
        let mut splices = Vec::new();
        let mut added = Vec::new();
        for change in self.changes {
            let mut own = self.statements.iter().filter(|statement| statement.key.eq_ignore_ascii_case(&change.key));
            // A line without a tag has no `id`: to ZDoom, 0 is one.
            let is_untagged = matches!(change.element, Element::Line(_))
                && change.key == "id"
                && change.after == Some(Value::Integer(0));
            match change.after.as_ref().filter(|_| !is_untagged).map(Value::written) {
                None => splices.extend(own.map(|statement| (statement.with_its_space(text), String::new()))),
                // Where a field is given twice, the last counts.
                Some(value) => match own.next_back() {
                    Some(statement) => splices.push((statement.value.clone(), value)),
                    None => added.push(format!("{}{}{value};", change.key, self.equals_sign(text))),
                },
            }
        }
        if !added.is_empty() {
            splices.extend(self.missing_semicolon(text));
            splices.push(self.addition(text, &added));
        }
        splices
    }

    /// With the spaces that the block's last field has around it.
    fn equals_sign<'t>(&self, text: &'t str) -> &'t str {
        let last = self.statements.last().map(|last| &text[last.start + last.key.len()..last.value.start]);
        last.filter(|between| between.trim_matches([' ', '\t']) == "=").unwrap_or(" = ")
    }

    fn missing_semicolon(&self, text: &str) -> Option<Splice> {
        let last = self.statements.last()?.value.end;
        (!text[last..self.end?].contains(';')).then(|| (last..last, ";".into()))
    }

    /// At the end of the block: on lines of their own if the `}` has one.
    fn addition(&self, text: &str, fields: &[String]) -> Splice {
        let Some(end) = self.end else { return (self.inside..self.inside, format!(" {}", fields.join(" "))) };
        let Some(line_start) = start_of_line(text, end) else {
            let space = if text[..end].ends_with(' ') { " " } else { "" };
            return (end..end, fields.join(space) + space);
        };
        let before = &text[..line_start];
        let line_end = if before.ends_with("\r\n") { "\r\n" } else { &before[before.len() - 1..] };
        let indent_of = |statement: &Statement| Some(&text[start_of_line(text, statement.start)?..statement.start]);
        let indent = self.statements.iter().rev().find_map(indent_of).unwrap_or_default();
        (line_start..line_start, fields.iter().map(|field| format!("{indent}{field}{line_end}")).collect())
    }
}

impl Statement<'_> {
    /// With its semicolon and the spaces after it, and with its line if nothing else stands there.
    fn with_its_space(&self, text: &str) -> Range<usize> {
        let rest = text[self.value.end..].trim_start_matches([' ', '\t', ';']);
        let next_line = ["\r\n", "\n", "\r"].into_iter().find_map(|line_end| rest.strip_prefix(line_end));
        match start_of_line(text, self.start).zip(next_line) {
            Some((line_start, next_line)) => line_start..text.len() - next_line.len(),
            None => self.start..text.len() - rest.len(),
        }
    }
}

/// Where the line begins, if only blanks stand before `place` on it.
fn start_of_line(text: &str, place: usize) -> Option<usize> {
    let before = text[..place].trim_end_matches([' ', '\t']);
    before.ends_with(['\n', '\r']).then_some(before.len())
}
