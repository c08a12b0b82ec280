//! The engines that a project can be built with.

/// An ejected module is a copy of part of one engine, and works only with the rest of that engine. So each release
/// that changes the engine gives it a new number, and keeps the earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EngineVersion {
    /// Of release 0.1.0.
    V1 = 1,
    #[default]
    V2,
}

impl EngineVersion {
    pub const ALL: [Self; 2] = [Self::V1, Self::V2];
    pub const LATEST: Self = Self::V2;

    /// What to tell a project that an ejected module holds to an earlier engine.
    pub const HOW_TO_MOVE_ON: &str = "to move to the latest engine: compare each ejected file with its original in \
        `target/rom/engine`, move the ejected files out of the project, run `cartwright eject` for each again, and make \
        your changes in the new copies";

    pub fn numbered(number: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|&version| version as i64 == number)
    }
}

impl std::fmt::Display for EngineVersion {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "engine {}", *self as u8)
    }
}
