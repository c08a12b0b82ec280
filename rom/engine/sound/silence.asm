; Cartwright engine 2
; What scripts call in a game that has no songs or effects.

INCLUDE "engine.inc"

IF !USE_SOUND
SECTION "engine/sound/none", ROM0
Sound_PlaySong::
Sound_PlayEffect::
	ret
ENDC
