; Cartwright engine 2
; Terrain tiles that move, such as water.

INCLUDE "cartwright-private.inc"

SECTION "engine/video/animation", WRAM0
wAnimationTick:: db
; How far the frame being shown lies from the tiles that show it.
wAnimationOffset: db
wAnimationFramesLeft:: db

SECTION "engine/video/AnimateTiles", ROM0
; Copies at most one tile a tick, so that animation costs little in any one frame.
; Clobbers: all
Tiles_Animate::
	ldh a, [hArea + AREA_ANIMATED_COUNT]
	and a
	ret z
	ld b, a
	ld hl, wAnimationTick
	ld a, [hl]
	and a
	jr nz, .sameFrame
	inc hl
	inc hl
	or [hl]
	jr nz, .nextFrame
	ldh a, [hArea + AREA_ANIMATED_FRAMES]
	ld [hld], a
	xor a
	ld [hli], a
.nextFrame
	dec [hl]
	dec hl
	ld a, [hl]
	add b
	ld [hld], a
	ldh a, [hArea + AREA_ANIMATED_TICKS]
	ld [hl], a
.sameFrame
	dec [hl]
	ld a, [hli]
	cp b
	ret nc
	ld b, a
	ldh a, [hArea + AREA_ANIMATED_FIRST]
	add b
	ld b, a
	add [hl]
	call Video_TileAddress
	ld d, h
	ld e, l
	ld a, b
	call Video_TileAddress
	jp Video_CopyTile
