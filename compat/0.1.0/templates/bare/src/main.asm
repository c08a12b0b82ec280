; Starts the console, shows assets/land.png, and then scrolls it for ever.

INCLUDE "game.inc" ; Written by the build from cartwright.toml: see target/rom/generated.
INCLUDE "registers.inc"

SECTION "game/main/VBlank", ROM0[$40]
	reti ; It only wakes the main loop.

SECTION "game/main/header", ROM0[$100]
	jp Start
	ds $150 - @ ; The build fills this in.

SECTION "game/main/stack", WRAM0
wStack: ds 64
.end

SECTION "game/main/buffer", WRAM0
wUnpacked: ds 256 * TILE_SIZE

SECTION "game/main/Start", ROM0
Start:
	di
	ld sp, wStack.end
.waitForVBlank ; The only safe time to switch the screen off.
	ldh a, [rLY]
	cp SCREEN_HEIGHT
	jr nz, .waitForVBlank
	xor a
	ldh [rLCDC], a
	ldh [rSCY], a

	ASSERT LAND_TILE_COUNT <= 256, "the picture has more tiles than one map can name"
	ld a, ASSET_LAND_TILES
	ld hl, vTiles
	ld bc, LAND_TILE_COUNT * TILE_SIZE
	call LoadVRAM
	ASSERT LAND_WIDTH == MAP_WIDTH && LAND_HEIGHT <= MAP_WIDTH, "the picture must be 256 wide, and at most as high"
	ld a, ASSET_LAND_MAP
	ld hl, vMap
	ld bc, LAND_WIDTH * LAND_HEIGHT
	call LoadVRAM
	call Bands_Reset

	ld a, %11_10_01_00
	ldh [rBGP], a
	ld a, LCDC_BACKGROUND
	ldh [rLCDC], a
	xor a
	ldh [rIF], a
	ld a, IE_VBLANK
	ldh [rIE], a
	ei
.frame
	halt
	call Bands_Move
	call Bands_Show
	jr .frame

SECTION "game/main/LoadVRAM", ROM0
; Unpacks an asset into VRAM. The screen must be off.
; In:       a = the asset's id, hl = where to put it, bc = its unpacked size
; Clobbers: all
LoadVRAM:
	push hl
	push bc
	ld de, wUnpacked
	call Asset_Unpack
	pop bc
	pop hl
	ld de, wUnpacked
.copy
	ld a, [de]
	ld [hli], a
	inc de
	dec bc
	ld a, b
	or c
	jr nz, .copy
	ret
