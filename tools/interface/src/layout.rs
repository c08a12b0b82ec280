//! The records that the build writes and the engine reads, and the places of tiles in VRAM.

use cartwright_emit::Source;

use crate::Member;
use crate::declare::{constants, define_each, members, record};
use crate::limits::{SCREEN_COLUMNS, SCREEN_ROWS};

record! {
    /// The start of an area's description. The assembly calls each offset `AREA_<NAME>`.
    AreaField {
        Flags "flags" 1,
        Width "width" 1,
        Height "height" 1,
        Map "map" 1,
        Metatiles "metatiles" 1,
        Palettes "palettes" 1,
        Song "song" 1,
        Filter "filter" 1,
        AnimatedFirst "animated_first" 1,
        AnimatedCount "animated_count" 1,
        AnimatedFrames "animated_frames" 1,
        AnimatedTicks "animated_ticks" 1,
    }
}

record! {
    /// The assembly calls each offset `KIND_<NAME>`.
    KindField {
        Sprite "sprite" 1,
        Tint "tint" 1,
        HalfWidth "half_width" 1,
        HalfHeight "half_height" 1,
        Traits "traits" 1,
        Trigger "trigger" 1,
        BlockedBy "blocked_by" 1,
        Elements "elements" 1,
        Damage "damage" 1,
        Speed "speed" 1,
        Acceleration "acceleration" 1,
        Gravity "gravity" 1,
        Drop "drop" 1,
        Script "script" 2,
        Event "event" 2,
        Health "health" 1,
    }
}

record! {
    /// The assembly calls each offset `MOVEMENT_<NAME>`.
    MovementField {
        WalkSpeed "walk_speed" 1,
        WalkAcceleration "walk_acceleration" 1,
        RunSpeed "run_speed" 1,
        RunAcceleration "run_acceleration" 1,
        AirAcceleration "air_acceleration" 1,
        Gravity "gravity" 1,
        JumpSpeed "jump_speed" 1,
        ReleaseSpeed "release_speed" 1,
        FallSpeed "fall_speed" 1,
        ClimbSpeed "climb_speed" 1,
        KnockSpeed "knock_speed" 1,
        LedgeTicks "ledge_ticks" 1,
        BufferTicks "buffer_ticks" 1,
        PushTicks "push_ticks" 1,
        KnockTicks "knock_ticks" 1,
        HurtTicks "hurt_ticks" 1,
        HitTicks "hit_ticks" 1,
        CameraSpeed "camera_speed" 1,
    }
}

record! {
    /// The assembly calls each offset `FILTER_<NAME>`.
    FilterField {
        Keep "keep" 1,
        Grey "grey" 1,
        Red "red" 1,
        Green "green" 1,
        Blue "blue" 1,
        Flicker "flicker" 1,
        Shade "shade" 1,
    }
}

record! {
    /// A trigger that is a rectangle, in squares of 8 pixels. The assembly calls each offset `RECTANGLE_<NAME>`.
    RectangleField {
        Top "top" 1,
        /// Counted from the top, and the next from the left.
        LastRow "last_row" 1,
        Left "left" 2,
        LastColumn "last_column" 2,
        /// Not 0 if it does not fire for a hero who arrives in it.
        IsDoor "is_door" 1,
        Flag "flag" 2,
        Script "script" 2,
    }
}

record! {
    /// An item of the status bar. The assembly calls each offset `ITEM_<NAME>`.
    StatusField {
        Style "style" 1,
        Place "place" 1,
        Variable "variable" 1,
        Limit "limit" 1,
        Tile "tile" 1,
    }
}

members! {
    /// The assembly calls each `STYLE_<NAME>`.
    StatusStyle {
        Icon "icon",
        Number "number",
        Meter "meter",
    }
}

constants! {
    define_numbers {
        /// In a metatile's look: its palette, and a bit for each quarter that has no terrain.
        LOOK_PALETTE: u8 = 0b0000_0111;
        LOOK_OPEN_QUARTERS: u8 = 0b0111_1000;
        /// In a painted area, the metatile holds the terrain of each quarter in place of its tiles.
        LOOK_MIXED_BIT: u8 = 7;

        /// In the attributes of an 8x8 square, beside its palette.
        SQUARE_IN_SECOND_BANK: u8 = 1 << 3;
        SQUARE_MIRRORED: u8 = 1 << 5;
        SQUARE_UPENDED: u8 = 1 << 6;
        SQUARE_COVERS: u8 = 1 << 7;

        /// In [`AreaField::Flags`].
        AREA_SIDE_VIEW_BIT: u8 = 0;
        AREA_SCROLLS_BIT: u8 = 1;
        /// The bottom edge is a hazard.
        AREA_FALLS_BIT: u8 = 2;
        /// Some metatile's terrain covers only part of it.
        AREA_QUARTERS_BIT: u8 = 3;
        /// The asset after the map starts with the area's form, which has the bits `FORM_*`.
        AREA_HAS_FORM_BIT: u8 = 5;
        /// The asset before the map lists what lies between cells, and then the area's triggers.
        AREA_HAS_LISTS_BIT: u8 = 6;
        /// The metatiles end with four attributes for each.
        AREA_HAS_ATTRIBUTES_BIT: u8 = 7;
        /// In the first list, in place of a place's row: the column is an object's number.
        BETWEEN_CELLS_OBJECT: u8 = 0xFF;

        /// The map is not packed, and is read where it lies.
        FORM_MAP_IN_ROM_BIT: u8 = 0;
        /// Each cell has a record of its tiles, and the map holds only its terrain.
        FORM_PAINTED_BIT: u8 = 1;
        /// A record goes on to say which of the tiles that share each slot it means.
        FORM_STREAMS_BIT: u8 = 2;
        /// A record ends with the attributes of each tile.
        FORM_PALETTES_BIT: u8 = 3;
        /// Only the first half of the last column, or row, belongs to the area.
        FORM_HALF_COLUMN_BIT: u8 = 4;
        FORM_HALF_ROW_BIT: u8 = 5;
        /// Counted from the map's asset.
        FORM_ASSET: usize = 1;
        FIRST_RECORDS_ASSET: usize = FORM_ASSET + 1;
        /// The cells are dealt in turn to this many assets, so that each fits a bank.
        RECORDS_ASSETS: usize = 4;
        FIRST_STREAMED_ASSET: usize = FIRST_RECORDS_ASSET + RECORDS_ASSETS;
        TILES_IN_A_STREAMED_ASSET: usize = 512;
        /// The rest of the map's memory says which tile each slot holds.
        MOST_CELLS_WHILE_STREAMING: usize = 1792;
        /// In a game that needs colour, the second bank of VRAM takes as much again.
        MOST_CELLS_WHILE_STREAMING_IN_COLOUR: usize = 1536;
        /// Set in a tile set's number of pairs, and in a streamed area in a tile's place among those of its slot.
        SECOND_BANK_BIT: u8 = 7;
        /// The cells that are kept drawn, from the one above and left of the camera's. With the status bar hidden,
        /// one more row shows.
        DRAWN_COLUMNS: usize = SCREEN_COLUMNS + 3;
        DRAWN_ROWS: usize = SCREEN_ROWS + 1 + 3;

        /// Tiles are counted from `$8000`. Sprites have those before the text.
        TEXT_FIRST_TILE: usize = 160;
        TEXT_TILE_COUNT: usize = 56;
        TILE_BLANK: usize = TEXT_FIRST_TILE + TEXT_TILE_COUNT;
        TILE_TOP: usize = TILE_BLANK + 1;
        TILE_SIDES: usize = TILE_TOP + 3;
        TILE_BOTTOM: usize = TILE_SIDES + 2;
        TILE_CURSOR: usize = TILE_BOTTOM + 3;
        TILE_DIGITS: usize = TILE_CURSOR + 1;
        TILE_ICONS: usize = TILE_DIGITS + 10;
        /// The area has the background palettes before this one.
        INTERFACE_PALETTE: usize = 7;

        TERRAIN_FIRST_TILE: usize = 256;
        TERRAIN_TILE_COUNT: usize = 128;
        /// A tile set is its asset, its first pair of tiles and its number of pairs.
        TILE_SET_SIZE: usize = 3;

        /// A picture's 360 tiles are this many consecutive assets, so that each fits the buffer that they are unpacked to.
        ENGINE_PICTURE_PARTS: usize = 3;
        /// The line from which a picture's tiles are numbered as the terrain's are.
        ENGINE_PICTURE_SPLIT: u8 = 56;
        /// A run of a picture's attributes is its palette, plus this for each square after the first.
        ENGINE_PICTURE_RUN_STEP: u8 = LOOK_PALETTE + 1;

        /// Bits of the high byte of an object's script: it is a door that the hero may arrive on; a cutscene waits for it.
        EVENT_AT_A_PLACE_BIT: u8 = 7;
        EVENT_IN_CUTSCENES_BIT: u8 = 6;

        /// In the table of areas, for one that the game no longer has.
        NO_AREA: u8 = 0xFF;
        /// In [`AreaField::Song`].
        KEEP_SONG: u8 = 0xFF;
        /// Set in an object's row if a script follows, and in its kind if a flag follows.
        MORE_FOLLOWS_BIT: u8 = 7;

        /// A step of an animation is its shape, its first tile and its timing, which has these bits.
        STEP_SIZE: usize = 3;
        STEP_TICKS: u8 = 0b0001_1111;
        STEP_MIRRORED_BIT: u8 = 5;
        STEP_LAST_BIT: u8 = 6;
        STEP_HOLD_BIT: u8 = 7;
    }
}

/// The offsets that `game.inc` gives a game's own assembly.
pub fn record_offsets() -> Source {
    let mut source = Source::new();
    offsets(&mut source, "AREA", AreaField::offset, AreaField::SIZE);
    offsets(&mut source, "KIND", KindField::offset, KindField::SIZE);
    offsets(&mut source, "MOVEMENT", MovementField::offset, MovementField::SIZE);
    offsets(&mut source, "FILTER", FilterField::offset, FilterField::SIZE);
    source
}

pub(crate) fn define(source: &mut Source) {
    crate::terrain::define_sides(source);
    offsets(source, "RECTANGLE", RectangleField::offset, RectangleField::SIZE);
    define_numbers(source);
    offsets(source, "ITEM", StatusField::offset, StatusField::SIZE);
    define_each(source, "STYLE", |style: StatusStyle| style as u8);
}

fn offsets<M: Member>(source: &mut Source, prefix: &str, offset: fn(M) -> u8, size: usize) {
    define_each(source, prefix, offset);
    source.define(format!("{prefix}_SIZE"), size);
}
