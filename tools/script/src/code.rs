//! Checked scripts as lists of instructions, with names not yet turned into ids.

use std::collections::BTreeSet;

use cartwright_base::Place;

use crate::{Entry, Name, Reference};

/// Declares instructions with the engine routine that carries each out.
macro_rules! instructions {
    ($(#[$doc:meta])* $type:ident { $($name:ident => $routine:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum $type { $($name,)* }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn routine(self) -> &'static str {
                match self { $(Self::$name => $routine,)* }
            }
        }
    };
}

instructions! {
    /// The order matters: the engine tells the groups in [`Command::GROUPS`] apart by comparing opcodes.
    Command {
        End => "Command_End",
        Skip => "Command_Skip",
        Unless => "Command_Unless",
        If => "Command_If",
        Far => "Command_Far",
        Loop => "Command_Loop",
        Repeat => "Command_Repeat",
        Goto => "Command_Goto",
        Call => "Command_Call",
        Start => "Command_Start",
        Wait => "Command_Wait",
        Until => "Command_Until",
        Set => "Command_Set",
        Add => "Command_Add",
        Gain => "Command_Gain",
        Lose => "Command_Lose",
        Hero => "Command_Hero",
        Nudge => "Command_Nudge",
        Warp => "Command_Warp",
        Retry => "Command_Retry",
        Load => "Command_Load",
        Option => "Command_Option",
        Choose => "Command_Choose",
        Go => "Actor_Go",
        Stop => "Actor_Stop",
        Face => "Actor_Face",
        Aim => "Actor_Aim",
        Vanish => "Actor_Remove",
        Finish => "Actor_Finish",
        Change => "Actor_ChangeCell",
        Checkpoint => "World_SetCheckpoint",
        Save => "Save_Store",
        Restart => "Game_Restart",
        Jump => "Actor_Jump",
        Spawn => "Actor_SpawnChild",
        Hurt => "Combat_HurtHero",
        SetFlag => "Flag_Set",
        ClearFlag => "Flag_Clear",
        Sound => "Sound_PlayEffect",
        Music => "Sound_PlaySong",
        Filter => "Palette_SetFilter",
        Native => "Script_CallNative",
        Fade => "Palette_Fade",
        Say => "Dialogue_Say",
        Float => "Dialogue_Float",
        Prompt => "Menu_OpenWithPrompt",
        Menu => "Menu_Open",
        Flash => "Palette_Flash",
    }
}

impl Command {
    /// The first command of each group after those that read their own operands: routines without an
    /// argument, routines given one value, and routines given one value that need the screen to be showing.
    pub const GROUPS: [(&str, Self); 3] = [
        ("FIRST_PLAIN_COMMAND", Self::Go),
        ("FIRST_VALUE_COMMAND", Self::Jump),
        ("FIRST_SHOWN_COMMAND", Self::Fade),
    ];

    pub fn takes_value(self) -> bool {
        self >= Self::Jump
    }

    pub fn shows_text(self) -> bool {
        matches!(self, Self::Option | Self::Choose | Self::Say | Self::Float | Self::Prompt | Self::Menu)
    }

    /// Whether the next instruction is never reached from this one.
    pub fn ends_flow(self) -> bool {
        matches!(self, Self::End | Self::Goto | Self::Vanish | Self::Finish | Self::Restart)
    }
}

instructions! {
    /// Operators come before their operands. The engine works out both operands of `Add` and those after it.
    Operator {
        Byte => "Operator_Byte",
        Variable => "Operator_Variable",
        Flag => "Operator_Flag",
        Not => "Operator_Not",
        Random => "Operator_Random",
        Distance => "Operator_Distance",
        Foes => "Operator_Foes",
        Terrain => "Operator_Terrain",
        Ahead => "Operator_Ahead",
        Saved => "Operator_Saved",
        Add => "Operator_Add",
        Subtract => "Operator_Subtract",
        And => "Operator_And",
        Or => "Operator_Or",
        Less => "Operator_Less",
        Equal => "Operator_Equal",
        Min => "Operator_Min",
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Variable {
    Address(u8),
    Counter(Reference),
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Byte(u8),
    Id(Reference),
    Variable(Variable),
    Apply(Operator, Vec<Value>),
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Character(char),
    NewLine,
    NewPage,
    Number(Variable),
}

/// Where text is shown, which decides how it is wrapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Box,
    Bubble,
    Prompt,
    Option,
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub setting: Setting,
    /// Each with the text that it came from: neighbouring `say` statements are joined.
    pub pieces: Vec<(Piece, Place)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label(pub usize);

#[derive(Clone, Debug)]
pub(crate) enum Operand {
    Value(Value),
    Variable(Variable),
    Script(Entry),
    Label(Label),
    Spot(Reference),
    Text(Text),
    Native(Name),
}

/// A jump that has a short form and a long one.
#[derive(Clone, Debug)]
pub(crate) enum Jump {
    Forward,
    ForwardUnless(Value),
    /// Back, on the next tick.
    Loop,
    /// Back, until this field has counted down to zero.
    Repeat(u8),
}

#[derive(Clone, Debug)]
pub(crate) enum Instruction {
    Command(Command, Vec<Operand>),
    Jump(Jump, Label),
    Label(Label),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    pub instructions: Vec<Instruction>,
    pub labels: usize,
    /// Every named thing in the instructions.
    pub references: Vec<Reference>,
    /// The rows of the constants table that it uses.
    pub constants: BTreeSet<usize>,
    /// Where it says `save`.
    pub saves: Vec<Place>,
}

impl Code {
    pub fn commands(&self) -> impl Iterator<Item = (Command, &[Operand])> {
        self.instructions.iter().filter_map(|instruction| match instruction {
            Instruction::Command(command, operands) => Some((*command, operands.as_slice())),
            _ => None,
        })
    }

    /// The scripts that this one calls, starts or goes to.
    pub fn scripts(&self) -> impl Iterator<Item = (Command, Entry)> {
        self.commands().filter_map(|(command, operands)| match operands {
            [Operand::Script(entry)] => Some((command, *entry)),
            _ => None,
        })
    }
}
