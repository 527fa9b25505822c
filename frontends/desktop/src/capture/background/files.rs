//! From the name of a wallpaper to picture files.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

/// The files that a path or a `file:` address may stand for, the best first.
pub(super) fn pictures_named(name: &str) -> Vec<PathBuf> {
    let path = match name.strip_prefix("file://") {
        Some(path) => {
            OsString::from_vec(percent_encoding::percent_decode_str(path).collect()).into()
        }
        None => host::paths::argument(name.as_ref()),
    };
    match path {
        _ if !path.is_absolute() => Vec::new(),
        _ if path.is_dir() => in_package(&path),
        _ if path.extension().is_some_and(|ending| ending == "xml") => in_slide_show(&path),
        _ => vec![path],
    }
}

/// Plasma keeps a wallpaper in several sizes, each named as in `1920x1080.png`.
fn in_package(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder.join("contents/images")).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    let size = |file: &Path| formats::size::parse(file.file_stem()?.to_str()?).ok();
    files.sort_by_key(|file| std::cmp::Reverse(size(file)));
    files
}

/// GNOME's slide shows name each picture in a `file`, or in a `size` within that.
fn in_slide_show(file: &Path) -> Vec<PathBuf> {
    let text = host::files::read_text(file, formats::text::MIB).unwrap_or_default();
    let Ok(show) = roxmltree::Document::parse(&text) else { return Vec::new() };
    let slides = show.descendants().filter(|it| it.has_tag_name("file") || it.has_tag_name("size"));
    let paths = slides.filter_map(|slide| Some(PathBuf::from(slide.text()?.trim())));
    paths.filter(|path| path.is_absolute()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_on_this_computer_is_named() {
        assert_eq!(pictures_named("file:///my%20caf%C3%A9.png"), [Path::new("/my café.png")]);
        assert_eq!(pictures_named("/100%25.png"), [Path::new("/100%25.png")]);
        for name in ["", "https://example.invalid/a.png", "file://elsewhere/a.png", "/gone.xml"] {
            assert!(pictures_named(name).is_empty(), "{name}");
        }
    }

    #[test]
    fn packages_and_slide_shows_are_looked_into() {
        let folder = tempfile::tempdir().unwrap();
        let (images, show) = (folder.path().join("contents/images"), folder.path().join("a.xml"));
        std::fs::create_dir_all(&images).unwrap();
        let files = ["3840x2160.png", "1080x1920.png", "720x1440.jpg"].map(|it| images.join(it));
        files.iter().for_each(|file| std::fs::write(file, "").unwrap());
        assert_eq!(pictures_named(folder.path().to_str().unwrap()), files);

        let text = "<background><static><file>\n<size width=\"9\">/a&amp;b.png</size></file></static>\
                    <static><file> /c.png </file></static></background>";
        std::fs::write(&show, text).unwrap();
        assert_eq!(pictures_named(show.to_str().unwrap()), ["/a&b.png", "/c.png"].map(Path::new));
    }
}
