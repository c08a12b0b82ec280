; Velocity, gravity, and stopping at walls.
;
; Terrain is a grid of 8 pixels, and nothing moves 8 pixels in one step. So an actor need only look at the map
; when its leading edge is about to cross a line of that grid, and can never pass through a wall.

INCLUDE "engine.inc"

; Half a cell, in sixteenths of a pixel.
DEF GRID EQU $80

SECTION "engine/actor/moving", HRAM
hBlocking: db

SECTION "engine/actor/Move", ROM0
; Steers, falls and moves for one tick, and sets ACTOR_BUMPED and ACTOR_GROUNDED.
; In:       h = the actor
; Clobbers: af, bc, de, l
Actor_Move::
	ld l, ACTOR_BUMPED
	ld [hl], 0
	ld l, ACTOR_VX
	ld a, [hli]
	cp [hl]
	call nz, Accelerate
	and a
	call nz, ShiftAlongX
	jr nc, .vertically
	ld l, ACTOR_VX
	ld [hl], 0
	ld l, ACTOR_BUMPED
	ASSERT BUMPED_X_BIT == 0
	inc [hl]

.vertically
	IF USE_SIDEVIEW
		test_field GRAVITY
		jr nz, .fall
		ld l, ACTOR_GROUNDED
		ld [hl], a
	ENDC
	ld l, ACTOR_VY
	ld a, [hli]
	cp [hl]
	call nz, Accelerate
	and a
	ret z
.shiftY
	call ShiftAlongY
	ret nc
	ld l, ACTOR_BUMPED
	set BUMPED_Y_BIT, [hl]
.stopY
	ld l, ACTOR_VY
	ld [hl], 0
	ret

	IF USE_SIDEVIEW
.fall
		ld b, a
		; The floor is the costliest thing to look for, so those that stand on it look only every fourth tick.
		test_field GROUNDED
		jr z, .pull
		ld l, ACTOR_VY
		ldh a, [hPhase]
		xor h
		and 3
		jr z, .pull
		ld a, h
		cp HERO
		jr z, .pull
		ld a, [hl]
		and a
		ret z
.pull
		ld l, ACTOR_GROUNDED
		ld [hl], 0
		; With the sign bit turned over, velocities compare as unsigned bytes.
		ld a, [wMovement + MOVEMENT_FALL_SPEED]
		xor $80
		ld c, a
		ld l, ACTOR_VY
		ld a, [hl]
		xor $80
		add b
		jr c, .fastest
		cp c
		jr c, .pulled
.fastest
		ld a, c
.pulled
		xor $80
		ld [hl], a
		ret z
		bit 7, a
		jr nz, .shiftY
		call ShiftAlongY
		ret nc
		ld l, ACTOR_GROUNDED
		inc [hl]
		jr .stopY
	ENDC

; Brings a velocity nearer its target, unless the actor is busy.
; In:       hl = ACTOR_TARGET_VX or ACTOR_TARGET_VY of an actor, a = the velocity
; Out:      a = the new velocity
; Clobbers: bc, de, l, flags
Accelerate:
	ld b, [hl]
	ld e, l
	ld d, a
	ldh a, [hIsBusy]
	and a
	ld a, d
	ret nz
	test_field ACCELERATION
	jr z, .arrive
	ld c, a
	ld a, d
	xor $80
	ld l, a
	ld a, b
	xor $80
	sub l
	jr c, .slower
	cp c
	jr c, .arrive
	ld a, d
	add c
	jr .store
.slower
	add c
	jr c, .arrive
	ld a, d
	sub c
	ld b, a
.arrive
	ld a, b
.store
	ld l, e
	dec l
	ld [hl], a
	ret

; Moves an actor along one axis, as far as the terrain lets it.
; In:       hl = ACTOR_SUB_X or ACTOR_SUB_Y of an actor, a = the distance, -127 to 127
; Out:      c if it was stopped
; Clobbers: af, bc, de, l
Actor_Shift::
	bit 0, l
	jr z, ShiftAlongX
ShiftAlongY:
	ld d, ACTOR_SUB_Y
	ld l, ACTOR_HALF_HEIGHT
	jr ShiftAlong
ShiftAlongX:
	ld d, ACTOR_SUB_X
	ld l, ACTOR_HALF_WIDTH
ShiftAlong:
	ld e, a
	ld b, [hl]
	ld a, b
	swap a
	and $F0
	ld l, d
	bit 7, e
	jr nz, .backward
	; The room between the leading edge and the next line of the grid.
	add [hl]
	negate
	ld c, a
	and GRID - 1
	cp e
	jr c, .reachesLine
.advance
	ld a, e
	add [hl]
	ld [hli], a
	bit 7, e
	jr nz, .borrow
	ret nc
	inc [hl]
	and a
	ret

.backward
	ld c, a
	ld a, [hl]
	sub c
	ld c, a
	and GRID - 1
	add e
	jr nc, .reachesLine
	ld a, e
	add [hl]
	ld [hli], a
.borrow
	ccf
	ret nc
	dec [hl]
	and a
	ret

.reachesLine
	; A line through the middle of a cell leads to nothing new, unless cells are split into quarters. The hero
	; looks all the same, so that it cannot walk on into a cell that has just closed on it.
	ASSERT GRID == 1 << 7
	bit 7, c
	jr z, .look
	res 7, c
	ld a, h
	cp HERO
	jr z, .look
	ld a, [wHasQuarters]
	and a
	jr z, .advance
.look
	ld a, c
	bit 7, e
	jr z, .signed
	xor a
	sub b
	ld b, a
	xor a
	sub c
.signed
	; Go up to the line, look across it, and only then go the rest of the way.
	ld c, e
	ld e, a
	ld a, c
	sub e
	ld c, a
	call .advance
	ld l, d
	ld e, c
	push de
	push hl
	call IsEdgeBlocked
	pop hl
	pop de
	jr nc, .advance
	ret

; Looks at the terrain all along one side of an actor's box, which lies on a line of the grid.
; In:       hl = ACTOR_SUB_X or ACTOR_SUB_Y of an actor, b = the side, in pixels from its centre
; Out:      c if it cannot go on
; Clobbers: all
IsEdgeBlocked:
	ld d, l
	ld l, ACTOR_BLOCKED_BY
	ld a, [hl]
	or TERRAIN_OUTSIDE
	ld e, a
	ld l, d
	ld a, b
	push af
	call Actor_Offset
	pop af
	add a
	jr nc, .forward
	dec bc
	IF USE_SIDEVIEW
		jr .across
.forward
		; Platforms and the tops of ladders stop what comes down onto the top of their cell.
		bit 0, d
		jr z, .across
		inc c
		dec c
		jr nz, .across
		ld a, h
		cp HERO
		ld a, [wHeroFloors]
		jr z, .floors
		ld a, e
		and TERRAIN_SOLID
		jr z, .across
		test_field GRAVITY
		jr z, .across
		ld a, TERRAIN_FLOORS
.floors
		or e
		ld e, a
	ELSE
.forward
	ENDC
.across
	ld a, e
	ldh [hBlocking], a
	; Only the hero may leave a screen that slides.
	ld a, h
	cp HERO
	jr z, .unfenced
	ldh a, [hArea + AREA_FLAGS]
	bit AREA_SCROLLS_BIT, a
	jr nz, .unfenced
	ld e, SCREEN_COLUMNS
	ldh a, [hReachLeft]
	bit 0, d
	jr z, .fence
	ld e, SCREEN_ROWS
	ldh a, [hReachTop]
.fence
	add b
	sub REACH_MARGIN
	cp e
	ccf
	ret c
.unfenced

	; The side runs from the centre less the other half size, to just before the centre plus it.
	push bc
	ld a, d
	and 1
	ASSERT ACTOR_HALF_HEIGHT == ACTOR_HALF_WIDTH | 1
	xor ACTOR_HALF_HEIGHT
	ld l, a
	ld e, [hl]
	ld a, d
	xor ACTOR_SUB_X ^ ACTOR_SUB_Y
	ld l, a
	ld a, e
	call Actor_Offset
	dec bc
	sla c
	rl b
	xor a
	sub e
	ld e, b
	call Actor_Offset
	; e = how many further squares of the grid it touches
	ld a, c
	add a
	ld a, b
	adc a
	cpl
	inc a
	add e
	inc a
	ldh [hScratch], a
	bit 0, d
	pop de
	jr nz, .alongX
	; Moving along x: swap, so that bc is x and de is y.
	push de
	ld d, b
	ld e, c
	pop bc
.alongY
	call .probe
	ret c
	ret z
	ld a, e
	add GRID
	ld e, a
	jr nc, .alongY
	inc d
	jr .alongY
.alongX
	call .probe
	ret c
	ret z
	ld a, c
	add GRID
	ld c, a
	jr nc, .alongX
	inc b
	jr .alongX

; Out: c if the terrain blocks; otherwise z if that was the last square
.probe
	call Map_Terrain
	ld hl, hBlocking
	and [hl]
	add $FF
	ret c
	ld l, LOW(hScratch)
	dec [hl]
	ret

; In:       hl = ACTOR_SUB_X or ACTOR_SUB_Y of an actor, a = signed pixels
; Out:      bc = the position that far from the actor
; Clobbers: af
Actor_Offset::
	ld b, a
	REPT 4
		sra b
	ENDR
	swap a
	and $F0
	add [hl]
	ld c, a
	inc l
	ld a, [hld]
	adc b
	ld b, a
	ret

SECTION "engine/actor/Probe", ROM0
; The terrain at an actor's centre.
Actor_Terrain::
	ld de, 0
; In:       h = an actor, d and e = signed pixels from its centre along x and y
; Out:      a = the terrain there
; Clobbers: bc, de, l, flags
Actor_Probe::
	push hl
	call Actor_Point
	call Map_Terrain
	pop hl
	ret

; The terrain just under an actor's box.
; In:       h = an actor, d = signed pixels from its centre along x
Actor_ProbeFloor::
	ld l, ACTOR_HALF_HEIGHT
	ld e, [hl]
	jr Actor_Probe

; In:       h = an actor, d and e = signed pixels from its centre along x and y
; Out:      bc and de = that position
; Clobbers: af, l
Actor_Point::
	ld l, ACTOR_SUB_Y
	ld a, e
	call Actor_Offset
	ld a, d
	ld d, b
	ld e, c
	ld l, ACTOR_SUB_X
	jp Actor_Offset

SECTION "engine/actor/Place", ROM0
; Keeps an attached actor where 16 ticks along its direction would take it from its parent.
; In:       h = the actor
; Out:      z if the parent is gone
; Clobbers: af, bc, de, l
Actor_FollowParent::
	ld l, ACTOR_TARGET_VX
	ld d, [hl]
	ld l, ACTOR_TARGET_VY
	ld e, [hl]
	push hl
	ld l, ACTOR_PARENT
	ld h, [hl]
	call Actor_Point
	test_field KIND
	pop hl
; In:       h = an actor, bc and de = its new position
; Clobbers: l
Actor_Place::
	ld l, ACTOR_SUB_X
	ld [hl], c
	ld l, ACTOR_X
	ld [hl], b
	ld l, ACTOR_SUB_Y
	ld [hl], e
	ld l, ACTOR_Y
	ld [hl], d
	ret

SECTION "engine/actor/Bounce", ROM0
; Mirrors an actor's direction in the wall that stopped it. One that stands also turns at ledges.
; In:       h = the actor
; Clobbers: af, bc, de, l
Actor_Bounce::
	test_field BUSY
	ret nz
	ld l, ACTOR_BUMPED
	ld b, [hl]
	IF USE_SIDEVIEW
		test_field GRAVITY
		jr z, .mirror
		bit BUMPED_X_BIT, b
		jr nz, .turn
		test_field GROUNDED
		ret z
		ldh a, [hPhase]
		xor h
		and 3
		ret nz
		test_field TARGET_VX
		ret z
		add a
		ld l, ACTOR_HALF_WIDTH
		ld a, [hl]
		jr nc, .look
		cpl
.look
		ld d, a
		call Actor_ProbeFloor
		and TERRAIN_SOLID | TERRAIN_FLOORS
		ret nz
.turn
		ld b, 1 << BUMPED_X_BIT
.mirror
	ENDC
	ld l, ACTOR_DIR
	ld a, [hl]
	bit BUMPED_X_BIT, b
	jr z, .notX
	cpl
	add DIR_LEFT + 1
.notX
	bit BUMPED_Y_BIT, b
	jr z, .notY
	negate
.notY
	and DIR_MASK
	ld [hl], a
	jp Actor_Go

SECTION "engine/actor/Jump", ROM0
; In:       h = an actor, a = how fast it leaves the ground
; Clobbers: af, l
Actor_Jump::
	negate
	ld l, ACTOR_VY
	ld [hl], a
	ld l, ACTOR_GROUNDED
	ld [hl], 0
	ret
