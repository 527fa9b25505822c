//! Turns the ways in which hosts start a saver into our own command line.

use std::ffi::OsString;
use std::path::Path;

use stage::{General, Preferences, Settings};

use super::Alias;

/// The variable in which X11 hosts name the window to draw in.
pub(crate) const WINDOW_VARIABLE: &str = "XSCREENSAVER_WINDOW";

/// The options that X11 hosts and their users may write with one dash.
const LONG_OPTIONS: [&str; 10] =
    ["root", "window-id", "window", "saver", "seed", "set", "config", "present", "help", "version"];

/// A window's number: hexadecimal after `0x`, and decimal otherwise.
pub(crate) fn window_id(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let number = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        // Windows prints a handle with its top bit set as a negative number.
        None => text.parse().ok().or_else(|| text.parse().ok().map(i64::cast_unsigned)),
    };
    number.filter(|&id| id != 0).ok_or("expected a window's number, such as 0x1a00003".into())
}

/// The scene that the program's own name stands for, as in `idlewild-bugs`.
pub(crate) fn scene_of(program: &Path) -> Option<&'static str> {
    Some(Alias::named(program.file_stem()?.to_str()?)?.scene?.name)
}

/// The arguments as an X11 host means them. Its dialogs tell settings apart by the option alone,
/// so under a host `--bugs.cell 4` stands for `--set bugs.cell=4`.
pub(crate) fn from_x11(arguments: Vec<OsString>) -> Vec<OsString> {
    let two_dashes = |argument: OsString| {
        let name = argument.to_str().and_then(|text| text.strip_prefix('-'));
        let name = name.filter(|name| LONG_OPTIONS.contains(name));
        name.map(|name| format!("--{name}").into()).unwrap_or(argument)
    };
    let arguments: Vec<_> = arguments.into_iter().map(two_dashes).collect();
    let is_hosted =
        arguments.iter().any(|it| it == "--root" || it == "--window-id" || it == "--window");
    let general = General::describe();
    let is_key = |key: &&str| {
        key.split_once('.').is_some_and(|(scene, _)| stage::find_scene(scene).is_ok())
            || general.iter().any(|setting| setting.key == *key)
    };
    let goes_on_a_value = |word: &OsString| {
        let word = word.to_string_lossy();
        !word.starts_with('-') && Preferences::default().set_playlist([&*word]).is_err()
    };
    let (mut rest, mut ours) = (arguments.into_iter().peekable(), Vec::new());
    while let Some(argument) = rest.next() {
        let option = argument.to_str().filter(|text| is_hosted && text.starts_with('-'));
        let key = option.map(|text| text.trim_start_matches('-')).filter(is_key);
        if let Some((key, value)) = key.and_then(|key| Some((key, rest.next()?))) {
            let mut pair = OsString::from(format!("{key}="));
            pair.push(value);
            // Xfce does not quote a path that has spaces.
            while let Some(word) = rest.next_if(goes_on_a_value) {
                pair.extend([" ".into(), word]);
            }
            ours.extend(["--set".into(), pair]);
        } else if argument != "--window" {
            ours.push(argument);
        }
    }
    ours
}

/// The arguments as Windows means them, or `None` if it asks for nothing that we do.
pub(crate) fn from_windows(program: &Path, arguments: Vec<OsString>) -> Option<Vec<OsString>> {
    let words = |words: &[&str]| words.iter().map(OsString::from).collect::<Vec<_>>();
    let Some(first) = arguments.first() else {
        let is_saver = program.extension().is_some_and(|it| it.eq_ignore_ascii_case("scr"));
        return Some(if is_saver { words(&["settings"]) } else { arguments });
    };
    let first = first.to_string_lossy().to_ascii_lowercase();
    let switch = first.strip_prefix(['/', '-']).and_then(|switch| switch.split_at_checked(1));
    let is_handle = |text: &str| text.is_empty() || window_id(text).is_ok() || text == "0";
    let switch = switch.map(|(letter, rest)| (letter, rest.strip_prefix(':').unwrap_or(rest)));
    Some(match switch.filter(|(_, handle)| is_handle(handle)) {
        Some(("s", _)) => [&words(&["--saver"]), &arguments[1..]].concat(),
        Some(("c", _)) => words(&["settings"]),
        Some(("p", "")) => [&words(&["--window-id"]), &arguments[1..]].concat(),
        Some(("p", handle)) => [&words(&["--window-id", handle]), &arguments[1..]].concat(),
        Some(("a", _)) => return None,
        _ => arguments,
    })
}

#[cfg(test)]
mod tests {
    use stage::SCENES;

    use super::*;

    fn split(line: &str) -> Vec<OsString> {
        line.split_whitespace().map(OsString::from).collect()
    }

    #[test]
    fn a_window_is_named_in_hexadecimal_or_decimal() {
        assert_eq!(window_id("0x1A0000F"), Ok(0x1a0_000f));
        assert_eq!(window_id(" 27262991\n"), Ok(0x1a0_000f));
        assert_eq!(window_id("8589934592"), Ok(1 << 33));
        assert_eq!(window_id("-2"), Ok(u64::MAX - 1));
        assert!(["", "0", "0x", "1a0000f"].iter().all(|text| window_id(text).is_err()));
    }

    #[test]
    fn x11_hosts_write_one_dash_or_two() {
        for (theirs, ours) in [
            ("-root", "--root"),
            ("--root -window-id 0x5", "--root --window-id 0x5"),
            ("-window -seed -3", "--seed -3"),
            ("-root --fps 9 -bugs.cell 4", "--root --set fps=9 --set bugs.cell=4"),
            ("--root --fps", "--root --fps"),
            ("--fps 9", "--fps 9"),
        ] {
            assert_eq!(from_x11(split(theirs)), split(ours), "{theirs}");
        }
    }

    #[test]
    fn a_path_that_a_host_has_split_at_its_spaces_is_joined_again() {
        let ours = from_x11(split("--root --bugs.picture /My old photos/a.png bugs --fps 9"));
        let path = "bugs.picture=/My old photos/a.png";
        assert_eq!(ours, ["--root", "--set", path, "bugs", "--set", "fps=9"]);
    }

    #[test]
    fn each_scene_has_a_name_to_be_started_by() {
        for scene in SCENES {
            let program = format!("/usr/libexec/xscreensaver/idlewild-{}", scene.name);
            assert_eq!(scene_of(Path::new(&program)), Some(scene.name));
        }
        assert_eq!(scene_of(Path::new("idlewild")), None);
        assert_eq!(scene_of(Path::new("idlewild-1.0")), None);
    }

    #[test]
    fn windows_writes_either_case_and_a_slash_or_a_dash() {
        for (theirs, ours) in [
            ("/s", "--saver"),
            ("-S cave", "--saver cave"),
            ("", "settings"),
            ("/c", "settings"),
            ("/C:1234", "settings"),
            ("/c 1234", "settings"),
            ("/p 8589934592", "--window-id 8589934592"),
            ("-P:66", "--window-id 66"),
            ("--saver", "--saver"),
            ("-h", "-h"),
            ("-seed 3", "-seed 3"),
            ("install", "install"),
        ] {
            let short_name = Path::new("IDLEWI~1.SCR");
            assert_eq!(from_windows(short_name, split(theirs)), Some(split(ours)), "{theirs}");
        }
        assert_eq!(from_windows(Path::new("idlewild.scr"), split("/a 66")), None);
        assert_eq!(from_windows(Path::new("idlewild.exe"), vec![]), Some(vec![]));
    }
}
