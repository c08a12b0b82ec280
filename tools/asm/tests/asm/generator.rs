//! Valid projects of any size from a seed, using the whole language. The benchmark measures these too.

use std::fmt::Write;

use fastrand::Rng;

const CONSTANTS: usize = 400;

const SHARED: &str = r#"
IF !DEF(SHARED_INC)
DEF SHARED_INC EQU 1
RSRESET
DEF THING_KIND RB
DEF THING_POSITION RW 2
DEF THING_SIZE RB 0
DEF pointer EQUS "[hl+]"
DEF greeting EQUS "Hello, wörld"
NEWCHARMAP font
FOR letter, 26
    CHARMAP STRSLICE("abcdefghijklmnopqrstuvwxyz", letter, letter + 1), $80 + letter
ENDR
CHARMAP " ", $7F
CHARMAP "the", $A0
CHARMAP "<end>", $FE, $FF
SETCHARMAP main

MACRO pair ; register pair, high, low
    ld \1, LOW(\2) << 8 | LOW(\3)
ENDM
MACRO wait
    ld b, LOW(\1)
.wait\@
    dec b
    jr nz, .wait\@
ENDM
MACRO sum
    DEF total = 0
    REPT _NARG
        DEF total += (\1)
        SHIFT
    ENDR
    dl total
ENDM
MACRO backwards
    IF _NARG > 1
        DEF kept\@ EQUS "\1"
        SHIFT
        backwards \#
        db LOW({kept\@})
    ELIF _NARG == 1
        db LOW(\<-1>)
    ELSE
        FAIL "nothing to write"
    ENDC
ENDM
MACRO say
    PUSHC font
    db \#, "<end>"
    POPC
ENDM
"#;

/// Each file's name and text. The first is the include that the others share.
pub fn project(seed: u64, files: usize, routines: usize) -> Vec<(String, String)> {
    let mut generator = Generator { rng: Rng::with_seed(seed), files, routines, file: 0, routine: 0 };
    let mut shared = SHARED.to_owned();
    for index in 0..CONSTANTS {
        writeln!(shared, "DEF VALUE_{index} EQU ${:X} ; one of the shared numbers", generator.rng.u16(..))
            .unwrap();
    }
    let sources = (0..files).map(|file| (format!("part{file}.asm"), generator.source(file)));
    [("shared.inc".to_owned(), shared + "ENDC\n")].into_iter().chain(sources).collect()
}

struct Generator {
    rng: Rng,
    files: usize,
    routines: usize,
    file: usize,
    routine: usize,
}

impl Generator {
    /// Picks one of `choices`, which ` | ` separates, and replaces each `«name»` in it.
    fn pick(&mut self, choices: &str, depth: u32) -> String {
        let choices: Vec<_> = choices.split(" | ").collect();
        let (mut rest, mut out) = (choices[self.rng.usize(..choices.len())], String::new());
        while let Some((before, after)) = rest.split_once('«') {
            let (name, after) = after.split_once('»').unwrap();
            out += before;
            out += &self.expand(name, depth);
            rest = after;
        }
        out + rest
    }

    fn expand(&mut self, name: &str, depth: u32) -> String {
        let choices = match name {
            "digit" => return self.rng.u8(..8).to_string(),
            "small" => return self.rng.u8(1..40).to_string(),
            "hex" => return format!("${:02X}", self.rng.u8(..)),
            "value" => return format!("VALUE_{}", self.rng.usize(..CONSTANTS)),
            "fixed" => return format!("{}.{}", self.rng.u8(..4), self.rng.u16(..1000)),
            "code" => {
                return format!("Code_{}_{}", self.rng.usize(..self.files), self.rng.usize(..self.routines));
            }
            "own" => return format!("Code_{}_{}.loop", self.file, self.routine),
            "ram" => return format!("wByte{}", self.rng.usize(..self.files)),
            "id" => return format!("{}_{}_{}", self.file, self.routine, self.rng.u32(..)),
            "r" => "a | b | c | d | e | h | l | A | HIGH(bc) | LOW(de)",
            "rr" => "bc | de | hl",
            "cc" => "z | nz | c | nc | !z | !c",
            "alu" => "add | adc | sub | sbc | and | xor | or | cp",
            "byte" => "«hex» | «hex» | «small» | LOW(«value») | HIGH(«code») | LOW(«late») | LOW(«number»)",
            "word" => "«value» | «ram» | «code» | «code» + «small» | («number») & $FFFF",
            "op" => "+ | - | * | & | ^ | && | || | == | != | < | >= | + | -",
            "late" if depth > 3 => "«code» | «ram» | @ | BANK(«code») | «own» | SIZEOF(WRAM0)",
            "late" => {
                "«code» | («late») «op» («number») | («number») «op» («late») | ~«late» | («late») % «small»"
            }
            "number" if depth > 3 => {
                "«small» | «hex» | «value» | %1010_0101 | &17 | `01233210 | 'x' | «fixed»"
            }
            "number" => {
                "«value» | «number» «op» «number» | («number»)|«hex» | («number») / «small» | («number») % -«small» \
                 | («number») << «digit» | («number») >>> «small» | («number») >> «digit» | («number») ** «digit» \
                 | -(«number») | !(«number») | BITWIDTH(«number») | TZCOUNT(«number») | SIN(«fixed») \
                 | MUL(«fixed», «fixed») | DIV(«fixed», «fixed», 8) | ATAN2(«fixed», -«fixed») | LOG(«fixed», «fixed») \
                 | POW(«fixed», «fixed») | ROUND(«fixed») | FMOD(«fixed», «fixed») | STRLEN(«text») \
                 | STRFIND(«text», \"l\") | (STRCMP(«text», «text») < 0) | CHARLEN(«text») | («text» === «text») \
                 | DEF(«value») | ISCONST(«late»)"
            }
            "text" if depth > 3 => r#""plain" | "{greeting}" | #greeting | #"raw\n{}" | "{#06x:«value»}\t""#,
            "text" => {
                r#""two words" | «text» ++ «text» | STRUPR(«text») | STRCAT(«text», "-", «text») | STRSLICE("sliced «hex»", «digit») | STRRPL(«text», "l", "LL") | STRFMT("%+d %-8s %.3f %#b", «number», «text», «fixed», «hex») | SECTION(@)"#
            }
            "instruction" => {
                "ld «r», «r» | ld «r», «byte» | ld «r», [hl] | ld [hl], «r» | ld «rr», «word» | ld a, [«ram»] \
                 | ld [«ram»], a | ld a, pointer | ld [hld], a | ld a, [de] | «alu» a, «r» | «alu» «byte» | inc «r» \
                 | dec «rr» | add hl, «rr» | push «rr» | pop af | call «code» | call «cc», «code» | jp «cc», «own» \
                 | ret «cc» | bit «digit», «r» | set «digit», [hl] | swap «r» | rl «r» | sra [hl] | ldh a, [hCounter] \
                 | ldh [$FF00 + «small»], a | ldh [c], a | rst 8 * «digit» | ld hl, sp - «small» | cpl | rlca :: nop"
            }
            _ => {
                "pair «rr», «byte», «number» | wait «number» | sum «number», «number», «hex» \
                 | backwards «hex», («number»), «small» | say \"the quick\", \" fox\" | db «text», «byte» \
                 | dw «word», «word» | dl «late» | ds «digit», «byte», «byte» | jr :+ :: nop\n: \
                 | FOR i, «digit», «small» + 8, 3\ndb LOW(i * «number»)\nIF i > 20\nBREAK\nENDC\nENDR \
                 | IF «number»\nnop\nELIF «number»\nhalt\nELSE\ndi\nENDC | ASSERT («late») * 0 == 0, «text» \
                 | DEF count«id» = «number» | PRINTLN «text», «number» | call [[ ld a, «byte» :: ret ]] \
                 | PUSHO b.X\ndb %..XX.X..\nPOPO | dw .loop | /* between */ db 1, \\\n2"
            }
        };
        self.pick(choices, depth + 1)
    }

    fn source(&mut self, file: usize) -> String {
        self.file = file;
        let mut out = format!(
            "INCLUDE \"shared.inc\"\nSECTION FRAGMENT \"Variables\", WRAM0\nUNION\nwByte{file}:: db\nNEXTU\n\
             ds THING_SIZE\nENDU\nSECTION UNION \"Scratch\", HRAM\nhCounter: ds {}\n",
            self.rng.u8(1..20)
        );
        for routine in 0..self.routines {
            self.routine = routine;
            let place = self.pick("ROMX | ROMX | ROMX | ROMX, ALIGN[«digit»]", 0);
            let place =
                if file < 8 && routine == 0 { self.pick("ROM0 | ROMX, BANK[«small»]", 0) } else { place };
            writeln!(
                out,
                "\nSECTION \"Code {file} {routine}\", {place}\n; What it takes, and what it gives back."
            )
            .unwrap();
            writeln!(out, "Code_{file}_{routine}::\n.loop").unwrap();
            for _ in 0..self.rng.usize(5..50) {
                let line = if self.rng.u8(..8) == 0 {
                    "«directive»"
                } else {
                    "«instruction» | «instruction» ; why"
                };
                writeln!(out, "    {}", self.pick(line, 0)).unwrap();
            }
            if routine == 1 {
                let line = self.pick("«instruction»", 0);

                writeln!(out, "LOAD \"Copied {file}\", SRAM\nCopied{file}:\n{line}\njp Copied{file}\nENDL")
                    .unwrap();
            }
        }
        out
    }
}
