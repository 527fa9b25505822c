/// Declares a core's `Input`, with serde's traits.
///
/// In text, a field at its default is left out, which keeps recordings short. Binary formats get
/// every field, since most cannot tell which is missing.
#[doc(hidden)]
#[macro_export]
macro_rules! input {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $($(#[$doc:meta])* pub $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl serde::Serialize for $name {
            #[allow(unused_mut, unused_variables)]
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;

                let (usual, is_text) = (Self::default(), serializer.is_human_readable());
                let count = 0 $(+ usize::from(!is_text || self.$field != usual.$field))*;
                let mut fields = serializer.serialize_struct(stringify!($name), count)?;
                $(if !is_text || self.$field != usual.$field {
                    fields.serialize_field(stringify!($field), &self.$field)?;
                })*
                fields.end()
            }
        }
    };
}
