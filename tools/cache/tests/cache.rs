use cartwright_cache::{Cache, Digest, Usage};

fn filled() -> Cache {
    let cache = Cache::new();
    cache.get_or_make(("double", 2), || 4);
    cache.finish_build();
    cache
}

fn remembers(cache: &Cache) -> bool {
    cache.get_or_make(("double", 2), || -1) == 4
}

#[test]
fn a_result_is_found_by_its_whole_key_and_its_type() {
    let cache = filled();
    assert!(remembers(&cache));
    assert_eq!(cache.get_or_make(("double", 3), || 6), 6);
    assert_eq!(cache.get_or_make(("double", 2), || 9u8), 9);
    assert_eq!(cache.finish_build(), Usage { reused: 1, made: 2 });
    assert_ne!(Digest::of(("ab", "c")), Digest::of(("a", "bc")));
}

#[test]
fn a_failure_is_not_remembered() {
    let cache = Cache::new();
    assert_eq!(cache.get_or_try("step", || Err::<u8, _>("no")), Err("no"));
    assert_eq!(cache.get_or_try("step", || Ok::<u8, &str>(1)), Ok(1));
}

#[test]
fn only_intact_bytes_from_the_same_program_are_trusted() {
    let program = Digest::of("this program");
    let bytes = filled().to_bytes(program);
    assert!(remembers(&Cache::from_bytes(&bytes, program)));
    assert!(!remembers(&Cache::from_bytes(&bytes, Digest::of("another program"))));
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1;
        for bytes in [&damaged[..], &bytes[..at]] {
            assert_eq!(Cache::from_bytes(bytes, program).get_or_make(("double", 2), || -1), -1, "byte {at}");
        }
    }
}

#[test]
fn the_latest_build_is_kept_whole_and_older_ones_up_to_a_limit() {
    let cache = Cache::new();
    for build in 0..3 {
        for step in 0..2 + build {
            cache.insert(Digest::of((build, step)), vec![0; 600_000]);
        }
        cache.finish_build();
    }
    let kept = |build: i32| (0..4).filter(|step| cache.get(Digest::of((build, step))).is_some()).count();
    assert_eq!([kept(0), kept(1), kept(2)], [0, 3, 4]);
}
