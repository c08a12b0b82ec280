; Cartwright engine 2
; The fast codec: runs of new bytes, and copies of earlier ones. Included by asset.asm.

DEF FAST_PAUSE EQU 32 ; In place of a distance: more new bytes follow. A larger number ends the stream.

; The engine uses these bytes too, while it moves or draws actors.
SECTION UNION "engine/core/scratch", HRAM
hFastBack: dw ; Minus the distance of the last copy.

; Out: carry = the next bit of the stream at hl, through the buffer in b
MACRO fast_bit
	sla b
	call z, Unpack_Fast.refill
ENDM

SECTION "engine/unpack/fast/Decode", ROM0
; In:       hl = the stream after its first byte, de = the destination
; Out:      de = just past the last byte written
; Clobbers: af, bc, hl
Unpack_Fast:
	ld b, $80
.token
	unpack_hand_over
	fast_bit
	jr c, .newDistance
	call .number
.newBytes
	read_packed
	ld [de], a
	inc de
	dec c
	jr nz, .newBytes
	fast_bit
	jr c, .newDistance
	call .number
	jr .copy

.newDistance
	call .number
	ld a, FAST_PAUSE
	sub c
	ret c
	jr z, .token
	sub FAST_PAUSE
	ldh [hFastBack + 1], a
	read_packed
	ldh [hFastBack], a
	call .number
	inc c
.copy
	push hl
	ldh a, [hFastBack]
	ld l, a
	ldh a, [hFastBack + 1]
	ld h, a
	add hl, de
.oldBytes
	ld a, [hli]
	ld [de], a
	inc de
	dec c
	jr nz, .oldBytes
	pop hl
	jr .token

; Out: c = a number from 1 to 255
.number
	ld c, 1
.digit
	fast_bit
	ret nc
	fast_bit
	rl c
	jr .digit

; The carry that comes in is the marker bit of the spent buffer, and goes on to mark the new one.
.refill
	read_packed
	rla
	ld b, a
	ret
