; Takes every byte that release 0.1.0 left free.

SECTION "game/padding/block", ROM0
	ds 31725, $A5

; For the gaps between the vectors.
FOR GAP, 5
	SECTION "game/padding/byte {d:GAP}", ROM0
	db $A5
ENDR
