; Cartwright engine 2
; Drawing actors as objects.

INCLUDE "cartwright-private.inc"

SECTION "engine/video/objects", WRAM0, ALIGN[8]
wObjects:: ds OBJECT_COUNT * OBJECT_BYTES
.end::
wObjectsEnd: db
; Where drawing starts after the hero, counted from FIRST_ACTOR.
wFirstDrawn: db

SECTION UNION "engine/core/scratch", HRAM
; The low byte of the address just past the objects to draw.
hShapeEnd:    db
hFirstTile:   db
hAttributes:  db
hMirrorX:     db
IF DEF(ACTORS_HAVE_ROOM) || ENGINE_HAS_TURNS
	hEndSlot: db
ENDC

DEF BAND_COUNT EQU (LCD_HEIGHT + OBJECT_TOP) / 16 + 1
ASSERT LOW(wBands) + BAND_COUNT <= FIRST_ACTOR
; Scanlines that counting objects, and the rest of a tick after it, may take.
DEF COUNTING_LINES EQU 16
; It takes this many ticks to count every line.
DEF TURN_TAKING_TICKS EQU 16
; The inverse shades on a DMG, and another palette in colour.
DEF FLASH_ATTRIBUTES EQU %0001_0100

; Maps the page of sprite b. Clobbers af, c.
MACRO map_sprite_page
	IF BANKED && ENGINE_SPRITE_PAGE_BITS < 8
		ld a, b
		dec a
		REPT ENGINE_SPRITE_PAGE_BITS
			srl a
		ENDR
		push hl
		ld hl, wSpritePage
		cp [hl]
		call nz, Animation_MapPage
		pop hl
	ENDC
ENDM

SECTION "engine/video/Sprites", ROM0
; Clobbers: all
Sprites_Draw::
	IF BANKED
		xor a
		call Animation_MapPage
	ENDC
	IF ENGINE_FRAME_STREAMS
		ld hl, wFramesClock
		inc [hl]
	ENDC
	IF ENGINE_HAS_TURNS
		call BeginCrowd
	ENDC
	ld de, wObjects
	IF ENGINE_HAS_FRONT
		ld h, HERO - 1
.front
		test_field KIND
		jr z, .notInFront
		ld l, ACTOR_BLOCKED_BY
		bit IN_FRONT_BIT, [hl]
		push hl
		call nz, Sprite_Draw
		pop hl
.notInFront
		next_actor h, .front
	ENDC
	IF ENGINE_HAS_FEET_ORDER
		call_movement_and_return Order_Sort
		ld hl, ENGINE_DRAW_ORDER
		ld a, [hl]
		and a
		jr z, .bySlot
		IF ENGINE_HAS_LIGHT_SHOTS
			push hl
			call_movement_and_return Shots_Draw
			pop hl
		ENDC
.nearest
		ld a, [hli]
		and a
		jr z, .drawn
		inc hl
		push hl
		ld c, a
		inc c
		call DrawSlots
		pop hl
		jr .nearest
.bySlot
	ENDC
	ld a, HERO
	ld c, HERO + 1
	call DrawSlots
	IF ENGINE_HAS_LIGHT_SHOTS
		; They count as part of the hero, which never has to take turns.
		call_movement_and_return Shots_Draw
		ld a, e
		ld [wDrawnEnds + HERO], a
	ENDC
	ld a, [wFirstDrawn]
	add FIRST_ACTOR
	push af
	dec c
	call DrawSlots
	pop bc
	ld c, b
	ld a, FIRST_ACTOR
	call DrawSlots
.drawn
	IF ENGINE_FRAME_STREAMS
		xor a
		ld [wFramesAreDue], a
	ENDC

	; Hide the objects that the last frame had and this one has not, and one that was begun and left off the screen.
	ld hl, wObjectsEnd
	ld b, [hl]
	ld [hl], e
	ld l, e
	ld a, e
.hide
	cp LOW(wObjects.end)
	jr z, .hidden
	ld [hl], 0
	add OBJECT_BYTES
	ld l, a
	cp b
	jr c, .hide
.hidden
	IF HIDES_OBJECTS
		map_bank_of Attributes_HideObjects
		call Attributes_HideObjects
	ENDC

	; The console shows the first ten objects of a line. Only where there may be more does the order of the actors
	; change, so that they flicker rather than vanish, and are steady otherwise: the next frame starts with the first
	; actor that did not fit in this one.
	ld a, e
	ld c, e
	ld e, OBJECTS_PER_LINE * OBJECT_BYTES
	cp OBJECTS_PER_LINE * OBJECT_BYTES + 1
	ret c
	ld hl, wBands
	cp LOW(wObjects.end)
	jr z, .rotate
	; With no time left to count, flickering for a frame is better than missing one.
	ldh a, [rLY]
	sub LCD_HEIGHT - COUNTING_LINES
	cp COUNTING_LINES
	jr c, .rotate
	ld a, OBJECTS_PER_LINE + 1
	ld b, BAND_COUNT
	call Memory_Fill
	ld e, b
	; Of every sixteenth line, each object covers exactly one. Other such lines are counted on each tick.
	ldh a, [hTick]
	ld b, a
	add a
	add b
	and $0F
	ld b, a
.count
	ld a, [de]
	add b
	swap a
	and $0F
	add LOW(wBands)
	ld l, a
	dec [hl]
	jr z, .rotate
	ld a, e
	add OBJECT_BYTES
	ld e, a
	cp c
	jr nz, .count
	ret

; Finds the actor that owns object e. The search starts after the one that came first, so that an actor too wide to
; fit cannot stay there, and an entry is used once, since its actor may have gone.
.rotate
	IF ENGINE_HAS_FEET_ORDER
		ld a, TURN_TAKING_TICKS
		ld [wTicksInTurns], a
	ENDC
	ASSERT HIGH(wDrawnEnds) == HIGH(wBands)
	ld a, [wFirstDrawn]
	add FIRST_ACTOR
	ld l, a
	ld a, e
.owner
	inc l
	ASSERT HERO + 1 == %1110_0000
	bit 5, l
	jr z, .isActor
	ld l, FIRST_ACTOR
.isActor
	cp [hl]
	jr nc, .owner
	ld [hl], 0
	ld a, l
	sub FIRST_ACTOR
	ld [wFirstDrawn], a
	ret

; Draws the actors from page a up to just before page c.
DrawSlots:
	IF ENGINE_HAS_TURNS
		cp HERO
		jr z, .oneByOne
		ld h, a
		load_setting SCRIPTS_PER_TICK
		ld a, h
		jp nz, DrawCrowd
.oneByOne
	ENDC
; The build defines this if the cartridge has bytes to spare for speed.
IF DEF(ACTORS_HAVE_ROOM) && (!BANKED || ENGINE_SPRITE_PAGE_BITS == 8)
	INCLUDE "video/fast_sprite.inc"
ELSE
	ld h, a
	ld l, ACTOR_KIND
	dec h
.slot
	inc h
	ld a, h
	cp c
	ret z
	ld a, [hl]
	and a
	jr z, .slot
	IF ENGINE_HAS_FRONT
		ld l, ACTOR_BLOCKED_BY
		bit IN_FRONT_BIT, [hl]
		ld l, ACTOR_KIND
		jr nz, .slot
	ENDC
	push bc
	push hl
	call Sprite_Draw
	pop hl
	ld b, HIGH(wDrawnEnds)
	ld c, h
	ld a, e
	ld [bc], a
	pop bc
	jr .slot
ENDC

; In:       h = an actor, de = the next free object
; Out:      de = the next free object
; Clobbers: af, bc, hl
Sprite_Draw:
	test_field SPRITE
	ret z
	ld b, a
	ld l, ACTOR_ASLEEP
	ld a, [hl]
	and a
	ret nz
	map_sprite_page
	push de
	call Animation_Advance
; The caller's de is on the stack.
.animated
	; de = the step's first tile, then its timing, whose mirror bit lines up with the attribute.
	ld l, ACTOR_STEP
	ld a, [hli]
	ld e, a
	ld d, [hl]
	inc de
	ld a, [de]
	ldh [hFirstTile], a
	inc de
	ld a, [de]
	pop de
	ld l, ACTOR_MIRROR
	ASSERT 1 << STEP_MIRRORED_BIT == OBJECT_MIRRORED
	xor [hl]
	and OBJECT_MIRRORED
	ld b, a
	IF ENGINE_FRAME_STREAMS
		; Only a streamed sprite has an odd first tile.
		ldh a, [hFirstTile]
		bit 0, a
		call nz, Frames_Stream
		ldh [hFirstTile], a
		ld a, b
	ENDC
	; Mirrored, x becomes -8 - x, which is its complement less 7.
	add $100 - OBJECT_MIRRORED
	sbc a
	ldh [hMirrorX], a
	and -7
	add OBJECT_LEFT - SCREEN_BIAS
	ld l, ACTOR_SCREEN_X
	add [hl]
	ld c, a

	ld l, ACTOR_FLASH
	ld a, [hl]
	rrca
	rrca
	sbc a
	and FLASH_ATTRIBUTES
	xor b
	ld l, ACTOR_TINT
	xor [hl]
	ldh [hAttributes], a
	ld l, ACTOR_SCREEN_Y
	ld a, [hl]
	add OBJECT_TOP - SCREEN_BIAS
	ld b, a

	ld l, ACTOR_SHAPE
	IF ENGINE_FRAME_STREAMS
		ldh a, [hFirstTile]
		rrca
		jr nc, .hasShape
		ld hl, wStreamedFrame.shape
.hasShape
	ENDC
	ld a, [hli]
	ld h, [hl]
	ld l, a
	; The shape is cut short if there are not enough objects left.
	ld a, LOW(wObjects.end)
	sub e
	ret z
	rrca
	rrca
	cp [hl]
	jr c, .counted
	ld a, [hl]
.counted
	inc hl
	add a
	add a
	add l
	ldh [hShapeEnd], a
.object
	ld a, [hli]
	add b
	cp LCD_HEIGHT + OBJECT_TOP
	jr nc, .offScreen
	ld [de], a
	ldh a, [hMirrorX]
	xor [hl]
	add c
	cp LCD_WIDTH + OBJECT_LEFT
	jr nc, .offScreen
	inc e
	ld [de], a
	inc e
	inc hl
	ldh a, [hFirstTile]
	add [hl]
	ld [de], a
	inc e
	inc hl
	ldh a, [hAttributes]
	xor [hl]
	ld [de], a
	inc e
.nextObject
	inc hl
	ldh a, [hShapeEnd]
	cp l
	jr nz, .object
	ret
.offScreen
	inc hl
	inc hl
	jr .nextObject

IF ENGINE_HAS_TURNS
	INCLUDE "video/crowd.inc"
ENDC
