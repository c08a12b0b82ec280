; Cartwright engine 2
; The loop of Actors_Update for a cartridge with bytes to spare. Included by actor.asm.
;
; It plays exactly as Actor_Update does. The commonest turn is written out here: that of an actor that is awake, moves
; at a steady speed and meets nothing. At the first sign of anything else, Actor_Update goes on from there.

; Moves actor h along the axis given, whose half size is the one named next.
MACRO move_along
	ld l, ACTOR_TARGET_V\1
	ld a, [hld]
	ld [hl], a
	and a
	jr z, .moved\1
	ld e, a
	ld l, ACTOR_HALF_\2
	ld a, [hl]
	swap a
	and $F0
	ld l, ACTOR_SUB_\1
	bit 7, e
	jr nz, .back\1
	; c = the low byte of the leading edge's last point. It crosses a line of the grid if its top bit changes.
	add [hl]
	dec a
	ld c, a
	add e
	xor c
	add a
	jr c, .cross\1
	ld a, e
	add [hl]
	ld [hli], a
	jr nc, .moved\1
	inc [hl]
	jr .moved\1
.cross\1
	call CrossLine
	jr nc, .moved\1
	ld l, ACTOR_V\1
	ld [hl], 0
	ld l, ACTOR_BUMPED
	set BUMPED_\1_BIT, [hl]
	jr .moved\1
.back\1
	ld c, a
	ld a, [hl]
	sub c
	ld c, a
	add e
	xor c
	add a
	jr c, .cross\1
	ld a, e
	add [hl]
	ld [hli], a
	jr c, .moved\1
	dec [hl]
.moved\1
ENDM

; Goes on at a label of Actor_Update, and then with the next actor.
MACRO hand_over
	push hl
	call \1
	pop hl
	jr .next
ENDM

	ld h, HERO
	jr .next
.unusual
	ld l, ACTOR_KIND
	ld b, [hl]
	hand_over Actor_Update
.thought
	hand_over Actor_Update.thought
.shifted
	hand_over Actor_Update.shifted
.located
	hand_over Actor_Update.located
.think
	IF TAKES_TURNS
		call RunInTurn
	ELIF USE_SCRIPT
		call Script_Run
	ENDC
	; The script may have nudged it out of reach, or ended it.
	test_field ASLEEP
	jr nz, .thought
	test_field KIND
	jr nz, .move

.next
	ld l, ACTOR_KIND
.slot
	dec h
	ld a, h
	cp USE_SCRIPT * FIRST_HOOK_SLOT + !USE_SCRIPT * FIRST_ACTOR
	ret c
	ld b, [hl]
	inc b
	dec b
	jr z, .slot
	ldh [hSelf], a
	ASSERT UNSEEN_KIND == $FF
	inc b
	jr z, .unusual
	ld l, ACTOR_ASLEEP
	ld a, [hl]
	ld l, ACTOR_BUSY
	or [hl]
	inc l
	or [hl]
	jr nz, .unusual
	ldh [hIsBusy], a
	IF USE_SCRIPT
		test_skipping jr z, .think
		ld l, ACTOR_WAIT
		ld a, [hl]
		cp 2
		jr c, .think
		dec [hl]
	ENDC

.move
	IF ENGINE_HAS_SLOPES || ENGINE_HAS_CONVEYORS
		test_mode MODE_SLOPES | MODE_CONVEYORS
		jr nz, .thought
	ENDC
	ld l, ACTOR_TRAITS
	ld a, [hl]
	and TRAIT_ATTACHED
	ld l, ACTOR_ACCELERATION
	or [hl]
	IF USE_SIDEVIEW
		inc l
		or [hl]
	ENDC
	jr nz, .thought
	IF ENGINE_HAS_WALKS
		call Role_Find
		jr nz, .thought
		xor a
	ENDC
	ld l, ACTOR_BUMPED
	IF USE_SIDEVIEW
		ld [hli], a
	ENDC
	ld [hl], a
	move_along X, WIDTH
	move_along Y, HEIGHT
	test_field BUMPED
	jp nz, .shifted

	; As Actor_Locate, and b and c keep the place on the screen.
	ld l, ACTOR_SUB_X
	load_pixel
	ld b, a
	ldh a, [hReachLeft]
	add [hl]
	cp REACH_COLUMNS
	jp nc, .shifted
	ldh a, [hViewLeft]
	add b
	ld b, a
	ld l, ACTOR_SCREEN_X
	ld [hli], a
	load_pixel
	ld c, a
	ldh a, [hReachTop]
	add [hl]
	cp REACH_ROWS
	jp nc, .shifted
	ldh a, [hViewTop]
	add c
	ld c, a
	ld l, ACTOR_SCREEN_Y
	ld [hl], a

	ld l, ACTOR_TRAITS
	ld a, [hl]
	and TRAIT_WEAPON | TRAIT_SOLID | TRAIT_PLATFORM
	IF ENGINE_HAS_FRAME_BOXES
		ld l, ACTOR_DAMAGE
		or [hl]
	ENDC
	jr nz, .meets
	; Boxes that are apart by this quick measure are apart by that of Actor_Overlap too.
	ld l, ACTOR_HALF_HEIGHT
	ld a, [wHero + ACTOR_HALF_HEIGHT]
	add [hl]
	ld e, a
	ld a, [wHero + ACTOR_SCREEN_Y]
	sub c
	add e
	srl a
	cp e
	jr nc, .isApart
	dec l
	ld a, [wHero + ACTOR_HALF_WIDTH]
	add [hl]
	ld e, a
	ld a, [wHero + ACTOR_SCREEN_X]
	sub b
	add e
	srl a
	cp e
	jr nc, .isApart
.meets
	scf
	jp .located
.isApart
	IF ENGINE_HAS_ENTER || ENGINE_HAS_DOORSTEPS
		ld l, ACTOR_TRIGGER
		bit TRIGGER_SPENT_BIT, [hl]
		jr nz, .meets
	ENDC
	jp .next

; Actor_Shift, for a move that takes the leading edge across a line of the grid.
; In: hl = ACTOR_SUB_X or ACTOR_SUB_Y of an actor, e = the distance, c = the low byte of that edge's last point
CrossLine:
	; Where all terrain comes in whole cells, and no screen has a fence, it is enough to look at a cell or two.
	ldh a, [hArea + AREA_FLAGS]
	and 1 << AREA_SCROLLS_BIT | 1 << AREA_QUARTERS_BIT | 1 << AREA_HAS_FORM_BIT
	cp 1 << AREA_SCROLLS_BIT
	jr nz, .inFull
	ld a, c
	xor e
	add a
	jr nc, .advance
	push de
	push hl
	push bc
	call .look
	pop bc
	pop hl
	pop de
	jr c, .inFull
	jr z, .advance
	; Up to the line.
	ld a, c
	cpl
	bit 7, e
	jr z, .roomKnown
	inc a
.roomKnown
	call .shift
	scf
	ret
.inFull
	ld a, e
	jp Actor_Shift
.advance
	ld a, e
.shift
	add_signed e
	and a
	ret

; Out: c if the answer needs a closer look; otherwise z if the cells beyond the line are open
.look
	ld a, [hli]
	bit 7, e
	jr nz, .backward
	ld d, a
	ld a, c
	cp d
	ld a, [hl]
	adc 1
	jr .lineKnown
.backward
	cp c
	ld a, [hl]
	sbc 1
.lineKnown
	ld b, a
	ld c, l
	ld l, ACTOR_HALF_WIDTH
	ld a, [hli]
	ld d, a
	or [hl]
	cp CELL_PIXELS
	ccf
	ret c
	; d = half of the leading side, and l its middle
	ld a, [hl]
	ld l, ACTOR_SUB_Y
	ASSERT ACTOR_X & 1 == 1 && ACTOR_Y & 1 == 0
	bit 0, c
	jr nz, .sideKnown
	ld a, d
	ld l, ACTOR_SUB_X
.sideKnown
	swap a
	ld d, a
	dec a
	add [hl]
	inc l
	ld a, [hld]
	adc 0
	ldh [hScratch], a
	ld a, [hli]
	sub d
	ld a, [hl]
	sbc 0
	ld l, ACTOR_BLOCKED_BY
	ld e, [hl]
	set 7, e
	ld d, a
	bit 0, c
	jr nz, .cell
	ld d, b
	ld b, a
.cell
	call Map_Cell
	ret c
	ld l, [hl]
	ld h, HIGH(wMetatileTerrain)
	ld a, [hl]
	and e
	; The top bit marks a one-way wall or a surface.
	add a
	ret c
	ret nz
	ldh a, [hScratch]
	bit 0, c
	jr z, .alongX
	sub d
	ret z
	inc d
	jr .cell
.alongX
	sub b
	ret z
	inc b
	jr .cell
