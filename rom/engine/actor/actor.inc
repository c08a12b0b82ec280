; Cartwright engine 2
; The fields of an actor. With h naming the actor, `ld l, ACTOR_HEALTH` points hl at its health.

INCLUDE "cartwright-interface/actor.inc"

; A position is a word: the cell in its high byte, and sixteenths of a pixel in its low byte.
ASSERT ACTOR_SUB_X & 1 == 0 && ACTOR_SUB_Y & 1 == 1, "bit 0 of a position's address tells its axis"

DEF wHero EQU HERO << 8

; Sets z if actor h lacks the trait. Clobbers l.
MACRO test_trait
	ld l, ACTOR_TRAITS
	bit BITWIDTH(TRAIT_\1) - 1, [hl]
ENDM

; Loads a field of actor h into a, and sets z if it is zero.
MACRO test_field
	ld l, ACTOR_\1
	ld a, [hl]
	and a
ENDM

; Ends a loop that counts a register down from HERO - 1 over the other actors. Clobbers af.
MACRO next_actor
	dec \1
	ld a, \1
	cp FIRST_ACTOR
	jr nc, \2
ENDM
