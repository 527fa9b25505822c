/// Declares a struct of settings, each once: `/// help` then `key: Type = default, limits;`.
///
/// Limits are a range for `u32` and `f32`, built-in names for `Source`, and absent for `bool`,
/// `Colour` and [`choices!`] enums. `Option<T>` adds `auto`. Fields under `content` are not
/// settings: they carry bulk data such as a picture.
#[doc(hidden)]
#[macro_export]
macro_rules! settings {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[doc = $about:literal])+ $key:ident: $type:ty = $default:expr $(, $limits:expr)?;)*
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
                )),*]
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

            fn check(&self) -> Result<(), $crate::ConfigError> {
                let values = [$($crate::settings::Field::to_text(&self.$key)),*];
                let mut pairs = Self::describe().into_iter().zip(values);
                pairs.try_for_each(|(setting, value)| setting.normalize(&value).map(drop))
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
