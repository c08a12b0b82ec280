//! Named warnings and the `-W` flags that switch them, which the assembler, linker and fixer all have.

use cartwright_base::{Diagnostic, Severity};

/// The smallest of `-Wall`, `-Wextra` and `-Weverything` that turns a warning on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WarningGroup {
    Default,
    All,
    Extra,
    Everything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning {
    name: &'static str,
    group: WarningGroup,
    /// The `N` of `-Wname=N` from which it is on, or 0 if it has no levels.
    level: u32,
    /// The level that `-Wname` alone stands for.
    usual_level: u32,
}

impl Warning {
    pub const fn new(name: &'static str, group: WarningGroup) -> Self {
        Self { name, group, level: 0, usual_level: 0 }
    }

    pub const fn at_level(self, level: u32, usual_level: u32) -> Self {
        Self { level, usual_level, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Switch {
    enabled: Option<bool>,
    is_error: Option<bool>,
}

impl Switch {
    fn then(self, later: Self) -> Self {
        Self { enabled: later.enabled.or(self.enabled), is_error: later.is_error.or(self.is_error) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    Group(WarningGroup),
    Named(&'static str, Option<u32>),
}

#[derive(Clone, Debug, Default)]
pub struct WarningFlags {
    flags: Vec<(Subject, Switch)>,
    all_errors: bool,
    silent: bool,
}

impl WarningFlags {
    /// `-w`
    pub fn silence(&mut self) {
        self.silent = true;
    }

    /// Applies what follows `-W`. A flag that names nothing in `known` gives a warning.
    pub fn add(&mut self, flag: &str, known: &[Warning]) -> Result<(), Diagnostic> {
        if let "error" | "no-error" = flag {
            self.all_errors = flag == "error";
            return Ok(());
        }
        let prefixes = [
            ("error=", Some(true), Some(true)),
            ("no-error=", None, Some(false)),
            ("no-", Some(false), None),
        ];
        let (rest, mut enabled, is_error) = prefixes
            .into_iter()
            .find_map(|(prefix, enabled, is_error)| Some((flag.strip_prefix(prefix)?, enabled, is_error)))
            .unwrap_or((flag, Some(true), None));
        let (name, level) = rest
            .split_once('=')
            .filter(|_| enabled == Some(true))
            .and_then(|(name, level)| Some((name, Some(level.parse::<u32>().ok()?))))
            .unwrap_or((rest, None));
        if level == Some(0) {
            enabled = Some(false);
        }
        let subject = match (name, level) {
            ("all", None) => Subject::Group(WarningGroup::All),
            ("extra", None) => Subject::Group(WarningGroup::Extra),
            ("everything", None) => Subject::Group(WarningGroup::Everything),
            _ => match known.iter().find(|it| it.name == name && (level.is_none() || it.level > 0)) {
                Some(warning) => Subject::Named(warning.name, level.filter(|&it| it > 0).map(|it| it.min(9))),
                None => {
                    let unknown = Diagnostic::warning(format!("there is no warning `{rest}`"));
                    return Err(
                        unknown.suggest(name, known.iter().filter(|it| it.level < 2).map(|it| it.name))
                    );
                }
            },
        };
        let entry = (subject, Switch { enabled, is_error });
        self.flags.retain(|earlier| *earlier != entry);
        self.flags.push(entry);
        Ok(())
    }

    /// `None` if the warning is off; the message is then never built.
    pub fn check(&self, warning: Warning, message: impl FnOnce() -> String) -> Option<Diagnostic> {
        let severity = self.severity(warning)?;
        let prefix = if severity == Severity::Error { "error=" } else { "" };
        Some(Diagnostic::new(severity, format!("{} [-W{prefix}{}]", message(), warning.name)))
    }

    fn severity(&self, warning: Warning) -> Option<Severity> {
        if self.silent {
            return None;
        }
        let (mut own, mut group) = (Switch::default(), Switch::default());
        for &(subject, switch) in &self.flags {
            match subject {
                Subject::Group(named) if warning.group <= named => group = group.then(switch),
                Subject::Named(name, level) if name == warning.name => {
                    let covered = warning.level <= level.unwrap_or(warning.usual_level);
                    own = own.then(if covered {
                        switch
                    } else {
                        Switch { enabled: Some(false), is_error: None }
                    });
                }
                _ => {}
            }
        }
        // A flag that names the warning outranks one that names its group, wherever they stand.
        let deciding = [own, group].into_iter().find(|switch| switch.enabled.is_some());
        if !deciding.map_or(warning.group == WarningGroup::Default, |switch| switch.enabled == Some(true)) {
            return None;
        }
        let exempt = own.is_error == Some(false) || group.is_error == Some(false);
        let is_error = deciding.is_some_and(|it| it.is_error == Some(true)) || (self.all_errors && !exempt);
        Some(if is_error { Severity::Error } else { Severity::Warning })
    }
}
