//! Where each desktop keeps the name of its wallpaper.

use std::path::Path;

use crate::desktop::{Family, ini};

/// What Plasma shows until its user chooses.
const PLASMA_DEFAULT: &str = "/usr/share/wallpapers/Next";

/// A user's settings.
pub(super) struct Sources<'a> {
    /// Runs a line, and returns what it printed.
    pub ask: &'a dyn Fn(&str) -> Option<String>,
    pub config: &'a Path,
}

impl Sources<'_> {
    /// Paths or `file:` addresses, the likeliest first.
    pub(super) fn chosen_on(&self, desktop: Family) -> Vec<String> {
        match desktop {
            Family::Gnome => {
                let scheme = self.gsetting("org.gnome.desktop.interface", "color-scheme");
                let keys = ["picture-uri-dark", "picture-uri"];
                let first = usize::from(scheme.as_deref() != Some("prefer-dark"));
                self.in_schema("org.gnome.desktop.background", &keys[first..])
            }
            Family::Cinnamon => self.in_schema("org.cinnamon.desktop.background", &["picture-uri"]),
            Family::Mate => self.in_schema("org.mate.background", &["picture-filename"]),
            Family::Xfce => {
                let listed = (self.ask)("xfconf-query -c xfce4-desktop -l -v");
                let path = |line: &str| Some(line.split_once("/last-image ")?.1.trim().into());
                listed.unwrap_or_default().lines().filter_map(path).collect()
            }
            Family::Kde => {
                let (file, group) =
                    ("plasma-org.kde.plasma.desktop-appletsrc", "[org.kde.image][General]");
                let chosen = self.in_file(file, group, "Image");
                if chosen.is_empty() { vec![PLASMA_DEFAULT.into()] } else { chosen }
            }
            Family::Lxqt => self.in_file("pcmanfm-qt/lxqt/settings.conf", "[Desktop]", "Wallpaper"),
            Family::Other | Family::Bare => Vec::new(),
        }
    }

    fn gsetting(&self, schema: &str, key: &str) -> Option<String> {
        let printed = (self.ask)(&format!("gsettings get {schema} {key}"))?;
        let text = printed.strip_prefix(['\'', '"'])?.strip_suffix(['\'', '"'])?;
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
        let values = ini::values(&self.config.join(name), |it| it.ends_with(group), key);
        values.iter().map(|value| value.replacen("$HOME", "~", 1)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is chosen on a desktop whose programs answer these last words in these ways.
    fn chosen(desktop: Family, answers: &[(&str, &str)], config: &Path) -> Vec<String> {
        let ask = |line: &str| Some(answers.iter().find(|it| line.ends_with(it.0))?.1.into());
        Sources { ask: &ask, config }.chosen_on(desktop)
    }

    #[test]
    fn gnome_has_one_for_the_dark_style_and_may_have_none() {
        let on = |more| {
            let usual = [("picture-uri", "'file:///day'"), ("picture-uri-dark", "\"/Bo's night\"")];
            chosen(Family::Gnome, &[&usual[..], &[more]].concat(), Path::new(""))
        };
        assert_eq!(on(("color-scheme", "'default'")), ["file:///day"]);
        assert_eq!(on(("color-scheme", "'prefer-dark'")), ["/Bo's night", "file:///day"]);
        assert_eq!(on(("picture-options", "'none'")), [""; 0]);
    }

    #[test]
    fn xfce_lists_one_for_each_monitor() {
        let listed = "/backdrop/screen0/monitorDP-1/workspace0/image-style  5\n\
                      /backdrop/screen0/monitorDP-1/workspace0/last-image   /my photos/a.png";
        assert_eq!(chosen(Family::Xfce, &[("-v", listed)], Path::new("")), ["/my photos/a.png"]);
        assert_eq!(chosen(Family::Bare, &[("-v", listed)], Path::new("")), [""; 0]);
    }

    #[test]
    fn plasma_names_it_among_its_widgets() {
        let config = tempfile::tempdir().unwrap();
        assert_eq!(chosen(Family::Kde, &[], config.path()), [PLASMA_DEFAULT]);
        let text = "[Containments][1][Applets][4][General]\nImage=/icon.png\n\n\
                    [Containments][1][Wallpaper][org.kde.image][General]\n\
                    PreviewImage=/small.png\nImage[$e]=$HOME/a.png\n";
        std::fs::write(config.path().join("plasma-org.kde.plasma.desktop-appletsrc"), text)
            .unwrap();
        assert_eq!(chosen(Family::Kde, &[], config.path()), ["~/a.png"]);
    }
}
