; Cartwright engine 2
; Drawing actors in the order of their feet. Only a console with colour lets the order decide which is in front.

INCLUDE "cartwright-private.inc"

IF ENGINE_HAS_FEET_ORDER
SECTION "engine/movement/order", WRAM0
; While this counts down, actors take turns on a full line instead.
wTicksInTurns:: db

	movement_section "engine/movement/Order"
; Fills ENGINE_DRAW_ORDER, or leaves it empty if the actors are to be drawn by their slots.
; Clobbers: af, bc, hl
Order_Sort::
	xor a
	ld [ENGINE_DRAW_ORDER], a
	ld hl, wTicksInTurns
	or [hl]
	jr z, .haveRoom
	dec [hl]
	ret
.haveRoom
	ldh a, [hIsColour]
	and a
	ret z
	IF USE_SIDEVIEW
		ld a, [wSideView]
		and a
		ret nz
	ENDC
	IF ENGINE_HAS_POINTER
		test_mode MODE_POINTER
		ret nz
	ENDC
	push de
	ld h, HERO
.actor
	test_field KIND
	jr z, .next
	ld l, ACTOR_SCREEN_Y
	ld a, [hl]
	ld l, ACTOR_HALF_HEIGHT
	add [hl]
	ld c, a
	ld b, h
	push hl
	call .insert
	pop hl
.next
	next_actor h, .actor
	pop de
	ret

; In: b = an actor, c = the line of its feet
.insert
	ld hl, ENGINE_DRAW_ORDER
.nearer
	ld a, [hli]
	and a
	jr z, .place
	ld a, [hli]
	cp c
	jr nc, .nearer
	dec l
.place
	dec l
.shift
	ld d, [hl]
	ld [hl], b
	inc b
	dec b
	ret z
	inc l
	ld e, [hl]
	ld [hl], c
	inc l
	ld b, d
	ld c, e
	jr .shift
ENDC
