use std::collections::HashMap;
use std::sync::Mutex;

use cartwright_pack::{Asset, Cache, Codec, Kind, LoadGroup, Options, Plan, plan};
use proptest::prelude::*;

use crate::{blotches, noise, seeded};

fn sheets(count: u64, tiles: usize) -> Vec<Asset> {
    (0..count).map(|seed| Asset::new(format!("sheet {seed}"), Kind::Tiles, blotches(seed, tiles))).collect()
}

fn smallest(assets: &[Asset]) -> Plan {
    plan(assets, &[], &Options::default()).unwrap()
}

fn refusal(assets: &[Asset]) -> String {
    plan(assets, &[], &Options::default()).unwrap_err().to_string()
}

#[test]
fn a_decoder_is_linked_only_if_it_pays_for_itself() {
    assert_eq!(smallest(&sheets(1, 4)).codecs, [Codec::Stored].into());
    assert_eq!(smallest(&sheets(1, 200)).codecs, [Codec::Stored, Codec::Tiles].into());
    assert_eq!(smallest(&sheets(60, 4)).codecs, [Codec::Stored, Codec::PrimedTiles].into());
}

#[test]
fn pinned_decoders_do_not_depend_on_the_data() {
    let options = Options { pinned: Some([Codec::Map, Codec::PrimedTiles].into()), ..Options::default() };
    let [small, large] = [1, 200].map(|tiles| plan(&sheets(2, tiles), &[], &options).unwrap());
    assert_eq!(small.include(), large.include());
    assert!(
        small.include().contains("DEF PACK_MAP EQU 1") && small.include().contains("DEF ASSET_SHEET_1 EQU 1")
    );
}

#[test]
fn a_load_limit_slows_only_what_it_must() {
    let assets = sheets(3, 150);
    let within = |cycle_limit| {
        let group = LoadGroup { name: "cave".to_owned(), assets: vec![0, 1], cycle_limit };
        plan(&assets, &[group], &Options::default())
    };
    let loose = within(u64::MAX).unwrap();
    let limit = loose.load_cycles[0] * 3 / 4;
    let tight = within(limit).unwrap();
    assert!(tight.load_cycles[0] <= limit && tight.size() > loose.size());
    let hurried: Vec<_> = tight.assets.iter().map(|asset| asset.codec <= Codec::Fast).collect();
    assert!(hurried == [true, false, false] || hurried == [false, true, false], "{hurried:?}");
    let error = within(1000).unwrap_err().to_string();
    assert!(error.contains("`cave`") && error.contains("`load_frames` to 5"), "{error}");
}

#[test]
fn the_costs_of_tiles_add_up_to_their_stream() {
    let placed = smallest(&sheets(1, 200)).assets.remove(0);
    let bytes = placed.unit_bits.iter().sum::<f32>() / 8.0;
    assert!(
        placed.unit_bits.len() == 200 && (bytes / placed.packed_size as f32 - 1.0).abs() < 0.04,
        "{bytes}"
    );
}

#[derive(Default)]
struct Memory(Mutex<HashMap<Vec<u8>, Vec<u8>>>, Mutex<usize>);

impl Cache for Memory {
    fn get(&self, key: &[u8]) -> Option<Vec<u8>> {
        self.0.lock().unwrap().get(key).cloned()
    }

    fn put(&self, key: &[u8], value: &[u8]) {
        self.0.lock().unwrap().insert(key.to_vec(), value.to_vec());
        *self.1.lock().unwrap() += 1;
    }
}

#[test]
fn a_warm_or_damaged_cache_gives_the_same_plan() {
    let (assets, cache) = (sheets(30, 8), Memory::default());
    let with_cache = || plan(&assets, &[], &Options { cache: Some(&cache), ..Options::default() }).unwrap();
    assert!(with_cache() == smallest(&assets));
    let encodings = *cache.1.lock().unwrap();
    assert!(with_cache() == smallest(&assets) && *cache.1.lock().unwrap() == encodings);
    cache.0.lock().unwrap().values_mut().for_each(|value| value[3] ^= 0xEE);
    assert!(with_cache() == smallest(&assets));
}

#[test]
fn what_cannot_be_placed_names_its_remedy() {
    let table = |size, count: usize| [Asset::new("foes", Kind::Records { size }, vec![1; size * count])];
    assert!(refusal(&table(1500, 1)).contains("`bank_size` to 2048"));
    assert!(refusal(&table(7, 400)).contains("`bank_size` to 4096"));
    assert_eq!(smallest(&table(8, 400)).assets[0].packed_size, 3200);
    let twins = ["a-b", "A b"].map(|name| Asset::new(name, Kind::Stream, []));
    assert!(refusal(&twins).contains("ASSET_A_B"));
    assert!(refusal(&sheets(256, 0)).contains("256 assets"));
}

#[test]
fn too_much_data_still_has_its_sizes() {
    let plan = smallest(&[Asset::new("song", Kind::Stream, noise(1, 40_000))]);
    assert_eq!((plan.fits(), plan.size()), (false, 40_002));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn banks_hold_every_asset_and_split_no_record(
        tables in prop::collection::vec((2..24usize, 0..40usize), 0..20),
        streams in prop::collection::vec(0..900usize, 0..12),
    ) {
        let tables = tables.iter().map(|&(size, count)| (Kind::Records { size }, size * count));
        let shapes = tables.chain(streams.iter().map(|&length| (Kind::Stream, length)));
        let asset = |((kind, length), id)| Asset::new(format!("a{id}"), kind, noise(id, length));
        let assets: Vec<_> = shapes.zip(0..).map(asset).collect();
        let plan = smallest(&assets);

        let mut rom = vec![0; 0x8000];
        for (number, bank) in plan.banks.iter().enumerate() {
            prop_assert!(bank.bytes.len() == 1024 || number + 1 == plan.banks.len());
            rom[bank.address..][..bank.bytes.len()].copy_from_slice(&bank.bytes);
        }
        for (asset, entry) in assets.iter().zip(rom.rchunks(2)) {
            let address = usize::from(u16::from_le_bytes([entry[0], entry[1]]));
            prop_assert_eq!(&rom[address..][..asset.bytes.len()], &asset.bytes);
            if let Kind::Records { size } = asset.kind {
                let mut starts = (address..address + asset.bytes.len()).step_by(size);
                prop_assert!(starts.all(|start| start / 1024 == (start + size - 1) / 1024));
            }
        }
        let data: usize = assets.iter().map(|asset| asset.bytes.len()).sum();
        prop_assert_eq!(plan.size(), plan.directory_size + data + plan.slack());
        prop_assert!(plan.slack() * 100 <= plan.size(), "{} of {}", plan.slack(), plan.size());
    }
}
