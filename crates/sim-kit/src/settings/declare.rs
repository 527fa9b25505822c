/// Declares a struct of settings, each once: `/// help` then `key: Type = default, limits;`.
///
/// Limits are a range for `u32` and `f32`, built-in names for `Source`, and absent for `bool`,
/// `Colour` and [`choices!`] enums. `Option<T>` adds `auto`. Fields under `content` are not
/// settings: they carry bulk data such as a picture. Editions that differ from the default follow
/// the limits: `=> { Original: value, Modern: value };`.
///
/// What a dialog shows may follow the help: `#[label("Height" in "cm", first)]`. The unit is
/// optional, and so is `first`, which marks the few settings that matter most. With no label, one
/// is made from the key.
#[doc(hidden)]
#[macro_export]
macro_rules! settings {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $(
                $(#[doc = $about:literal])+
                $(#[label($label:literal $(in $unit:literal)? $(, $rank:ident)?)])?
                $key:ident: $type:ty = $default:expr $(, $limits:expr)?
                $(=> { $($edition:ident: $own:expr),+ })?;
            )*
        }
        $(content {
            $($(#[$content_doc:meta])+ $content:ident: $content_type:ty = $content_default:expr;)*
        })?
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        $visibility struct $name {
            $(
                $(#[doc = $about])+
                #[doc = concat!(
                    "\n\nThe default is `", stringify!($default), "`.",
                    $($(" `", stringify!($edition), "` has `", stringify!($own), "`.",)+)?
                    $(" It takes `", stringify!($limits), "`.")?
                )]
                pub $key: $type,
            )*
            $($($(#[$content_doc])+ pub $content: $content_type,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* $($($content: $content_default,)*)? }
            }
        }

        impl $crate::settings::Settings for $name {
            fn describe() -> $crate::settings::support::Vec<$crate::settings::Setting> {
                $crate::settings::support::vec![$($crate::settings::support::describe::<$type>(
                    stringify!($key),
                    concat!($($about),+),
                    &$default,
                    ($($limits)?),
                    &[$($(($crate::settings::Edition::$edition, $own)),+)?],
                )$(.labelled($label, concat!($($unit)?))$(.$rank())?)?),*]
            }

            fn set(&mut self, key: &str, text: &str) -> Result<(), $crate::ConfigError> {
                match key {
                    $(stringify!($key) => {
                        self.$key = $crate::settings::support::parse(&Self::describe(), key, text)?;
                        Ok(())
                    })*
                    _ => Err($crate::settings::support::unknown(key)),
                }
            }

            #[allow(unused_mut, unused_variables, clippy::field_reassign_with_default)]
            fn of_edition(edition: $crate::settings::Edition) -> Self {
                let mut settings = Self::default();
                $($($(if edition == $crate::settings::Edition::$edition {
                    settings.$key = $own;
                })+)?)*
                settings
            }

            fn check(&self) -> Result<(), $crate::ConfigError> {
                let values = [$($crate::settings::Field::to_text(&self.$key)),*];
                let mut pairs = Self::describe().into_iter().zip(values);
                pairs.try_for_each(|(setting, value)| setting.normalize(&value).map(drop))
            }
        }
    };
}

/// Gives declared settings that are offered to others `original()` and `modern()`.
#[doc(hidden)]
#[macro_export]
macro_rules! editions {
    ($name:ty) => {
        impl $name {
            /// As the scene's first author described it.
            pub fn original() -> Self {
                $crate::settings::Settings::of_edition($crate::settings::Edition::Original)
            }

            /// What idlewild's own programs show. A later release may choose other values for it.
            pub fn modern() -> Self {
                $crate::settings::Settings::of_edition($crate::settings::Edition::Modern)
            }
        }
    };
}

/// Declares an enum that a setting chooses from: `/// doc` then `Variant = "name",`.
#[doc(hidden)]
#[macro_export]
macro_rules! choices {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$doc:meta])* $variant:ident = $text:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$doc])* $variant,)+
        }

        impl $crate::settings::Field for $name {
            type Limits = ();

            fn kind((): ()) -> $crate::settings::Kind {
                $crate::settings::Kind::Choice(&[$($text),+])
            }

            fn from_text(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$variant),)+
                    _ => None,
                }
            }

            fn to_text(&self) -> $crate::settings::support::String {
                match self {
                    $(Self::$variant => $text.into(),)+
                }
            }
        }
    };
}
