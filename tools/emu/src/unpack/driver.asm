; A program around the engine's decoders. It passes Driver_Report whenever it has bytes for the host to take.

DEF DRIVER_WINDOW EQU 4096
DEF DRIVER_STEP   EQU 1024
EXPORT DRIVER_WINDOW, DRIVER_STEP

SECTION "driver/stack", WRAM0
wStack:: ds 64
.end::

SECTION "driver/request", HRAM
hAsset::    db
hFinished:: db

SECTION "driver/output", WRAM0, ALIGN[8]
wOutput:: ds DRIVER_WINDOW + DRIVER_STEP + 512

SECTION "driver/header", ROM0[$100]
	jp Driver_Start
	ds $150 - @

SECTION "driver/Start", ROM0
Driver_Start:
	ld sp, wStack.end
Driver_Ready::
	xor a
	ldh [hFinished], a
	ldh a, [hAsset]
	ld de, wOutput
Driver_Unpack::
	call Asset_Unpack
	ld a, 1
	ldh [hFinished], a
	call Driver_Report
	jr Driver_Ready

Unpack_HandOver::
	ld a, d
	cp HIGH(wOutput + DRIVER_WINDOW + DRIVER_STEP)
	ret c
	call Driver_Report
	push hl
	push bc
	ld b, d
	ld c, e
	ld hl, wOutput + DRIVER_STEP
	ld de, wOutput
.slide
	ld a, [hli]
	ld [de], a
	inc de
	ld a, l
	cp c
	jr nz, .slide
	ld a, h
	cp b
	jr nz, .slide
	pop bc
	pop hl
Driver_Resume::
	ret

Driver_Report::
	ret
