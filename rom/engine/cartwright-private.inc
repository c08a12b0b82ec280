; Cartwright engine 2
; What the engine's modules include. A game's own assembly includes engine.inc, so that no name here clashes with its own.

INCLUDE "engine.inc"
INCLUDE "cartwright-interface/private.inc"
