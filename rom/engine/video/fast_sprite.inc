; Cartwright engine 2
; DrawSlots for a cartridge with bytes to spare. Included by sprite.asm.
;
; It shows what Sprite_Draw does. The commonest case is written out here: a sprite of two objects, whose actor is on the
; screen and keeps its pose.

; Writes the two objects of the shape at hl to de. With `cpl` it mirrors them.
MACRO draw_pair
	REPT 2
		ld a, [hli]
		add b
		ld [de], a
		inc e
		ld a, [hli]
		\#
		add c
		ld [de], a
		inc e
		ldh a, [hFirstTile]
		add [hl]
		ld [de], a
		inc e
		inc hl
		ldh a, [hAttributes]
		xor [hl]
		ld [de], a
		inc e
		inc hl
	ENDR
ENDM

	ld h, a
	dec h
	ld a, c
	ldh [hEndSlot], a
	jr .next

.animate
	push de
	call Animation_Advance
	pop de
	jp .show
.stepEnds
	push de
	call Animation_Advance.nextStep
	pop de
	jp .show
.otherShape
	pop hl
.inFull
	push hl
	call .drawInFull
	jr .drawn
.drawInFull
	push de
	jp Sprite_Draw.animated
.end
	ld c, h
	ret

.mirrored
	; Mirrored, x becomes -8 - x, which is its complement less 7.
	sub 7
	ld c, a
	draw_pair cpl
.drawn
	pop hl
.noted
	ld b, HIGH(wDrawnEnds)
	ld c, h
	ld a, e
	ld [bc], a
.next
	ld l, ACTOR_KIND
.slot
	inc h
	ldh a, [hEndSlot]
	cp h
	jr z, .end
	ld a, [hl]
	and a
	jr z, .slot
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
	jp nz, .animate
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
	xor [hl]
	inc l
	ld c, a
	ld a, b
	xor [hl]
	or c
	jp nz, .animate
	ld l, ACTOR_STEP_TICKS
	dec [hl]
	jp z, .stepEnds

.show
	ld l, ACTOR_FLASH
	bit 1, [hl]
	jp nz, .inFull
	ld a, e
	cp LOW(wObjects.end) - OBJECT_BYTES
	jp nc, .inFull
	ld l, ACTOR_STEP
	ld a, [hli]
	ld c, a
	ld b, [hl]
	inc bc
	ld a, [bc]
	IF ENGINE_FRAME_STREAMS
		bit 0, a
		jp nz, .inFull
	ENDC
	ldh [hFirstTile], a
	inc bc
	ld a, [bc]
	ld l, ACTOR_MIRROR
	xor [hl]
	and OBJECT_MIRRORED
	ld c, a
	ld l, ACTOR_TINT
	xor [hl]
	ldh [hAttributes], a
	ld l, ACTOR_SCREEN_Y
	ld a, [hl]
	add OBJECT_TOP - SCREEN_BIAS
	cp LCD_HEIGHT + OBJECT_TOP
	jp nc, .inFull
	ld b, a
	ld l, ACTOR_SCREEN_X
	ld a, [hl]
	add OBJECT_LEFT - SCREEN_BIAS
	cp LCD_WIDTH + OBJECT_LEFT
	jp nc, .inFull
	push hl
	bit BITWIDTH(OBJECT_MIRRORED) - 1, c
	ld c, a
	ld l, ACTOR_SHAPE
	ld a, [hli]
	ld h, [hl]
	ld l, a
	ld a, [hli]
	jr nz, .isMirrored
	cp 2
	jp nz, .otherShape
	draw_pair
	jp .drawn
.isMirrored
	cp 2
	jp nz, .otherShape
	ld a, c
	jp .mirrored
