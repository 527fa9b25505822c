//! XScreenSaver's `~/.xscreensaver`, changed only where our own entries are.

use std::ops::Range;
use std::path::{Path, PathBuf};

use host::Error;

use super::Alias;

/// What ends an entry in the list of programs: a backslash and an `n`.
const END: &str = "\\n";
/// What carries a value on to the next line.
const CONTINUATION: &str = "\\\n";

/// The file's bytes, one to a character, so that any encoding is written back as it was.
pub(crate) struct Dotfile(String);

impl Dotfile {
    pub(crate) fn path() -> Option<PathBuf> {
        Some(dirs::home_dir()?.join(".xscreensaver"))
    }

    /// Reads the file. A missing one is empty.
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let bytes = path.exists().then(|| host::files::read_bytes(path, 4 * formats::text::MIB));
        Ok(Self(decode_latin1(&bytes.transpose()?.unwrap_or_default())))
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.0.chars().map(|character| character as u8).collect()
    }

    /// Where a key's value is, with the lines that it is carried on to. The last one counts.
    fn span(&self, key: &str) -> Option<Range<usize>> {
        let (mut start, mut end, mut found) = (0, 0, None);
        for line in self.0.split_inclusive('\n') {
            end += line.len();
            if line.ends_with(CONTINUATION) && end < self.0.len() {
                continue;
            }
            let whole = &self.0[start..end];
            if let Some((name, _)) = whole.split_once(':')
                && name.trim().eq_ignore_ascii_case(key)
            {
                let last = whole.strip_suffix(CONTINUATION).or(whole.strip_suffix('\n'));
                found = Some(start + name.len() + 1..start + last.unwrap_or(whole).len());
            }
            start = end;
        }
        found
    }

    /// Sets the minutes that XScreenSaver waits for.
    pub(crate) fn set_timeout(&mut self, minutes: f32) {
        let seconds = (minutes * 60.0).round() as u32;
        let time = format!("\t{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        match self.span("timeout") {
            Some(span) => self.0.replace_range(span, &time),
            None => self.0.insert_str(0, &format!("timeout:{time}\n")),
        }
    }

    /// Whether the file switches something on.
    pub(crate) fn is_on(&self, key: &str) -> bool {
        let value = self.span(key).map(|span| self.0[span].trim().to_lowercase());
        value.is_some_and(|value| ["true", "on", "yes"].contains(&value.as_str()))
    }

    /// Where each entry in the list of programs is, and the alias that it starts if it is ours.
    fn entries(&self) -> Vec<(Range<usize>, Option<Alias>)> {
        let Some(list) = self.span("programs") else { return Vec::new() };
        let mut start = list.start;
        let entries = self.0[list].split_inclusive(END).filter_map(|entry| {
            let span = start..start + entry.len();
            start = span.end;
            let entry = entry.strip_suffix(END).unwrap_or(entry).replace(CONTINUATION, "");
            let program = program_of(&entry)?;
            Some((span, program.rsplit('/').next().and_then(Alias::named)))
        });
        entries.collect()
    }

    /// Adds an entry for each alias that has none, last, and returns how many there were.
    pub(crate) fn add_ours(&mut self, folder: &str) -> usize {
        let entries = self.entries();
        let listed: Vec<_> = entries.iter().filter_map(|entry| Some(entry.1?.name())).collect();
        let entry = |alias: Alias| {
            let entry = format!("\"{}\" \t{folder}/{} --root", alias.title(), alias.name());
            format!("{CONTINUATION}\t{} \t{END}", decode_latin1(entry.as_bytes()))
        };
        let missing = Alias::all().filter(|alias| !listed.contains(&alias.name()));
        let added: Vec<_> = missing.map(entry).collect();
        match (entries.last(), self.span("programs")) {
            _ if added.is_empty() => {}
            (Some((last, _)), _) => {
                let ending = if self.0[last.clone()].ends_with(END) { "" } else { END };
                self.0.insert_str(last.end, &format!("{ending}{}", added.concat()));
            }
            (None, Some(list)) => self.0.insert_str(list.start, &added.concat()),
            // XScreenSaver adds its own programs to whatever list it finds.
            (None, None) => {
                let fresh_line =
                    if self.0.is_empty() || self.0.ends_with('\n') { "" } else { "\n" };
                self.0 += &format!("{fresh_line}programs:{}\n", added.concat());
            }
        }
        added.len()
    }

    /// Takes our entries out, and returns how many there were. Another's stays selected.
    pub(crate) fn remove_ours(&mut self) -> usize {
        let entries = self.entries().into_iter().enumerate();
        let ours: Vec<_> = entries.filter(|(_, entry)| entry.1.is_some()).collect();
        for (_, (span, _)) in ours.iter().rev() {
            self.0.replace_range(span.clone(), "");
        }
        if let Some(list) = self.span("programs").filter(|list| list.is_empty() && !ours.is_empty())
        {
            let line = self.0[..list.start].rfind('\n').map_or(0, |end| end + 1);
            self.0.replace_range(line..self.0.len().min(list.end + 1), "");
        }
        if let Some(span) = self.span("selected")
            && let Ok(old) = self.0[span.clone()].trim().parse::<usize>()
        {
            let was_ours = ours.iter().any(|&(index, _)| index == old);
            let before = ours.iter().filter(|&&(index, _)| index < old).count();
            let new = if was_ours { 0 } else { old - before };
            let value = self.0[span.clone()].replace(&old.to_string(), &new.to_string());
            self.0.replace_range(span, &value);
        }
        ours.len()
    }
}

fn decode_latin1(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| char::from(byte)).collect()
}

/// The program in an entry, which is `[-] [visual:] ["name"] program arguments`.
fn program_of(entry: &str) -> Option<&str> {
    let mut rest = entry.trim_start().trim_start_matches('-').trim_start();
    if let Some((visual, after)) = rest.split_once(':')
        && !visual.contains([' ', '\t', '"'])
    {
        rest = after.trim_start();
    }
    if let Some((_, after)) = rest.strip_prefix('"').and_then(|name| name.split_once('"')) {
        rest = after;
    }
    rest.split_whitespace().next()
}

#[cfg(test)]
mod tests {
    use super::*;

    const THEIRS: &[u8] =
        b"# Caf\xe9\ntimeout:\t0:10:00\ngrabDesktopImages:  True\nselected:\t1\n\n\
        programs:\t\t\\\n\t\tmaze --root\t\\n\\\n- GL: \"Not idlewild\" \tgears --root \\\n\
        \t\t  --planetary\t\\n\\\n\n\npointerHysteresis:  10\n";

    #[test]
    fn adding_twice_adds_once_and_removing_gives_back_every_byte() {
        let count = Alias::all().count();
        for before in [THEIRS, b"", b"mode: blank\n", b"programs: maze \\n\n"] {
            let mut file = Dotfile(decode_latin1(before));
            let theirs = file.entries().len();
            assert_eq!(file.add_ours("/home/zo\u{eb}/savers"), count);
            let once = file.bytes();
            assert_eq!(file.add_ours("/elsewhere"), 0);
            assert_eq!(file.bytes(), once);
            assert_eq!(file.entries().len(), theirs + count);
            assert!(
                String::from_utf8_lossy(&once).contains("/home/zo\u{eb}/savers/idlewild --root")
            );
            assert_eq!(file.remove_ours(), count);
            assert_eq!(file.remove_ours(), 0);
            assert_eq!(file.bytes(), before);
        }
    }

    #[test]
    fn a_last_entry_with_no_ending_stays_apart_from_ours() {
        let mut file = Dotfile("programs: maze --root".into());
        file.add_ours("/savers");
        assert!(file.0.starts_with("programs: maze --root\\n\\\n\t\"Idlewild\""));
    }

    #[test]
    fn the_selection_follows_its_saver() {
        let list =
            "programs: idlewild -root \\n maze \\n - GL: /bin/idlewild-bugs --fps 9 \\n qix \\n\n";
        for (old, new) in [(1, 0), (3, 1), (2, 0)] {
            let mut file = Dotfile(format!("selected: {old}\n{list}"));
            assert_eq!(file.remove_ours(), 2);
            assert_eq!(file.0, format!("selected: {new}\nprograms: maze \\n qix \\n\n"));
        }
    }

    #[test]
    fn the_timeout_is_replaced_or_added() {
        for before in ["timeout: 0:10:00\nlock: True\n", "lock: True\n"] {
            let mut file = Dotfile(before.into());
            file.set_timeout(62.5);
            assert_eq!(file.0, "timeout:\t1:02:30\nlock: True\n");
        }
    }

    #[test]
    fn a_switch_that_is_not_there_is_off() {
        assert!(Dotfile(decode_latin1(THEIRS)).is_on("grabDesktopImages"));
        assert!(!Dotfile(decode_latin1(THEIRS)).is_on("chooseRandomImages"));
        assert!(!Dotfile("# grabDesktopImages: True\n".into()).is_on("grabDesktopImages"));
    }
}
