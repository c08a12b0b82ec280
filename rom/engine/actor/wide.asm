; Cartwright engine 2
; Kinds and flags whose ids do not fit in an actor's fields.

INCLUDE "cartwright-private.inc"

IF ENGINE_IS_WIDE
ASSERT EXTENSION_PAGE > HIGH(wColours) && EXTENSION_PAGE < HIGH(SCRATCH_END)

SECTION "engine/actor/wide kind", WRAM0
; What WIDE_KIND stands for in the next spawn.
wWideKind: dw

SECTION "engine/actor/Wide", ROM0
; In:       bc = a kind
; Out:      a = the byte that stands for it in the next spawn
; Clobbers: flags
Kind_Narrow::
	ld a, b
	and a
	ld a, c
	ret z
	ld [wWideKind], a
	ld a, b
	ld [wWideKind + 1], a
	ld a, WIDE_KIND
	ret

; The other way round. Clobbers af.
Kind_Widen::
	ld c, a
	ld b, 0
	cp WIDE_KIND
	ret nz
	ld a, [wWideKind]
	ld c, a
	ld a, [wWideKind + 1]
	ld b, a
	ret

; Gives an actor that is being spawned no flag, and its kind.
; In:       h = the actor
; Clobbers: af, de
Actor_BeginExtension::
	point_to_extension d, e, FLAG
	xor a
	REPT 2
		ld [de], a
		inc e
	ENDR
	ASSERT EXTENSION_KIND == EXTENSION_FLAG + 2
	ld a, [wWideKind]
	ld [de], a
	inc e
	ld a, [wWideKind + 1]
	ld [de], a
	ret

; In:       h = an actor
; Out:      bc = its flag
; Clobbers: af, l
Actor_Flag::
	test_field FLAG
	ld c, a
	ld b, 0
	ret nz
	push de
	point_to_extension d, e, FLAG
	read_word
	pop de
	ret

IF ENGINE_WIDE_DROPS
; In:       h = an actor that drops a wide kind
; Out:      a = the byte that stands for that kind in the next spawn
; Clobbers: bc, de, l, flags
Actor_WideDrop::
	ld l, ACTOR_KIND
	ld c, [hl]
	ld b, 0
	ld a, c
	cp WIDE_KIND
	jr nz, .kindKnown
	point_to_extension d, e, KIND
	read_word
.kindKnown
	push hl
	save_bank
	find_asset ENGINE_WIDE_DROPS
	add hl, bc
	add hl, bc
	ld a, [hli]
	ld b, [hl]
	ld c, a
	restore_bank
	pop hl
	jp Kind_Narrow
ENDC
ENDC

IF HAS_WIDE_ROUTINES
SECTION "engine/actor/FindKind", ROM0
; In:       bc = a kind
; Out:      de = its record, whose bank is mapped
; Clobbers: af, bc, hl
Kind_FindWide::
	ld a, b
	ld b, c
	ld c, KIND_SIZE
	IF ENGINE_KIND_PAGES
		and a
		jr z, .narrow
		ld hl, ENGINE_KIND_PAGES - 1
		rst AddToHL
		jp Asset_FindRecordWide
.narrow
	ENDC
	dec b
	ld a, ASSET_KINDS
	jp Asset_FindRecord

SECTION "engine/actor/SpawnWide", ROM0
; Actor_SpawnChild, with bc = the kind.
Actor_SpawnChildWide::
	IF ENGINE_IS_WIDE
		call Kind_Narrow
	ELSE
		ld a, c
	ENDC
	jp Actor_SpawnChild
ENDC
