//! Adding and removing a RON struct's entries, in the layout that it was typed in.

use stage::Error;

use crate::notation::{self, Node};

pub(super) const INDENT: &str = "    ";

/// A `(key: value, ...)`, and where its punctuation is.
pub(super) struct Group<'a> {
    text: &'a str,
    /// Just after the opening bracket.
    inside: usize,
    pub(super) entries: Vec<(String, Node<'a>)>,
}

impl<'a> Group<'a> {
    pub(super) fn new(text: &'a str, node: &Node<'a>) -> Result<Self, Error> {
        let (entries, mut at) = (node.entries()?, node.span().start);
        // One of RON's `#![...]` attributes may come first.
        while text[at..].starts_with('#') {
            at = skip_blanks(text, text[at..].find(']').map_or(text.len(), |end| at + end + 1));
        }
        let inside = text[at..].find('(').map_or(text.len(), |bracket| at + bracket + 1);
        Ok(Self { text, inside, entries })
    }

    pub(super) fn find(&self, key: &str) -> Option<usize> {
        self.entries.iter().rposition(|entry| entry.0.to_lowercase().replace('-', "_") == key)
    }

    /// Where the first `count` entries end, with any comma after them, and whether there is one.
    fn end_of(&self, count: usize) -> (usize, bool) {
        let Some(last) = count.checked_sub(1) else { return (self.inside, true) };
        let end = self.entries[last].1.span().end;
        let next = skip_blanks(self.text, end);
        if self.text[next..].starts_with(',') { (next + 1, true) } else { (end, false) }
    }

    /// Where an entry's key starts; past the last, where the closing bracket is.
    fn start_of(&self, index: usize) -> usize {
        skip_blanks(self.text, self.end_of(index).0)
    }

    /// The blanks before this place, if nothing else is before it on its line.
    fn margin(&self, at: usize) -> Option<&'a str> {
        self.text[..at].rsplit('\n').next().filter(|before| before.trim().is_empty())
    }

    /// The indent for a new line, or `None` if the group does not end on a line of its own.
    pub(super) fn indent(&self) -> Option<String> {
        let outer = self.margin(self.start_of(self.entries.len()))?;
        let inner = self.margin(self.start_of(0)).filter(|_| !self.entries.is_empty());
        Some(inner.map_or_else(|| format!("{outer}{INDENT}"), String::from))
    }

    /// The text with an entry added last.
    pub(super) fn with(&self, key: &str, value: &str) -> String {
        let (end, has_comma) = self.end_of(self.entries.len());
        let (before, comma) = (&self.text[..end], if has_comma { "" } else { "," });
        let Some(indent) = self.indent() else {
            let space = if self.entries.is_empty() { "" } else { " " };
            return format!("{before}{comma}{space}{key}: {value}{}", &self.text[end..]);
        };
        let close = self.start_of(self.entries.len());
        let line = close - self.margin(close).map_or(0, str::len);
        let (between, after) = (&self.text[end..line], &self.text[line..]);
        format!("{before}{comma}{between}{indent}{key}: {value},\n{after}")
    }

    /// The text with an entry taken out, and its line too if nothing else was on it.
    pub(super) fn without(&self, index: usize) -> String {
        let start = self.start_of(index);
        let after = self.text[self.end_of(index + 1).0..].trim_start_matches([' ', '\t']);
        let before = &self.text[..start];
        match (self.margin(start), after.strip_prefix('\n')) {
            (Some(margin), Some(rest)) => [&before[..start - margin.len()], rest].concat(),
            (None, _) if after.starts_with([')', '\n']) => [before.trim_end(), after].concat(),
            _ => [before, after].concat(),
        }
    }
}

/// The first place from `at` on that is neither a blank nor in a comment.
fn skip_blanks(text: &str, mut at: usize) -> usize {
    loop {
        let rest = text[at..].trim_start();
        at = text.len() - rest.len();
        at += match rest.get(..2) {
            Some("//") => rest.find('\n').unwrap_or(rest.len()),
            Some("/*") => notation::comment_length(rest).unwrap_or(rest.len()),
            _ => return at,
        };
    }
}
