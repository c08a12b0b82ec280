INCLUDE "part.inc"
SECTION "header", ROM0[$100]
	jp Start
	ds $150 - @, 0
SECTION "start", ROM0
Start:
	ld a, LIVES + PART + FIRST
	db %.X.X, 1.5
	dw `.oO#
	ds 2
	jr Start
