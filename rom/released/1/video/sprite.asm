; Drawing actors as objects.

INCLUDE "engine.inc"

SECTION "engine/video/objects", WRAM0, ALIGN[8]
wObjects:: ds OBJECT_COUNT * OBJECT_BYTES
.end::
; How many objects start in each band of 16 lines.
wBands: ds (LCD_HEIGHT + OBJECT_TOP) / 16
.end
wObjectsEnd: db
; Where drawing starts after the hero, counted from FIRST_ACTOR.
wFirstDrawn: db

SECTION "engine/video/drawing", HRAM
; The low byte of the address just past the objects to draw.
hShapeEnd:    db
hFirstTile:   db
hAttributes:  db
hMirrorX:     db

DEF OTHER_ACTORS EQU HERO - FIRST_ACTOR
; Shares no factor with the number of slots, so that each comes first in turn.
DEF FLICKER_STRIDE EQU 5
ASSERT OTHER_ACTORS % FLICKER_STRIDE != 0
; Scanlines that counting objects, and the rest of a tick after it, may take.
DEF COUNTING_LINES EQU 16
; The inverse shades on a DMG, and another palette in colour.
DEF FLASH_ATTRIBUTES EQU %0001_0100

SECTION "engine/video/Sprites", ROM0
; Clobbers: all
Sprites_Draw::
	ld de, wObjects
	ld h, HERO
	call Sprite_Draw
	ld a, [wFirstDrawn]
	add FIRST_ACTOR
	push af
	ld c, HERO
	call DrawSlots
	pop bc
	ld c, b
	ld a, FIRST_ACTOR
	call DrawSlots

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

	; The console shows the first ten objects of a line. Only where there may be more does the order of the actors
	; change from frame to frame, so that they flicker rather than vanish, and are steady otherwise.
	ld a, e
	cp OBJECTS_PER_LINE * OBJECT_BYTES + 1
	ret c
	cp LOW(wObjects.end)
	jr z, .rotate
	; With no time left to count, flickering for a frame is better than missing one.
	ldh a, [rLY]
	sub LCD_HEIGHT - COUNTING_LINES
	cp COUNTING_LINES
	jr c, .rotate
	ld l, LOW(wBands)
	ld b, wBands.end - wBands
	call Memory_Clear
.count
	ld a, e
	sub OBJECT_BYTES
	ld e, a
	jr c, .counted
	ld a, [de]
	swap a
	and $0F
	add LOW(wBands)
	ld l, a
	inc [hl]
	jr .count
.counted
	ld l, LOW(wBands)
	ld b, wBands.end - wBands - 1
.band
	ld a, [hli]
	add [hl]
	cp OBJECTS_PER_LINE + 1
	jr nc, .rotate
	dec b
	jr nz, .band
	ret
.rotate
	ld l, LOW(wFirstDrawn)
	ld a, [hl]
	sub FLICKER_STRIDE
	jr nc, .rotated
	add OTHER_ACTORS
.rotated
	ld [hl], a
	ret

; Draws the actors from page a up to just before page c.
DrawSlots:
	ld h, a
	ld l, ACTOR_KIND
.slot
	cp c
	ret z
	ld a, [hl]
	and a
	jr z, .next
	push bc
	push hl
	call Sprite_Draw
	pop hl
	pop bc
.next
	inc h
	ld a, h
	jr .slot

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
	push de
	call Animation_Advance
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
	xor [hl]
	and OBJECT_MIRRORED
	ld b, a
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
