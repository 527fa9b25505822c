//! RON files that people type, read so that every error can name its line.

use std::fmt::{self, Write};
use std::ops::Range;

use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use stage::Error;

use crate::text;

/// The most brackets that may be open at once.
const MOST_NESTING: usize = 32;
/// A file of fewer bytes than this is quick to read in any way.
const LONG: usize = 1 << 15;

/// The text of a RON file.
pub struct Document {
    name: String,
    text: String,
    /// Where the value starts, after any comments; `None` if there are only comments.
    start: Option<usize>,
    /// Whether lists and structs are cut into their parts without those being checked.
    is_skimmed: bool,
}

/// One value in a document.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document,
    text: &'a str,
}

impl Document {
    /// Takes decoded text. `name` is for errors.
    pub fn new(name: &str, text: &str) -> Result<Self, Error> {
        let mut document =
            Self { name: name.into(), text: String::new(), start: None, is_skimmed: false };
        match document.scan(text) {
            Ok(()) => Ok(document),
            Err(cause) => Err(document.error_at(document.text.len(), Error::input(cause))),
        }
    }

    /// For a long file of which every value will be read. RON would go through each value several
    /// times for every bracket round it.
    pub(crate) fn skimmed(self) -> Self {
        Self { is_skimmed: self.text.len() > LONG, ..self }
    }

    /// Copies the text, mending what people type for Windows paths, and limits its nesting.
    fn scan(&mut self, mut rest: &str) -> Result<(), String> {
        let mut depth = 0_usize;
        while let Some(first) = rest.chars().next() {
            let is_comment = rest.starts_with("//") || rest.starts_with("/*");
            if !is_comment && !first.is_whitespace() {
                self.start.get_or_insert(self.text.len());
            }
            let mut mended = None;
            let length = match first {
                '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
                '/' if is_comment => comment_length(rest).ok_or("this comment is never closed")?,
                '"' => {
                    let (length, literal) =
                        string_length(rest).ok_or("this string is never closed")?;
                    mended = literal.then(|| rest[..length].replace('\\', r"\\"));
                    length
                }
                'r' => raw_string_length(rest).unwrap_or(1),
                '(' | '[' | '{' if depth == MOST_NESTING => {
                    return Err(format!("brackets are nested more than {MOST_NESTING} deep"));
                }
                '(' | '[' | '{' | ')' | ']' | '}' => {
                    depth = if "([{".contains(first) { depth + 1 } else { depth.saturating_sub(1) };
                    1
                }
                '“' | '”' | '‘' | '’' => {
                    return Err(format!("{first} is a curly quote; use a plain \""));
                }
                _ => {
                    // Text copied from a web page has no-break spaces.
                    mended = (first.is_whitespace() && !first.is_ascii()).then(|| " ".into());
                    first.len_utf8()
                }
            };
            self.text.push_str(mended.as_deref().unwrap_or(&rest[..length]));
            rest = &rest[length..];
        }
        // ron wants a line comment to end its line.
        if !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        Ok(())
    }

    /// The text, in which [`Node::span`] counts. It means what the file meant.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The whole value, or `None` if the file holds nothing but comments.
    pub fn root(&self) -> Option<Node<'_>> {
        self.start.map(|start| Node { document: self, text: &self.text[start..] })
    }

    fn error_at(&self, offset: usize, error: Error) -> Error {
        error.at(format!("{}: line {}", self.name, text::line_at(&self.text, offset)))
    }
}

pub(crate) fn comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}

/// The length of the string that `text` starts with, and whether its backslashes stand for
/// themselves. They do if one of them starts none of the escapes that a path could need, so that
/// `"C:\new\tree.png"` holds no new line and no tab.
pub(crate) fn string_length(text: &str) -> Option<(usize, bool)> {
    let (mut at, mut literal) = (1, false);
    loop {
        match text.as_bytes().get(at..)? {
            [b'"', ..] => return Some((at + 1, literal)),
            [b'\\', b'\\' | b'"' | b'\'', ..] | [b'\\', b'u', b'{', ..] if !literal => at += 2,
            [b'\\', ..] => (at, literal) = (at + 1, true),
            _ => at += 1,
        }
    }
}

/// In plain digits, a number that RON may spell as `0x1e` or `30u32`.
fn plain_number(text: &str) -> Option<String> {
    let number = ron::from_str(text).ok().filter(|_| text.parse::<f64>().is_err())?;
    match (ron::from_str::<u64>(text), number) {
        (Ok(whole), _) => Some(whole.to_string()),
        (_, ron::Value::Number(number)) => Some(number.into_f64().to_string()),
        _ => None,
    }
}

pub(crate) fn raw_string_length(text: &str) -> Option<usize> {
    let hashes = text.strip_prefix('r')?.bytes().take_while(|&byte| byte == b'#').count();
    let body = text[1 + hashes..].strip_prefix('"')?;
    let end = format!("\"{}", "#".repeat(hashes));
    Some(2 + hashes + body.find(&end).map_or(body.len(), |at| at + end.len()))
}

impl<'a> Node<'a> {
    /// Where it is in [`Document::text`].
    pub fn span(&self) -> Range<usize> {
        let start = self.text.as_ptr().addr() - self.document.text.as_ptr().addr();
        start..start + self.text.len()
    }

    /// An error, with this value's file and line in front.
    pub fn blame(&self, error: Error) -> Error {
        self.document.error_at(self.span().start, error)
    }

    /// Reads it as a type.
    pub fn parse<T: Deserialize<'a>>(&self) -> Result<T, Error> {
        ron::from_str(self.text).map_err(|error| {
            let lines = self.text.split_inclusive('\n').take(error.span.end.line.saturating_sub(1));
            let offset = lines.map(str::len).sum::<usize>().min(self.text.trim_end().len());
            self.document.error_at(self.span().start + offset, Error::input(error.code))
        })
    }

    /// Reads it as `(key: value, ...)`. A key that comes twice is an error.
    pub fn entries(&self) -> Result<Vec<(String, Node<'a>)>, Error> {
        // RON lets a struct have a name, which tells us nothing.
        let unnamed = self.text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let text = if unnamed.trim_start().starts_with('(') { unnamed } else { self.text };
        let keyed = |part: Self| {
            let (key, value) = part.text.split_once(':')?;
            let text = value.trim_start();
            let is_plain = !key.is_empty() && key.bytes().all(|it| it.is_ascii_alphabetic());
            let is_one_value = text.starts_with(['(', '[', '"'])
                || !text.is_empty()
                    && text.bytes().all(|it| it.is_ascii_alphanumeric() || b".-".contains(&it));
            (is_plain && is_one_value).then(|| (key.into(), Self { text, ..part }))
        };
        let skimmed = self.skim(*b"()").and_then(|parts| parts.into_iter().map(keyed).collect());
        let entries: Vec<(String, Self)> = match skimmed {
            Some(entries) => entries,
            None => {
                let Entries(raw) = Self { text, ..*self }.parse()?;
                raw.into_iter().map(|(key, raw)| (key, self.child(raw))).collect()
            }
        };
        let mut seen = std::collections::HashSet::new();
        match entries.iter().find(|entry| !seen.insert(entry.0.to_lowercase())) {
            Some((key, node)) => Err(node.blame(Error::input(format!("{key} is given twice")))),
            None => Ok(entries),
        }
    }

    /// Reads it as `[value, ...]`.
    pub fn items(&self) -> Result<Vec<Node<'a>>, Error> {
        if let Some(items) = self.skim(*b"[]") {
            return Ok(items);
        }
        Ok(self.parse::<Vec<&RawValue>>()?.into_iter().map(|raw| self.child(raw)).collect())
    }

    /// Reads it as `[number, ...]`.
    pub(crate) fn numbers(&self) -> Result<Vec<f32>, Error> {
        let within = self.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let plain = |list: &str| list.split(',').map(|it| it.trim_ascii().parse().ok()).collect();
        within.filter(|_| self.document.is_skimmed).and_then(plain).map_or_else(|| self.parse(), Ok)
    }

    /// What lies between the commas within a pair of brackets, without comments at its ends.
    /// Whatever is out of the ordinary is left to RON, which can say what is wrong with it.
    fn skim(&self, [open, close]: [u8; 2]) -> Option<Vec<Self>> {
        let (text, bytes) = (self.text, self.text.as_bytes());
        if !self.document.is_skimmed || bytes.first() != Some(&open) {
            return None;
        }
        let (mut parts, mut part, mut depth, mut at) = (Vec::new(), None::<Range<usize>>, 1, 1);
        while at < bytes.len() {
            let (byte, start) = (bytes[at], at);
            at += match byte {
                b'/' if text[at..].starts_with("//") => text[at..].find('\n')?,
                b'/' => text[at..].starts_with("/*").then(|| comment_length(&text[at..]))??,
                b'"' => string_length(&text[at..])?.0,
                b'r' => raw_string_length(&text[at..]).unwrap_or(1),
                _ => 1,
            };
            match (byte, depth) {
                (b'/' | b' ' | b'\t' | b'\n', _) => continue,
                (_, 0) | (b'S', 1) => return None,
                (b'(' | b'[' | b'{', _) => depth += 1,
                (b')' | b']' | b'}', 2..) => depth -= 1,
                (_, 2..) => continue,
                (b',', _) => {
                    parts.push(part.take()?);
                    continue;
                }
                (b')' | b']' | b'}', _) => {
                    depth = (byte == close).then_some(0)?;
                    continue;
                }
                _ => {}
            }
            part.get_or_insert(start..at).end = at;
        }
        let parts = parts.into_iter().chain(part).map(|span| Self { text: &text[span], ..*self });
        (depth == 0).then(|| parts.collect())
    }

    /// Whether it starts as a list does.
    pub fn is_list(&self) -> bool {
        self.text.starts_with('[')
    }

    /// Whether it is RON's `None`.
    pub fn is_none(&self) -> bool {
        self.text == "None"
    }

    /// Reads a string's contents, or a number or a bare name as it stands.
    pub fn word(&self) -> Result<String, Error> {
        if self.text.starts_with('"') || raw_string_length(self.text).is_some() {
            self.parse()
        } else if self.text.contains(['(', '[', '{']) {
            Err(self.blame(Error::input("expected one value here, such as 40, true or \"text\"")))
        } else {
            Ok(plain_number(self.text).unwrap_or(self.text.into()))
        }
    }

    /// Reads it as a file's `version`, which must not be later than `newest`.
    pub fn version(&self, newest: u32) -> Result<u32, Error> {
        let word = self.word()?;
        let cause = match word.parse::<f64>() {
            Ok(version) if version > newest.into() => format!(
                "this file is from a newer idlewild: its version is {word}, and this one reads up to {newest}"
            ),
            Ok(version) if version >= 1.0 && version.fract() == 0.0 => return Ok(version as u32),
            _ => format!("version: expected {newest}, but got {word}"),
        };
        Err(self.blame(Error::input(cause)))
    }

    fn child(&self, raw: &'a RawValue) -> Self {
        let inner =
            raw.trim().get_ron().starts_with("Some").then(|| raw.into_rust().ok()).flatten();
        match inner {
            Some(Some(inner)) => self.child(inner),
            _ => Self { document: self.document, text: raw.trim().get_ron() },
        }
    }
}

struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Entries<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("", &[], Entries(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(key: value, ...)")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(Name(key)) = map.next_key()? {
            self.0.push((key, map.next_value()?));
        }
        Ok(self)
    }
}

struct Name(String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Name(String::new()))
    }
}

impl Visitor<'_> for Name {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self, E> {
        Ok(Self(name.into()))
    }
}

/// Text as a string that [`Document`] reads back exactly. Use it in place of ron's own writer,
/// whose `\n` and `\t` would be taken for parts of a Windows path.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        let _ = match character {
            '"' | '\\' => write!(quoted, "\\{character}"),
            _ if character.is_control() && character != '\n' => {
                write!(quoted, "{}", character.escape_unicode())
            }
            _ => write!(quoted, "{character}"),
        };
    }
    quoted + "\""
}
