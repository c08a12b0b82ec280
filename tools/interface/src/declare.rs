//! Macros that make a Rust type and the assembly's constants from one list.

use cartwright_emit::Source;

/// One of a list of things that the assembly knows by name.
pub trait Member: Copy + 'static {
    const ALL: &'static [Self];

    /// As tables and scripts write it, such as `half_width`.
    fn name(self) -> &'static str;

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|member| member.name() == name)
    }

    fn names() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|member| member.name())
    }
}

/// Defines `PREFIX_NAME` for each member.
pub(crate) fn define_each<M: Member>(source: &mut Source, prefix: &str, value: impl Fn(M) -> u8) {
    for &member in M::ALL {
        source.define(format!("{prefix}_{}", member.name().to_uppercase()), value(member));
    }
}

/// An enum whose members are numbered from 0, in order.
macro_rules! members {
    ($(#[$doc:meta])* $type:ident { $($(#[$member_doc:meta])* $member:ident $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type { $($(#[$member_doc])* $member,)* }

        impl $crate::Member for $type {
            const ALL: &[Self] = &[$(Self::$member,)*];

            fn name(self) -> &'static str {
                match self { $(Self::$member => $name,)* }
            }
        }

        impl $type {
            pub const NAMES: [&str; [$($name,)*].len()] = [$($name,)*];
        }
    };
}

/// An enum whose members are the bits of a byte, from the lowest.
macro_rules! bits {
    ($(#[$doc:meta])* $type:ident { $($members:tt)* }) => {
        $crate::declare::members! { $(#[$doc])* $type { $($members)* } }

        impl $type {
            pub const fn mask(self) -> u8 {
                1 << self as u8
            }

            pub const fn is_in(self, byte: u8) -> bool {
                byte & self.mask() != 0
            }
        }

        const _: () = assert!($type::NAMES.len() <= 8, "these are the bits of one byte");
    };
}

/// An enum whose members are the fields of a record, each with its size in bytes. A field that scripts can name is
/// followed by what it holds and what they may do with it.
macro_rules! record {
    ($(#[$doc:meta])* $type:ident {
        $($(#[$member_doc:meta])* $member:ident $name:literal $size:tt $(=> $holds:ident $access:ident)?,)*
    }) => {
        $crate::declare::members! { $(#[$doc])* $type { $($(#[$member_doc])* $member $name,)* } }

        impl $type {
            const SIZES: &[u8] = &[$($size as u8,)*];

            /// Of the whole record.
            pub const SIZE: usize = 0 $(+ $size as usize)*;

            pub const fn size(self) -> usize {
                Self::SIZES[self as usize] as usize
            }

            pub const fn offset(self) -> u8 {
                let (mut offset, mut before) = (0, 0);
                while before < self as usize {
                    offset += Self::SIZES[before];
                    before += 1;
                }
                offset
            }

            /// `None` if scripts cannot name it.
            pub const fn in_scripts(self) -> Option<($crate::script::Holds, $crate::script::Access)> {
                match self {
                    $($(Self::$member => Some(($crate::script::Holds::$holds, $crate::script::Access::$access)),)?)*
                    #[allow(unreachable_patterns)]
                    _ => None,
                }
            }

            /// A record, from the value of each field. Words are little-endian.
            pub fn encode(mut value: impl FnMut(Self) -> u16) -> Vec<u8> {
                let fields = <Self as $crate::Member>::ALL.iter();
                fields.flat_map(|&field| value(field).to_le_bytes().into_iter().take(field.size())).collect()
            }
        }
    };
}

/// Constants that have the same names in Rust and in assembly, and a function that defines them for the latter.
macro_rules! constants {
    ($function:ident { $($(#[$doc:meta])* $name:ident: $type:ty = $value:expr;)* }) => {
        $($(#[$doc])* pub const $name: $type = $value;)*

        pub(crate) fn $function(source: &mut cartwright_emit::Source) {
            $(source.define(stringify!($name), $name);)*
        }
    };
}

pub(crate) use {bits, constants, members, record};
