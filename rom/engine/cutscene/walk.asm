; Cartwright engine 2
; Walking an actor to a cell. It goes from the middle of one cell to the next, and nothing on the way can stop it.

INCLUDE "cartwright-private.inc"

IF ENGINE_HAS_WALKS
; No way is planned yet, since the actor has still to reach the middle of its cell.
DEF WALK_BEGINS  EQU $F0
DEF MIDDLE       EQU $80
; In sixteenths of a pixel a tick: for an actor with no speed, and while a scene is skipped.
DEF USUAL_SPEED   EQU 16
DEF HURRIED_SPEED EQU 127

	word_operator Moving
	call Script_ReadActor
	ret z
	push de
	call Role_Find
	IF ENGINE_HAS_PICTURES
		call nz, ArriveIfUnseen
	ENDC
	pop de
	ld hl, 0
	ret z
	inc l
	ret

IF ENGINE_HAS_PICTURES
; Nothing moves behind a picture, so an actor that a script waits for is put there at once.
; In:  de = the role of actor h, which is walking
; Out: z if it has arrived
ArriveIfUnseen:
	ldh a, [hPicture]
	cp 1
	ret c
	xor a
	ld [de], a
	inc e
	inc e
	ld a, [de]
	ld b, a
	inc e
	ld a, [de]
	and (1 << CELL_BESIDE_BIT) - 1
	ld d, a
	ld c, MIDDLE
	ld e, c
	push hl
	call Map_Cell
	pop hl
	call nc, Actor_Place
	call Actor_Stop
	xor a
	ret
ENDC

SECTION "engine/cutscene/Walk", ROM0
; Its operands are an actor and a cell.
Command_Send::
	call Script_ReadActor
	push hl
	call Script_ReadCell
	ld b, h
	ld c, l
	pop hl
	ret z
	ld a, h
	and a
	ret z
	ld l, ACTOR_KIND
	ld a, [hl]
	ASSERT UNSEEN_KIND == $FF
	inc a
	ret z
	ld l, ACTOR_BUMPED
	ld [hl], 0
	push de
	call Role_Find
	ld a, WALK_BEGINS
	ld [de], a
	ASSERT ROLE_COLUMN == 2 && ROLE_ROW == 3 && ROLE_PATH == 4
	inc e
	inc e
	ld a, c
	ld [de], a
	inc e
	ld a, b
	ld [de], a
	pop de
	ret

; Moves an actor for one tick, if it is walking to a cell.
; In:       h = the actor
; Out:      c if it has been moved, and so takes no other step
; Clobbers: af, bc, de, l
Walk_Step::
	call Role_Find
	ret z
	IF BANKED
		far_call Step
		ret
		SECTION "engine/cutscene/Step", ROMX
	ELSE
		fall_through Step
	ENDC
Step:
	IF USE_SIDEVIEW
		ld b, a
		test_field GRAVITY
		jp nz, StepAlongTheGround
		ld a, b
	ENDC
	cp WALK_BEGINS
	jr c, .onPath
	ld b, DIR_RIGHT / 4
	ld l, ACTOR_SUB_X
	ld a, [hl]
	cp MIDDLE
	jr nz, .towardsMiddle
	ld b, DIR_DOWN / 4
	ld l, ACTOR_SUB_Y
	ld a, [hl]
	cp MIDDLE
	jr z, Plan
.towardsMiddle
	ld a, b
	jr c, Move
	add 2
	jr Move

.onPath
	set 2, e
	ld a, [de]
	and %11
	call Move
	ld a, [hl]
	cp MIDDLE
	scf
	ret nz
	call Role_Find
	dec a
	ld [de], a
	and $0F
	jr z, Plan
	push hl
	ld h, d
	ld a, e
	or ROLE_PATH + 3
	ld b, 2
.shift
	ld l, a
	REPT 4
		rr [hl]
		dec l
	ENDR
	dec b
	jr nz, .shift
	pop hl
	scf
	ret

; In:  de = the role of actor h, which has no steps left
; Out: c
Plan:
	ld a, [de]
	sub $10
	jr c, Arrive
	ld [de], a
	push hl
	push de
	call Path_Find
	pop de
	pop hl
	and a
	jr z, Arrive
	ld b, a
	ld a, [de]
	or b
	ld [de], a
	scf
	ret

; In:  de = the role of actor h
; Out: c
Arrive:
	xor a
	ld [de], a
	ld l, ACTOR_VX
	ld [hl], a
	ld l, ACTOR_VY
	ld [hl], a
	call Actor_Stop
	scf
	ret

; Moves actor h in the direction 4 * a, but not past the middle of a cell.
; Out: hl = the low byte of the position that has changed, c
Move:
	ld c, a
	add a
	add a
	ld l, ACTOR_DIR
	ld [hl], a
	call Actor_Face
	; Any velocity to steer to shows the actor as walking.
	ld l, ACTOR_TARGET_VX
	ld [hl], 1
	call ReadSpeed
	ld l, ACTOR_SUB_X
	bit 0, c
	jr z, .axisKnown
	ld l, ACTOR_SUB_Y
.axisKnown
	ld a, [hl]
	sub MIDDLE
	jr z, .stepKnown
	bit 1, c
	jr nz, .wayKnown
	negate
.wayKnown
	cp b
	jr nc, .stepKnown
	ld b, a
.stepKnown
	ld a, [hl]
	bit 1, c
	jr nz, .back
	add b
	ld [hli], a
	jr nc, .moved
	inc [hl]
	jr .moved
.back
	sub b
	ld [hli], a
	jr nc, .moved
	dec [hl]
.moved
	dec l
	scf
	ret

; Out: b = the speed at which actor h walks
ReadSpeed:
	ld b, HURRIED_SPEED
	test_skipping ret z
	ld l, ACTOR_SPEED
	ld b, [hl]
	ld a, b
	dec a
	cp HURRIED_SPEED
	ret c
	ld b, USUAL_SPEED
	ret

IF USE_SIDEVIEW
; An actor that falls only steers towards the cell's column, until it is there or meets a wall.
; In:  de = the role of actor h
; Out: nc
StepAlongTheGround:
	ld l, ACTOR_BUMPED
	bit BUMPED_X_BIT, [hl]
	jr nz, .arrive
	inc e
	inc e
	ld a, [de]
	ld l, ACTOR_X
	sub [hl]
	jr z, .arrive
	ld c, DIR_RIGHT
	jr nc, .sideKnown
	ld c, DIR_LEFT
	negate
.sideKnown
	ld l, ACTOR_DIR
	ld [hl], c
	dec a
	jr nz, .steer
	inc e
	ld a, [de]
	bit CELL_BESIDE_BIT, a
	jr nz, .arrive
.steer
	call Actor_Face
	call ReadSpeed
	ld a, c
	call Direction_Velocity
	call Actor_Steer
	and a
	ret
.arrive
	call Role_Find
	call Arrive
	and a
	ret
ENDC
ENDC
