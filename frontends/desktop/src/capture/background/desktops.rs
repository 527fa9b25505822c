//! Where each desktop keeps the name of its wallpaper.

use std::path::Path;

/// What Plasma shows until its user chooses.
const PLASMA_DEFAULT: &str = "/usr/share/wallpapers/Next";

/// A user's settings.
pub(super) struct Sources<'a> {
    /// Runs a program, and returns what it wrote.
    pub ask: &'a dyn Fn(&[&str]) -> Option<String>,
    pub config: &'a Path,
}

impl Sources<'_> {
    /// Paths or `file:` addresses, the likeliest first, for a name in `XDG_CURRENT_DESKTOP`.
    pub(super) fn chosen_on(&self, desktop: &str) -> Vec<String> {
        match desktop.to_ascii_lowercase().as_str() {
            "gnome" | "unity" | "pantheon" => {
                let scheme = self.gsetting("org.gnome.desktop.interface", "color-scheme");
                let keys = ["picture-uri-dark", "picture-uri"];
                let first = usize::from(scheme.as_deref() != Some("prefer-dark"));
                self.in_schema("org.gnome.desktop.background", &keys[first..])
            }
            "x-cinnamon" => self.in_schema("org.cinnamon.desktop.background", &["picture-uri"]),
            "mate" => self.in_schema("org.mate.background", &["picture-filename"]),
            "xfce" => {
                let listed = (self.ask)(&["xfconf-query", "-c", "xfce4-desktop", "-l", "-v"]);
                let path = |line: &str| Some(line.split_once("/last-image ")?.1.trim().into());
                listed.unwrap_or_default().lines().filter_map(path).collect()
            }
            "kde" => {
                let (file, group) =
                    ("plasma-org.kde.plasma.desktop-appletsrc", "[org.kde.image][General]");
                let chosen = self.in_file(file, group, "Image");
                if chosen.is_empty() { vec![PLASMA_DEFAULT.into()] } else { chosen }
            }
            "lxqt" => self.in_file("pcmanfm-qt/lxqt/settings.conf", "[Desktop]", "Wallpaper"),
            _ => Vec::new(),
        }
    }

    fn gsetting(&self, schema: &str, key: &str) -> Option<String> {
        let printed = (self.ask)(&["gsettings", "get", schema, key])?;
        let text = printed.trim().strip_prefix(['\'', '"'])?.strip_suffix(['\'', '"'])?;
        Some(text.replace("\\\"", "\"").replace("\\\\", "\\"))
    }

    fn in_schema(&self, schema: &str, keys: &[&str]) -> Vec<String> {
        if self.gsetting(schema, "picture-options").as_deref() == Some("none") {
            return Vec::new();
        }
        keys.iter().filter_map(|key| self.gsetting(schema, key)).collect()
    }

    /// A key's values, in each group of an INI file whose heading ends like this.
    fn in_file(&self, name: &str, group: &str, key: &str) -> Vec<String> {
        let text = host::files::read_text(&self.config.join(name), 4 * formats::text::MIB);
        let mut is_inside = false;
        let value = |line: &str| {
            if line.starts_with('[') {
                is_inside = line.trim_end().ends_with(group);
            }
            let (name, value) = line.split_once('=').filter(|_| is_inside)?;
            // KDE marks a value that may start with the home folder's variable.
            let is_key = name.trim().trim_end_matches("[$e]") == key;
            is_key.then(|| value.trim().replacen("$HOME", "~", 1))
        };
        text.unwrap_or_default().lines().filter_map(value).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is chosen on a desktop whose programs answer these last words in these ways.
    fn chosen(desktop: &str, answers: &[(&str, &str)], config: &Path) -> Vec<String> {
        let ask = |line: &[&str]| {
            let answer = answers.iter().find(|answer| Some(&answer.0) == line.last())?;
            Some(format!("{}\n", answer.1))
        };
        Sources { ask: &ask, config }.chosen_on(desktop)
    }

    #[test]
    fn gnome_has_one_for_the_dark_style_and_may_have_none() {
        let on = |more| {
            let usual = [("picture-uri", "'file:///day'"), ("picture-uri-dark", "\"/Bo's night\"")];
            chosen("GNOME", &[&usual[..], &[more]].concat(), Path::new(""))
        };
        assert_eq!(on(("color-scheme", "'default'")), ["file:///day"]);
        assert_eq!(on(("color-scheme", "'prefer-dark'")), ["/Bo's night", "file:///day"]);
        assert_eq!(on(("picture-options", "'none'")), [""; 0]);
    }

    #[test]
    fn xfce_lists_one_for_each_monitor() {
        let listed = "/backdrop/screen0/monitorDP-1/workspace0/image-style  5\n\
                      /backdrop/screen0/monitorDP-1/workspace0/last-image   /my photos/a.png";
        assert_eq!(chosen("XFCE", &[("-v", listed)], Path::new("")), ["/my photos/a.png"]);
        assert_eq!(chosen("sway", &[("-v", listed)], Path::new("")), [""; 0]);
    }

    #[test]
    fn plasma_names_it_among_its_widgets() {
        let config = tempfile::tempdir().unwrap();
        assert_eq!(chosen("KDE", &[], config.path()), [PLASMA_DEFAULT]);
        let text = "[Containments][1][Applets][4][General]\nImage=/icon.png\n\n\
                    [Containments][1][Wallpaper][org.kde.image][General]\n\
                    PreviewImage=/small.png\nImage[$e]=$HOME/a.png\n";
        std::fs::write(config.path().join("plasma-org.kde.plasma.desktop-appletsrc"), text)
            .unwrap();
        assert_eq!(chosen("KDE", &[], config.path()), ["~/a.png"]);
    }
}
