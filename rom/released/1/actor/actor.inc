; The fields of an actor. With h naming the actor, `ld l, ACTOR_HEALTH` points hl at its health.

DEF HERO        EQU $DF
DEF FIRST_ACTOR EQU $CC
DEF wHero       EQU HERO << 8

RSSET $C0
; A copy of the kind's record.
DEF ACTOR_SPRITE       RB
DEF ACTOR_TINT         RB
DEF ACTOR_HALF_WIDTH   RB
DEF ACTOR_HALF_HEIGHT  RB
DEF ACTOR_TRAITS       RB
DEF ACTOR_TRIGGER      RB
DEF ACTOR_BLOCKED_BY   RB
DEF ACTOR_ELEMENTS     RB
DEF ACTOR_DAMAGE       RB
DEF ACTOR_SPEED        RB
DEF ACTOR_ACCELERATION RB
DEF ACTOR_GRAVITY      RB
DEF ACTOR_DROP         RB
DEF ACTOR_SCRIPT       RW
DEF ACTOR_EVENT        RW
DEF ACTOR_HEALTH       RB

DEF ACTOR_KIND         RB ; 0 for a free slot, or UNSEEN_KIND
DEF ACTOR_DIR          RB
DEF ACTOR_FACE         RB ; a quarter of DIR, rounded
DEF ACTOR_LOOKS_LEFT   RB ; OBJECT_MIRRORED if it last turned leftwards
DEF ACTOR_POSE         RB ; 0 to follow its movement, or a pose plus 1
DEF ACTOR_BUSY         RB
DEF ACTOR_FLASH        RB
DEF ACTOR_BUMPED       RB ; BUMPED_*
DEF ACTOR_GROUNDED     RB
DEF ACTOR_OBJECT       RB ; its place in the area's objects, from 1, or 0
DEF ACTOR_FLAG         RB
DEF ACTOR_PARENT       RB
DEF ACTOR_SHOWN_POSE   RB ; with its view
DEF ACTOR_SHOWN_SPRITE RB

; The two axes are alike, so that one routine serves both. Bit 0 of SUB_X or SUB_Y tells which it is.
DEF ACTOR_SUB_X        RB
DEF ACTOR_X            RB
DEF ACTOR_VX           RB
DEF ACTOR_TARGET_VX    RB
DEF ACTOR_SCREEN_X     RB
DEF ACTOR_SUB_Y        RB
DEF ACTOR_Y            RB
DEF ACTOR_VY           RB
DEF ACTOR_TARGET_VY    RB
DEF ACTOR_SCREEN_Y     RB

DEF ACTOR_WAIT         RB
DEF ACTOR_THREAD       RB 0
DEF ACTOR_NEXT_COMMAND RW ; an address, or 0 when no script runs
DEF ACTOR_DEPTH        RB ; bytes in RETURNS, and IN_EVENT_BIT
DEF ACTOR_RETURNS      RW 3
DEF ACTOR_ROUNDS       RB 2
DEF ACTOR_A            RB
DEF ACTOR_B            RB
DEF THREAD_SIZE        EQU _RS - ACTOR_THREAD

DEF ACTOR_STEP_TICKS   RB
DEF ACTOR_FIRST_STEP   RB ; the low byte of its address
DEF ACTOR_STEP         RW
DEF ACTOR_SHAPE        RW
DEF ACTOR_MIRROR       RB
DEF ACTOR_ASLEEP       RB ; too far from the screen to act or be drawn
ASSERT _RS == $100, "an actor must end with its page: loops over its fields stop when l wraps"
ASSERT ACTOR_SUB_X & 1 == 0 && ACTOR_SUB_Y & 1 == 1

; An actor that only runs a script.
DEF UNSEEN_KIND  EQU $FF
DEF IN_EVENT_BIT EQU 7

DEF BUMPED_X_BIT EQU 0
DEF BUMPED_Y_BIT EQU 1

DEF TRAIT_SOLID    EQU $01
DEF TRAIT_PLATFORM EQU $02
DEF TRAIT_WEAPON   EQU $04
DEF TRAIT_FRAGILE  EQU $08
DEF TRAIT_BOUNCE   EQU $10
DEF TRAIT_HEAVY    EQU $20
DEF TRAIT_ATTACHED EQU $40
DEF TRAIT_TILE     EQU $80

RSRESET
DEF TRIGGER_START RB
DEF TRIGGER_TOUCH RB
DEF TRIGGER_TALK  RB
DEF TRIGGER_PUSH  RB
DEF TRIGGER_HIT   RB
DEF TRIGGER_DEATH RB

DEF DIR_RIGHT EQU 0
DEF DIR_DOWN  EQU 4
DEF DIR_LEFT  EQU 8
DEF DIR_UP    EQU 12
DEF DIR_MASK  EQU 15

RSRESET
DEF MOTION_IDLE  RB
DEF MOTION_WALK  RB
DEF MOTION_JUMP  RB
DEF MOTION_CLIMB RB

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
