; What shows a boss's state: its colour, and the status bar's meter of the counter `boss_left` out of `boss_full`.

INCLUDE "engine.inc"

DEF INVERSE_TINT EQU %0001_0000
DEF METER_POINTS EQU 16
DEF wBossLeft    EQUS "wCounters + COUNTER_BOSS_LEFT"
DEF wBossFull    EQUS "wCounters + COUNTER_BOSS_FULL"

SECTION "game/boss/state", WRAM0
wBoss:         db
wHealthAPoint: db

SECTION "game/boss/Steel", ROM0
; Gives an actor the rat's greys, or inverted shades on a DMG. The build numbers the palettes, so this looks it up.
; In:       h = the actor
; Clobbers: all
Boss_TurnToSteel::
	push hl
	ld bc, (KIND_ID_RAT - 1) << 8 | KIND_SIZE
	ld a, ASSET_KINDS
	call Asset_FindRecord
	pop hl
	ASSERT KIND_TINT == 1
	inc de
	ld a, [de]
	or INVERSE_TINT
	ld l, ACTOR_TINT
	ld [hl], a
	ret

SECTION "game/boss/Meter", ROM0
; Follows an actor's health until a script sets `boss_full` to 0.
; In:       h = the actor
; Clobbers: all
Boss_ShowMeter::
	ld l, ACTOR_HEALTH
	ld a, [hl]
	ld b, METER_POINTS
	call DivideRoundingUp
	ld [wHealthAPoint], a
	ld a, h
	ld [wBoss], a
	call Measure
	ld [wBossFull], a
Hook_Tick::
	ld a, [wBossFull]
	and a
	ret z
; Out: a = the points left
Measure:
	ld hl, wHealthAPoint
	ld a, [hld]
	ld b, a
	ASSERT wBoss == wHealthAPoint - 1
	ld h, [hl]
	ld l, ACTOR_HEALTH
	ld a, [hl]
	call DivideRoundingUp
	ld [wBossLeft], a
	ret

; Out:      a = a / b
; Clobbers: c, flags
DivideRoundingUp:
	call Math_Divide
	add $FF
	ld a, c
	adc 0
	ret
