//! The stand-in for `rgbasm`.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cartwright_asm::{MissingFiles, Options, StateFeature};
use cartwright_base::Diagnostic;

use crate::console::{Console, Inputs, print};
use crate::getopt::Value;
use crate::job::Action::{Report, Set};
use crate::job::{Job, JobFlag, Outcome, backtrace, flag, set};

#[derive(Default)]
pub struct Assemble {
    options: Options,
    output: Option<PathBuf>,
    max_errors: Option<usize>,
    shown_calls: usize,
    state_files: Vec<PathBuf>,
    rules_file: Option<PathBuf>,
    targets: Vec<String>,
    phony_rules: bool,
}

impl Job for Assemble {
    const NAME: &str = "rgbasm";
    const ABOUT: &str = "Assemble a source file to an object";
    const OPERANDS: &str = "SOURCE";
    #[rustfmt::skip]
    const FLAGS: &[JobFlag<Self>] = &[
        flag('o', "output", "FILE", "Write the object here",
            Set(|job, file| set(&mut job.output, Some(file.path())))),
        flag('I', "include", "FOLDER", "Look for included files here too",
            Set(|job, folder| add(&mut job.options.include_paths, folder.path()))),
        flag('P', "preinclude", "FILE", "Include this before the source",
            Set(|job, file| add(&mut job.options.preincludes, file.path()))),
        flag('D', "define", "NAME[=TEXT]", "Define a string constant; the text is 1 if left out",
            Set(Self::define)),
        flag('E', "export-all", "", "Export every label",
            Set(|job, _| set(&mut job.options.export_all, true))),
        flag('p', "pad-value", "BYTE", "What DS fills ROM with",
            Set(|job, byte| job.options.settings.set('p', &byte.text()))),
        flag('Q', "q-precision", "BITS", "Fraction bits of fixed-point numbers (16)",
            Set(|job, bits| job.options.settings.set('Q', &bits.text()))),
        flag('b', "binary-digits", "XY", "Two more characters for binary numbers",
            Set(|job, digits| job.options.settings.set('b', &digits.text()))),
        flag('g', "gfx-chars", "WXYZ", "Four more characters for rows of pixels",
            Set(|job, digits| job.options.settings.set('g', &digits.text()))),
        flag('r', "recursion-depth", "N", "How deep macros, loops and includes may go (64)",
            Set(|job, depth| job.options.settings.set('r', &depth.text()))),
        flag('M', "dependfile", "FILE", "Write make rules for the files that were read",
            Set(|job, file| set(&mut job.rules_file, Some(file.path())))),
        flag(' ', "MG", "", "With -M: list a missing file, and stop without an error",
            Set(|job, _| set(&mut job.options.missing_files, MissingFiles::Stop))),
        flag(' ', "MC", "", "With -M: list a missing file, and carry on",
            Set(|job, _| set(&mut job.options.missing_files, MissingFiles::Continue))),
        flag(' ', "MP", "", "With -M: add an empty rule for each included file",
            Set(|job, _| set(&mut job.phony_rules, true))),
        flag(' ', "MT", "TARGET", "With -M: the rules' target, in place of the object",
            Set(|job, target| add(&mut job.targets, target.text().into()))),
        flag(' ', "MQ", "TARGET", "As -MT, with `$` escaped",
            Set(|job, target| add(&mut job.targets, target.text().replace('$', "$$")))),
        flag('s', "state", "KINDS:FILE", "Write the final equ, var, equs, char, macro or all as source",
            Set(Self::add_state_file)),
        flag('W', "warning", "NAME", "Switch a warning: NAME, no-NAME, error=NAME, all, extra, error",
            Set(|job, name| job.options.settings.set('W', &name.text()))),
        flag('w', "", "", "Show no warnings",
            Set(|job, _| { job.options.settings.silence_warnings(); Ok(()) })),
        flag('X', "max-errors", "N", "Stop at this many errors (100 on a terminal)",
            Set(|job, most| set(&mut job.max_errors, Some(most.number()?)))),
        flag('B', "backtrace", "N|all", "How many calls a message shows; `all` adds those marked `?`",
            Set(|job, how| backtrace(how, &mut job.shown_calls, &mut job.options.show_quiet_calls))),
        flag('v', "verbose", "", "Say what is written",
            Report(|_, _, console| set(&mut console.verbose, true))),
    ];

    fn accepts(&self, operands: usize) -> bool {
        operands == 1
    }

    fn run(mut self, operands: &[Value], console: &mut Console) -> Outcome {
        if self.targets.is_empty() {
            self.targets.extend(self.output.as_ref().map(|path| path.display().to_string()));
        }
        if self.rules_file.is_some() && self.targets.is_empty() {
            return Err(
                Diagnostic::error("`-M` has no target for its rules").help("add `-o`, `-MT` or `-MQ`")
            );
        }
        let on_terminal = || if std::io::stderr().is_terminal() { 100 } else { 0 };
        self.options.max_errors = NonZeroUsize::new(self.max_errors.unwrap_or_else(on_terminal));
        self.options.shown_calls = NonZeroUsize::new(self.shown_calls);
        (self.options.timestamp, self.options.local_time) = (timestamp(console), true);

        let assembly = cartwright_asm::assemble(&Inputs, &operands[0].path(), &self.options);
        print(&assembly.printed)?;
        console.show(assembly.diagnostics);
        if let Some((path, object)) = self.output.as_ref().zip(assembly.object) {
            console.write(path, &object.to_bytes())?;
        }
        if let Some(path) = &self.rules_file {
            console.write(path, self.rules(&assembly.dependencies).as_bytes())?;
        }
        self.state_files
            .iter()
            .zip(assembly.state_dumps)
            .try_for_each(|(path, text)| console.write(path, &text))
    }
}

fn add<T>(list: &mut Vec<T>, item: T) -> Outcome {
    list.push(item);
    Ok(())
}

impl Assemble {
    fn define(&mut self, definition: &Value) -> Outcome {
        let definition = definition.text();
        let (name, text) = definition.split_once('=').unwrap_or((&definition, "1"));
        add(&mut self.options.defines, (name.into(), text.into()))
    }

    fn add_state_file(&mut self, spec: &Value) -> Outcome {
        use StateFeature::{Charmaps, Constants, Macros, Strings, Variables};
        let known = [
            ("equ", Constants),
            ("var", Variables),
            ("equs", Strings),
            ("char", Charmaps),
            ("macro", Macros),
        ];
        let spec = spec.text();
        let misspelt = || {
            Diagnostic::error(format!("`{spec}` does not say what to write where")).help(
                "write any of equ, var, equs, char, macro or all, then a file, as in `equ,var:state.asm`",
            )
        };
        let (kinds, path) = spec.split_once(':').ok_or_else(misspelt)?;
        let mut features = Vec::new();
        for kind in kinds.to_lowercase().split(',').map(str::trim) {
            match known.iter().find(|(name, _)| *name == kind) {
                Some(&(_, feature)) => features.extend((!features.contains(&feature)).then_some(feature)),
                None if kind == "all" => features = known.map(|(_, feature)| feature).into(),
                None => return Err(misspelt()),
            }
        }
        match self.state_files.iter().position(|earlier| earlier == Path::new(path)) {
            Some(index) => set(&mut self.options.state_dumps[index], features),
            None => add(&mut self.state_files, path.into()).and(add(&mut self.options.state_dumps, features)),
        }
    }

    fn rules(&self, dependencies: &[PathBuf]) -> String {
        let targets = self.targets.join(" ");
        let rule = |(index, path): (usize, &PathBuf)| {
            let name = path.display();
            let phony = if self.phony_rules && index > 0 && path.is_file() {
                format!("{name}:\n")
            } else {
                String::new()
            };
            format!("{targets}: {name}\n{phony}")
        };
        dependencies.iter().enumerate().map(rule).collect()
    }
}

fn timestamp(console: &mut Console) -> i64 {
    let fixed = std::env::var("SOURCE_DATE_EPOCH").ok().and_then(|text| {
        let warning =
            || Diagnostic::warning(format!("SOURCE_DATE_EPOCH is `{text}`, not a number of seconds"));
        text.parse().inspect_err(|_| console.show([warning()])).ok()
    });
    fixed.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64))
}
