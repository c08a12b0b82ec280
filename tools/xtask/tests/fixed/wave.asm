MACRO wave ; height
	FOR step, STEPS
		db MUL(SIN(step * 1.0 / STEPS), \1) >> 16
	ENDR
ENDM

SECTION "game/wave/table", ROM0, ALIGN[8]
Wave: wave 12.0

SECTION "game/wave/At", ROM0
; In:       a = a step
; Out:      a = the wave's height there
; Clobbers: hl
Wave_At::
	ASSERT LOW(Wave) == 0
	and STEPS - 1
	ld l, a
	ld h, HIGH(Wave)
	ld a, [hl]
	ret

SECTION "game/wave/unused", ROM0
	wave 40.0

SECTION FRAGMENT "game/credits", ROM0
	CHARMAP "<end>", $50
	db " IN {STEPS} STEPS<end>"
