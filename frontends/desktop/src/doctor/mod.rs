//! `idlewild doctor`: what was found, what will work, and what to do about the rest.

#[cfg(free_desktop)]
mod free_desktop;

use host::{paths, settings_file};

/// The report, in lines. It changes nothing.
pub(crate) fn report() -> Vec<String> {
    #[cfg(free_desktop)]
    let mut findings = free_desktop::findings();
    #[cfg(windows)]
    let mut findings = vec![("Saver", "Windows starts it, after `idlewild install`.".into())];
    #[cfg(not(any(free_desktop, windows)))]
    let mut findings = vec![("Saver", "Nothing starts it here. Run `idlewild --saver`.".into())];
    findings.push(("Settings", settings()));
    findings.iter().map(|(topic, text)| format!("{:<11}{text}", format!("{topic}:"))).collect()
}

fn settings() -> String {
    let Some(file) = paths::settings_file().filter(|file| file.exists()) else {
        return "The defaults. `idlewild settings` changes them.".into();
    };
    match settings_file::read(&file) {
        Ok(_) => file.display().to_string(),
        Err(error) => format!("{error}. Until that is mended, a saver uses the defaults."),
    }
}
