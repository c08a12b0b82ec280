; Cartwright engine 2
; Drawing the actors of an area that sets `scripts_per_tick`. Included by sprite.asm.
;
; The two objects of an actor's frame are kept as they are drawn, and only moved, until the step ends or something says
; that the actor may look different.

; More actors than this whose steps end together take their next ones a tick later. Which of them wait depends on
; the order of drawing, so none does where the rules depend on its frame.
DEF MOST_STEPS_IN_A_TICK EQU 4 + ENGINE_HAS_FRAME_BOXES * (HERO - FIRST_ACTOR)
; Scanlines that drawing the largest crowd, and the rest of a tick after it, may take.
DEF CROWD_LINES EQU 56
DEF KEPT_BYTES EQU 2 * OBJECT_BYTES

PUSHS "engine/video/crowd", WRAM0
; Each object's y and x are counted from its actor's place on the screen.
wKeptObjects: ds (HERO - FIRST_ACTOR) * KEPT_BYTES
POPS

PUSHS "engine/video/crowd steps", WRAM0
wStepsLeft:  db
wNextToDoubt: db
POPS

; Leaves in a the low byte of the address of the objects that are kept for actor h.
MACRO find_kept_objects
	ld a, h
	ASSERT KEPT_BYTES == 8
	add a
	add a
	add a
	add LOW(wKeptObjects - FIRST_ACTOR * KEPT_BYTES)
ENDM

; Another actor's script or a game's own assembly may change an actor unnoticed. So one is looked at afresh in each
; frame, and all of them during a cutscene.
; Clobbers: af, hl
BeginCrowd:
	load_setting SCRIPTS_PER_TICK
	ret z
	ld hl, wStepsLeft
	IF !ENGINE_HAS_FRAME_BOXES
		; With little of the frame left, every step lasts a tick longer.
		ld [hl], 0
		ldh a, [rLY]
		sub LCD_HEIGHT - CROWD_LINES
		cp CROWD_LINES
		jr c, .inCutscene
	ENDC
	ld a, MOST_STEPS_IN_A_TICK
	ld [hli], a
	ld a, [hl]
	sub 1
	jr nc, .doubt
	ld a, HERO - 1 - FIRST_ACTOR
.doubt
	ld [hl], a
	add FIRST_ACTOR
	ld h, a
	forget_objects
.inCutscene
	ld a, [wLocked]
	and a
	ret z
	ld hl, (HERO - 1) << 8 | ACTOR_STEP_TICKS
.actor
	res ENGINE_OBJECTS_KEPT_BIT, [hl]
	next_actor h, .actor
	ret

; As DrawSlots.
DrawCrowd:
	ld h, a
	dec h
	ld a, c
	ldh [hEndSlot], a
	jr .next
.end
	ld c, h
	ret

.isStale
	cp 1 << ENGINE_OBJECTS_KEPT_BIT
	jr c, .refresh
	ld a, [wStepsLeft]
	sub 1
	jr c, .draw
	ld [wStepsLeft], a
.refresh
	call KeepObjects
	jr nc, .draw
	jr .noted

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
	test_field ASLEEP
	jr nz, .noted
	ld l, ACTOR_STEP_TICKS
	ld a, [hl]
	cp 1 << ENGINE_OBJECTS_KEPT_BIT | 2
	jr c, .isStale
	dec [hl]
.draw
	ld l, ACTOR_SCREEN_Y
	ld b, [hl]
	ld l, ACTOR_SCREEN_X
	ld c, [hl]
	; An object beside the screen would count against the ten of its line.
	ld a, c
	sub SCREEN_BIAS - CELL_PIXELS
	cp LCD_WIDTH + 2 * CELL_PIXELS
	jr nc, .noted
	ld a, e
	cp LOW(wObjects.end) - OBJECT_BYTES
	jr nc, .isFull
	find_kept_objects
	push hl
	ld l, a
	ld h, HIGH(wKeptObjects)
	REPT 2
		ld a, [hli]
		add b
		ld [de], a
		inc e
		ld a, [hli]
		add c
		REPT 2
			ld [de], a
			inc e
			ld a, [hli]
		ENDR
		ld [de], a
		inc e
	ENDR
	pop hl
.noted
	ld b, HIGH(wDrawnEnds)
	ld c, h
	ld a, e
	ld [bc], a
	jr .next
.isFull
	; One object may be left. Objects that are all in use tell Sprites_Draw that actors must take turns.
	call z, DrawAnimated
	jr .noted

; Brings actor h's animation up to date, and keeps its objects. Keeps h.
; In:  de = the next free object
; Out: c if it is not one whose objects can be kept, and has been drawn instead
KeepObjects:
	test_field SPRITE
	scf
	ret z
	ld b, a
	map_sprite_page
	push de
	ld l, ACTOR_STEP_TICKS
	bit ENGINE_OBJECTS_KEPT_BIT, [hl]
	jr z, .mayHaveChanged
	call Animation_Advance.nextStep
	jr .animated
.mayHaveChanged
	call Animation_Advance
.animated
	; The last step of an animation that holds has no end.
	ld l, ACTOR_STEP_TICKS
	ld a, [hl]
	and STEP_TICKS
	ld [hl], a
	ld l, ACTOR_FLASH
	ld a, [hl]
	IF USE_SIDEVIEW
		ld l, ACTOR_GRAVITY
		or [hl]
	ELSE
		and a
	ENDC
	jr nz, .changesByItself
	ld l, ACTOR_STEP
	ld a, [hli]
	ld c, a
	ld a, [hli]
	ld b, a
	ld a, [hli]
	ld e, a
	ld a, [hli]
	ld d, a
	ld a, [de]
	cp 2
	jr nz, .changesByItself
	inc bc
	ld a, [bc]
	IF ENGINE_FRAME_STREAMS
		bit 0, a
		jr nz, .changesByItself
	ENDC
	ldh [hFirstTile], a
	inc bc
	ld a, [bc]
	ASSERT ACTOR_MIRROR == ACTOR_STEP + 4
	xor [hl]
	and OBJECT_MIRRORED
	ld b, a
	ld l, ACTOR_TINT
	xor [hl]
	ldh [hAttributes], a
	; Mirrored, x becomes -8 - x, which is its complement less 7.
	ld a, b
	add $100 - OBJECT_MIRRORED
	sbc a
	ld b, a
	and -7
	add OBJECT_LEFT - SCREEN_BIAS
	ld c, a
	ld l, ACTOR_STEP_TICKS
	set ENGINE_OBJECTS_KEPT_BIT, [hl]
	find_kept_objects
	push hl
	ld h, d
	ld l, e
	inc hl
	ld e, a
	ld d, HIGH(wKeptObjects)
	call .keep
	call .keep
	pop hl
	pop de
	and a
	ret
.keep
	ld a, [hli]
	add OBJECT_TOP - SCREEN_BIAS
	ld [de], a
	inc e
	ld a, [hli]
	xor b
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
	ret
.changesByItself
	pop de
	call DrawAnimated
	scf
	ret

; Sprite_Draw, for an actor whose animation is up to date. Keeps h.
DrawAnimated:
	IF BANKED && ENGINE_SPRITE_PAGE_BITS < 8
		ld l, ACTOR_SPRITE
		ld b, [hl]
		map_sprite_page
	ENDC
	push hl
	call .draw
	pop hl
	ret
.draw
	push de
	jp Sprite_Draw.animated
