//! Whether the computer runs on its battery.

/// Whether the computer runs on its battery, as far as can be told.
#[cfg(not(windows))]
pub(crate) fn on_battery() -> bool {
    is_discharging(std::path::Path::new("/sys/class/power_supply"))
}

#[cfg(not(windows))]
fn is_discharging(supplies: &std::path::Path) -> bool {
    std::fs::read_dir(supplies).into_iter().flatten().flatten().any(|supply| {
        let says = |file, word| {
            std::fs::read_to_string(supply.path().join(file)).is_ok_and(|text| text.trim() == word)
        };
        // A wireless mouse has a battery too.
        says("type", "Battery") && !says("scope", "Device") && says("status", "Discharging")
    })
}

/// Whether the computer runs on its battery, as far as can be told.
#[cfg(windows)]
#[allow(unsafe_code)]
pub(crate) fn on_battery() -> bool {
    use windows_sys::Win32::System::Power::{GetSystemPowerStatus, SYSTEM_POWER_STATUS};
    let mut status = SYSTEM_POWER_STATUS::default();
    // SAFETY: the pointer is to a whole structure, which outlives the call.
    unsafe { GetSystemPowerStatus(&mut status) != 0 && status.ACLineStatus == 0 }
}

#[cfg(all(test, not(windows)))]
mod tests {
    use super::*;

    #[test]
    fn only_the_computers_own_battery_counts() {
        let supplies = tempfile::tempdir().unwrap();
        let add = |name: &str, scope: &str, status: &str| {
            let folder = supplies.path().join(name);
            std::fs::create_dir_all(&folder).unwrap();
            for (file, word) in [("type", "Battery"), ("scope", scope), ("status", status)] {
                std::fs::write(folder.join(file), format!("{word}\n")).unwrap();
            }
        };
        add("mouse", "Device", "Discharging");
        add("BAT0", "System", "Charging");
        assert!(!is_discharging(supplies.path()));
        add("BAT0", "System", "Discharging");
        assert!(is_discharging(supplies.path()));
    }
}
