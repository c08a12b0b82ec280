; Cartwright engine 2
; DrawSlots for a cartridge with bytes to spare. Included by sprite.asm.
;
; It draws exactly what Sprite_Draw does. The commonest case is written out here: a sprite of two objects that is in the
; middle of a step.

; Writes the object at hl to de, if it is on the screen, and goes on to the next. `sub` mirrors it, and `add` does not.
MACRO draw_object
	ld a, [hli]
	add b
	cp LCD_HEIGHT + OBJECT_TOP
	jr nc, \2
	ld [de], a
	ld a, c
	\1 [hl]
	cp LCD_WIDTH + OBJECT_LEFT
	jr nc, \2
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
ENDM

; Draws the two objects of the shape at hl, and goes on at the label given.
MACRO draw_pair
	draw_object \1, .skipFirst\@
.second\@
	inc hl
	draw_object \1, \2
	jr \2
.skipFirst\@
	inc hl
	inc hl
	jr .second\@
ENDM

	push bc
	ld h, a
	dec h
	jr .next

.animate
	push de
	call Animation_Advance
	pop de
	jr .show
.stepEnds
	inc [hl]
	jr .animate
.inFull
	push hl
	call .drawInFull
	jp .drawn
.drawInFull
	push de
	jp Sprite_Draw.animated

.noted
	ld b, HIGH(wDrawnEnds)
	ld c, h
	ld a, e
	ld [bc], a
.next
	pop bc
	ld l, ACTOR_KIND
.slot
	inc h
	ld a, h
	cp c
	ret z
	ld a, [hl]
	and a
	jr z, .slot
	push bc
	IF ENGINE_HAS_FRONT
		ld l, ACTOR_BLOCKED_BY
		bit IN_FRONT_BIT, [hl]
		jr nz, .next
	ENDC
	test_field SPRITE
	jr z, .noted
	ld b, a
	test_field ASLEEP
	jr nz, .noted

	; As Animation_Advance begins.
	ld l, ACTOR_POSE
	or [hl]
	IF USE_SIDEVIEW
		ld l, ACTOR_GRAVITY
		or [hl]
	ENDC
	jr nz, .animate
	ld l, ACTOR_TARGET_VX
	ld a, [hl]
	ld l, ACTOR_TARGET_VY
	or [hl]
	jr z, .posed
	ld a, MOTION_WALK
.posed
	ld l, ACTOR_LOOKS_LEFT
	xor [hl]
	add a
	add a
	dec l
	or [hl]
	ld l, ACTOR_SHOWN_POSE
	cp [hl]
	jr nz, .animate
	inc l
	ld a, b
	cp [hl]
	jr nz, .animate
	ld l, ACTOR_STEP_TICKS
	dec [hl]
	jr z, .stepEnds

.show
	ld l, ACTOR_FLASH
	ld a, e
	cp LOW(wObjects.end) - OBJECT_BYTES
	jr nc, .inFull
	bit 1, [hl]
	jr nz, .inFull
	ld l, ACTOR_STEP
	ld a, [hli]
	ld c, a
	ld a, [hli]
	ld b, a
	inc bc
	ld a, [bc]
	IF ENGINE_FRAME_STREAMS
		bit 0, a
		jr nz, .inFull
	ENDC
	ldh [hFirstTile], a
	inc bc
	ld a, [bc]
	ASSERT ACTOR_SHAPE == ACTOR_STEP + 2 && ACTOR_MIRROR == ACTOR_SHAPE + 2
	ld c, [hl]
	inc l
	ld b, [hl]
	inc l
	xor [hl]
	and OBJECT_MIRRORED
	push hl
	push bc
	ld c, a
	ld l, ACTOR_TINT
	xor [hl]
	ldh [hAttributes], a
	ld l, ACTOR_SCREEN_Y
	ld a, [hl]
	add OBJECT_TOP - SCREEN_BIAS
	ld b, a
	ld l, ACTOR_SCREEN_X
	ld a, [hl]
	pop hl
	bit BITWIDTH(OBJECT_MIRRORED) - 1, c
	jr nz, .mirrored
	add OBJECT_LEFT - SCREEN_BIAS
	ld c, a
	ld a, [hli]
	cp 2
	jr nz, .otherShape
	draw_pair add, .drawn
.otherShape
	pop hl
	jp .inFull
.drawn
	pop hl
	jp .noted
.mirrored
	; Mirrored, x becomes -8 - x.
	add OBJECT_LEFT - SCREEN_BIAS - 8
	ld c, a
	ld a, [hli]
	cp 2
	jr nz, .otherShape
	draw_pair sub, .drawn
