use crate::harness::{gives, lines, refuses};

const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "[hl]", "a"];

/// In the order of their opcodes, from $00 and from $C0. `n` is a byte and `nn` a word; `-` is no instruction.
const IRREGULAR: [&str; 2] = [
    "nop; ld bc,nn; ld [bc],a; inc bc; inc b; dec b; ld b,n; rlca; ld [nn],sp; add hl,bc; ld a,[bc]; dec bc; inc c; \
     dec c; ld c,n; rrca; stop n; ld de,nn; ld [de],a; inc de; inc d; dec d; ld d,n; rla; jr @+2+n; add hl,de; \
     ld a,[de]; dec de; inc e; dec e; ld e,n; rra; jr nz,@+2+n; ld hl,nn; ld [hl+],a; inc hl; inc h; dec h; ld h,n; \
     daa; jr z,@+2+n; add hl,hl; ld a,[hli]; dec hl; inc l; dec l; ld l,n; cpl; jr nc,@+2+n; ld sp,nn; ld [hl-],a; \
     inc sp; inc [hl]; dec [hl]; ld [hl],n; scf; jr c,@+2+n; add hl,sp; ld a,[hld]; dec sp; inc a; dec a; ld a,n; ccf",
    "ret nz; pop bc; jp nz,nn; jp nn; call nz,nn; push bc; add a,n; rst $00; ret z; ret; jp z,nn; -; call z,nn; \
     call nn; adc n; rst $08; ret nc; pop de; jp nc,nn; -; call nc,nn; push de; sub n; rst $10; ret c; reti; \
     jp c,nn; -; call c,nn; -; sbc a,n; rst $18; ldh [$FF00+n],a; pop hl; ldh [c],a; -; -; push hl; and n; rst $20; \
     add sp,n; jp hl; ld [nn],a; -; -; -; xor n; rst $28; ldh a,[$FF00+n]; pop af; ldh a,[c]; di; -; push af; or n; \
     rst $30; ld hl,sp+n; ld sp,hl; ld a,[nn]; ei; -; -; cp n; rst $38",
];

#[test]
fn every_opcode_with_operands_known_early_and_late() {
    let (mut source, mut expected) = (String::new(), Vec::new());
    for (base, list) in [0x00, 0xC0].into_iter().zip(IRREGULAR) {
        for (opcode, text) in (base..=0xFF).zip(list.split("; ")).filter(|(_, text)| *text != "-") {
            source += &format!("{text}\n");
            expected.push(opcode);
            for word in text.split(|c: char| !c.is_alphabetic()) {
                expected.extend(match word {
                    "n" => &[0x12][..],
                    "nn" => &[0x56, 0x34],
                    _ => &[],
                });
            }
        }
    }
    let register = |opcode: usize| REGISTERS[opcode % 8];
    for opcode in 0x40..0xC0 {
        source += &match opcode {
            0x76 => "halt\n".to_owned(),
            ..0x80 => format!("ld {}, {}\n", register(opcode / 8), register(opcode)),
            _ => format!(
                "{} {}\n",
                ["add", "adc", "sub", "sbc", "and", "xor", "or", "cp"][opcode / 8 % 8],
                register(opcode)
            ),
        };
        expected.push(opcode as u8);
    }
    for opcode in 0..0x100 {
        let name = match opcode / 64 {
            0 => ["rlc", "rrc", "rl", "rr", "sla", "sra", "swap", "srl"][opcode / 8].to_owned(),
            group => format!("{} zero + {},", ["bit", "res", "set"][group - 1], opcode / 8 % 8),
        };
        source += &format!("{name} {}\n", register(opcode));
        expected.extend([0xCB, opcode as u8]);
    }
    let constants = "DEF n EQU $12\nDEF nn EQU $3456\nDEF zero EQU 0\n";
    for source in [format!("{constants}{source}"), format!("{source}{constants}")] {
        assert_eq!(lines(&source).linked.unwrap().rom, expected);
    }
}

#[test]
fn other_spellings() {
    gives("ldi a, [hl] :: ldd [hl], a :: ld [$FF00+c], a :: ld a, [$FF00 + LOW(bc)]", "2A 32 E2 F2");
    gives("ld HIGH(hl), LOW(de) :: LD HIGH(af), 1 :: cpl a :: stop", "63 3E 01 2F 10 00");
    gives("ret !z :: jp !!c, 0 :: ld hl, sp - 2 :: ld a, !5", "C0 DA 00 00 F8 FE 3E 00");
    gives(":jr :-\njr :+\n:jr @", "18 FE 18 00 18 FE");
}

#[test]
fn what_the_processor_cannot_do() {
    refuses("ld [hl], [hl]", &["does not take these operands"]);
    refuses("ld hl, bc", &["one register at a time"]);
    refuses("ld b, [$C000]", &["only `a`"]);
    refuses("ld a, [c]", &["use `ldh`"]);
    refuses("jp LOW(bc), 0", &["does not take these operands"]);
    refuses("push sp", &["`af`, `bc`, `de` or `hl`"]);
    refuses("ldh a, [$C000]", &["cannot reach $C000"]);
    refuses("rst Later + 1\nLater:", &["cannot reach $0002"]);
    refuses("bit 8, a", &["no bit 8"]);
    refuses("Far: ds 127\njr Far", &["-129 bytes away"]);
    refuses("jr Far\nds 128\nFar:", &["128 bytes away"]);
}
