; Cartwright engine 2
; Reaching a game's own code and data in ROMX. These work in a cartridge of any size, and in an interrupt.

; Calls a routine in any bank. Every register and flag goes to it, and comes back, as with `call`.
MACRO far_call
	IF PACK_BANK_BITS
		call Bank_Call
		dw \1, BANK(\1) | !BANK(\1)
	ELSE
		call \1
	ENDC
ENDM

; Does `ld a, [hli]`, where hl points into the section that holds this label. Clobbers flags.
MACRO far_read
	IF PACK_BANK_BITS
		push bc
		ld bc, BANK(\1) | !BANK(\1)
		call Bank_Read
		pop bc
	ELSE
		ld a, [hli]
	ENDC
ENDM
