; Cartwright engine 2
; Directions, in sixteenths of a turn, and the velocities that they give.

INCLUDE "cartwright-private.inc"

; Returns what Math_Scale gives for b and a constant, with its loop written out. b must be in a too.
MACRO return_scaled
	srl a
	FOR PLACE, TZCOUNT(\1) + 1, 8
		IF \1 >> PLACE & 1
			add b
			rra
		ELSE
			srl a
		ENDC
	ENDR
	ret
ENDM

SECTION "engine/actor/Direction", ROM0
; Sets an actor moving along its direction.
; In:       h = the actor
; Clobbers: af, bc, de, l
Actor_Go::
	call Actor_Face
	ld l, ACTOR_SPEED
	ld b, [hl]
	ld l, ACTOR_DIR
	ld a, [hl]
	call Direction_Velocity
	jr Actor_Steer

; In:       h = the actor
; Clobbers: af, de, l
Actor_Stop::
	ld de, 0
; Gives an actor the velocity to accelerate to. One that is busy does not steer, so it takes it at once.
; In:       h = the actor, d and e = its velocity along x and y
; Clobbers: af, l
Actor_Steer::
	forget_objects
	ld l, ACTOR_TARGET_VX
	ld [hl], d
	ld l, ACTOR_TARGET_VY
	ld [hl], e
	test_field BUSY
	ret z
	ld l, ACTOR_VX
	ld [hl], d
	test_field GRAVITY
	ret nz
	ld l, ACTOR_VY
	ld [hl], e
	ret

; In:       a = a direction, b = a speed
; Out:      d and e = the velocity along x and y
; Clobbers: af, c
Direction_Velocity::
	ld e, a
	add DIR_DOWN
	call .sine
	ld d, a
	ld a, e
	call .sine
	ld e, a
	ret
.sine
	bit 3, a
	jr z, .halfTurn
	call .halfTurn
	negate
	ret
.halfTurn
	and 7
	ret z
	sub DIR_DOWN
	jr nc, .offVertical
	negate
.offVertical
	ld c, a
	ld a, b
	ret z
	; The cosines of one, two and three sixteenths of a turn, in 256ths.
	IF DEF(ACTORS_HAVE_ROOM)
		dec c
		jr z, .nearly
		dec c
		jr z, .halfway
		return_scaled 98
.halfway
		return_scaled 181
.nearly
		return_scaled 237
	ELSE
		ld a, 237
		dec c
		jr z, .scale
		ld a, 181
		dec c
		jr z, .scale
		ld a, 98
.scale
		jp Math_Scale
	ENDC

; Turns an actor to the nearest of the four ways. Halfway between two, it keeps the one that it has.
; In:       h = the actor
; Clobbers: af, b, l
Actor_Face::
	ld l, ACTOR_DIR
	ld a, [hli]
	ld b, a
	ASSERT ACTOR_FACE == ACTOR_DIR + 1
	ld a, [hl]
	add a
	add a
	sub b
	add 2
	and DIR_MASK
	cp 5
	jr c, .faced
	; From any other way, a diagonal shows the side.
	ld a, b
	bit 2, a
	jr z, .round
	inc a
.round
	inc a
	rrca
	rrca
	and %11
	ld [hl], a
.faced
	ld a, b
	add DIR_DOWN
	ld b, a
	and 7
	ret z
	ld a, b
	add a
	add a
	ASSERT OBJECT_MIRRORED == DIR_LEFT << 2
	and OBJECT_MIRRORED
	ASSERT ACTOR_LOOKS_LEFT == ACTOR_FACE + 1
	inc l
	ld [hl], a
	ret

SECTION "engine/actor/Aim", ROM0
; Turns an actor's direction to the hero.
; In:       h = the actor
; Clobbers: af, bc, de, l
Actor_Aim::
	call Actor_DirectionToHero
	ld l, ACTOR_DIR
	ld [hl], a
	ret

SECTION "engine/actor/DirectionToHero", ROM0
; In:       h = an actor
; Out:      b and c = the pixels to the hero along x and y; bit 1 of e is set if it is to the left, bit 0 if above
; Clobbers: af, l
Actor_MeasureToHero::
	ld a, [wHero + ACTOR_SCREEN_X]
	ld l, ACTOR_SCREEN_X
	call .axis
	ld b, c
	ld a, [wHero + ACTOR_SCREEN_Y]
	ld l, ACTOR_SCREEN_Y
.axis
	sub [hl]
	jr nc, .apart
	negate
.apart
	ld c, a
	rl e
	ret

; In:       h = an actor
; Out:      a = the direction
; Clobbers: bc, de, l, flags
Actor_DirectionToHero::
	call Actor_MeasureToHero
	ld a, b
	cp c
	jr nc, .shallow
	ld b, c
	ld c, a
	call .octant
	cpl
	add DIR_DOWN + 1
	jr .quadrant
.shallow
	call .octant
.quadrant
	rr e
	jr nc, .below
	negate
.below
	rr e
	jr nc, .right
	cpl
	add DIR_LEFT + 1
.right
	and DIR_MASK
	ret

; Gives 0, 1 or 2 as the smaller distance c passes a quarter and three quarters of the larger, b.
.octant
	ld d, b
	srl d
	srl d
	ld a, d
	cp c
	ld a, 0
	ret nc
	ld a, b
	sub d
	cp c
	ld a, 1
	adc 0
	ret
