; Cartwright engine 2
; The hero seen from above: eight directions, sliding round corners, talking and pushing.
; Each routine is given h = HERO, keeps it, and clobbers the rest.

INCLUDE "cartwright-private.inc"

DEF NO_DIRECTION EQU $FF

IF USE_TOPDOWN || !BANKED
SECTION "engine/topdown/state", WRAM0
; The direction buttons being pushed against something, and for how long.
wPushedButtons: db
wPushTicks:     db

	movement_section "engine/topdown/Hero"
TopDown_Enter::
	ld l, ACTOR_SPEED
	ld a, [wMovement + MOVEMENT_WALK_SPEED]
	ld [hli], a
	ASSERT ACTOR_ACCELERATION == ACTOR_SPEED + 1
	ld a, [wMovement + MOVEMENT_WALK_ACCELERATION]
	ld [hl], a
	IF ENGINE_HAS_STEERING
		jp EnterSteering
	ELSE
		ret
	ENDC

TopDown_Control::
	IF ENGINE_HAS_ICE
		test_mode MODE_ICE
		jr z, .gripKnown
		ld a, [wMovement + MOVEMENT_WALK_ACCELERATION]
		ld l, ACTOR_ACCELERATION
		ld [hl], a
		call Surface_SlipOnIce
.gripKnown
	ENDC
	ld a, [wHeld]
	swap a
	and $0F
	push af
	ld hl, .directions
	rst AddToHL
	ld a, [hl]
	ld hl, wHero + ACTOR_DIR
	IF ENGINE_HAS_STEERING
		call Steer
		jr c, .steered
	ENDC
	cp NO_DIRECTION
	jr z, .stand
	ld [hl], a
	call Actor_Go
	jr .steered
.stand
	call Actor_Stop
.steered
	pop bc
	IF USE_SCRIPT
		call CountPush
	ENDC
	ld a, [wPressed]
	ASSERT BUTTON_A_BIT == 0
	rrca
	ret nc
	IF USE_SCRIPT
		ld a, TRIGGER_TALK
		call Contact_TriggerAhead
		ld h, HERO
		ret nc
	ENDC
	ld a, [wToolA]
	jp Hero_UseTool

; By the buttons down, up, left and right, as bits 3 to 0. Opposite buttons cancel.
.directions
	db NO_DIRECTION, 0, 8, NO_DIRECTION, 12, 14, 10, 12, 4, 2, 6, 4, NO_DIRECTION, 0, 8, NO_DIRECTION

IF USE_SCRIPT
; In: b = the direction buttons held
CountPush:
	ld de, wPushedButtons
	ld a, [de]
	cp b
	ld a, b
	ld [de], a
	inc de
	jr nz, .startAgain
	test_field BUMPED
	ret z
	ld a, [de]
	dec a
	ld [de], a
	ret nz
	ld a, TRIGGER_PUSH
	call Contact_TriggerAhead
	jr c, .pushed
	ld a, [wHero + ACTOR_FACE]
	add a
	add a
	ld l, ACTOR_DIR
	ld [hl], a
.pushed
	ld h, HERO
.startAgain
	ld a, [wMovement + MOVEMENT_PUSH_TICKS]
	ld [wPushTicks], a
	ret
ENDC

; Walking straight at a corner, the hero is eased a pixel a tick to whichever side is open.
TopDown_Move::
	call Actor_Move
	test_field BUMPED
	ret z
	test_field BUSY
	ret nz
	IF ENGINE_HAS_STEERING
		ld a, [wSteersFreely]
		and a
		ret z
	ENDC
	ld l, ACTOR_DIR
	ld a, [hl]
	and 3
	ret nz
	ld a, 1
	call .isOpen
	ld a, CELL_PIXELS
	jr z, .ease
	ld a, -1
	call .isOpen
	ret nz
	ld a, -CELL_PIXELS
.ease
	ld l, ACTOR_DIR
	bit 2, [hl]
	ld l, ACTOR_SUB_X
	jr nz, .shift
	ld l, ACTOR_SUB_Y
.shift
	call Actor_Shift
	; Easing round something is not pushing it.
	ret c
	ld l, ACTOR_BUMPED
	ld [hl], 0
	ret

; Looks just ahead of one of the hero's two leading corners.
; In:  a = 1 for the right or lower corner, -1 for the other
; Out: z if nothing blocks it there
.isOpen
	ld b, a
	ld l, ACTOR_DIR
	ld c, [hl]
	ld l, ACTOR_HALF_WIDTH
	bit 2, c
	jr nz, .vertical
	call .ahead
	ld d, a
	inc l
	call .beside
	ld e, a
	jr .probe
.vertical
	call .beside
	ld d, a
	inc l
	call .ahead
	ld e, a
.probe
	note_entered_side 2, c, 3, c
	call Actor_Probe
	ld b, a
	forget_entered_side
	ld l, ACTOR_BLOCKED_BY
	ld a, [hl]
	or TERRAIN_OUTSIDE
	and b
	ret
.ahead
	ld a, [hl]
	bit 3, c
	ret z
	cpl
	ret
.beside
	ld a, [hl]
	dec a
	bit 7, b
	ret z
	cpl
	ret

IF ENGINE_HAS_STEERING
	INCLUDE "movement/steering.inc"
ENDC
ENDC
