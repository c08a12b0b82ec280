; Cartwright engine 2
; The further banks of WRAM that a Game Boy Color has, for a game's own assembly. Banks 3 to 7 are free.
;
; Such a bank takes the place of $D000-$DFFF, where the actors and the stack are. So it is mapped for one byte at a time,
; with interrupts disabled.

INCLUDE "cartwright-private.inc"

IF ENGINE_NEEDS_COLOUR
SECTION "engine/core/ReadExtraRam", ROM0
; In:       b = a bank, hl = an address from $D000 to $DFFF
; Out:      a and c = the byte there, hl past it; interrupts enabled
; Clobbers: flags
ExtraRam_Read::
	ld a, b
	di
	ldh [WRAM_BANK_REGISTER], a
	ld c, [hl]
	xor a
	ldh [WRAM_BANK_REGISTER], a
	inc hl
	ld a, c
	reti

SECTION "engine/core/WriteExtraRam", ROM0
; In:       b = a bank, hl = an address from $D000 to $DFFF, c = the byte to write there
; Out:      hl past it; interrupts enabled
; Clobbers: af
ExtraRam_Write::
	ld a, b
	di
	ldh [WRAM_BANK_REGISTER], a
	ld [hl], c
	xor a
	ldh [WRAM_BANK_REGISTER], a
	inc hl
	reti
ENDC
