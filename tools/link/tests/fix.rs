use cartwright_link::{ColourSupport, FixOptions, Treatment, cartridge_names, cartridge_type, fix};

fn fixed(size: usize, options: &FixOptions) -> (Vec<u8>, String) {
    let mut rom = vec![0; size];
    let warnings = fix(&mut rom, options).unwrap().to_string();
    (rom, warnings)
}

#[test]
fn a_validated_header_passes_the_checks_of_the_boot_rom() {
    let options = FixOptions {
        validate: true,
        pad_byte: Some(0xFF),
        title: Some(b"HI".into()),
        ..FixOptions::default()
    };
    let (rom, warnings) = fixed(0x8001, &options);
    assert_eq!((rom.len(), rom[0x148], rom[0xFFFF], warnings.as_str()), (0x10000, 1, 0xFF, ""));
    assert_eq!(
        (&rom[0x104..0x108], &rom[0x132..0x137]),
        (&[0xCE, 0xED, 0x66, 0x66][..], &b"\x33\x3EHI\0"[..])
    );
    let sum = |bytes: &[u8]| bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>();
    assert_eq!((sum(&rom[0x134..=0x14D]) + 0x19) % 256, 0);
    assert_eq!((sum(&rom) - sum(&rom[0x14E..0x150])) as u16, u16::from_be_bytes([rom[0x14E], rom[0x14F]]));
    let treatments = [Some(Treatment::Spoil), Some(Treatment::Spoil), None];
    let (spoilt, _) = fixed(0x8001, &FixOptions { treatments, ..options });
    assert_eq!((spoilt[0x104], spoilt[0x14D]), (!0xCE, !rom[0x14D]));
}

#[test]
fn a_long_title_gives_way_to_the_colour_flag() {
    let title = Some(b"SIXTEEN LETTERS!".into());
    let (rom, warnings) =
        fixed(0x150, &FixOptions { title, colour: Some(ColourSupport::Required), ..FixOptions::default() });
    assert_eq!(&rom[0x134..0x144], b"SIXTEEN LETTERS\xC0");
    assert!(warnings.contains("cut to 15 bytes"));
}

#[test]
fn cartridge_types() {
    assert!(cartridge_names().all(|(name, code)| cartridge_type(&name) == Ok(code)));
    assert_eq!(
        ["mbc5 + battery+ram", "ROM only", "MBC3+TIMER", "$42"].map(cartridge_type),
        [0x1B, 0, 0x0F, 0x42].map(Ok)
    );
    assert!(cartridge_type("MBC2+RAM").is_err());
    assert!(
        cartridge_type("MBC5+RAM+BATERY")
            .unwrap_err()
            .to_string()
            .contains("did you mean `MBC5+RAM+BATTERY`")
    );
    let mut options = FixOptions { ram_size: Some(3), ..FixOptions::default() };
    options.set_cartridge("TPP1_1.2+MULTIRUMBLE+BATTERY").unwrap();
    let (rom, _) = fixed(0x154, &options);
    assert_eq!((&rom[0x147..0x14B], &rom[0x150..]), (&[0xBC, 0, 0xC1, 0x65][..], &[1, 2, 3, 0x0B][..]));
}

#[test]
fn a_short_file_and_an_overwritten_byte() {
    let mut options = FixOptions { version: Some(2), ..FixOptions::default() };
    assert!(fix(&mut vec![0; 0x14F], &options).is_err());
    assert_eq!(fix(&mut vec![1; 0x150], &options).unwrap().len(), 1);
    options.switch_warning("error").unwrap();
    assert!(fix(&mut vec![1; 0x150], &options).is_err());
}
