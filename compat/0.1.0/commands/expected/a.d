a: in/a.asm
a: in/first.inc
in/first.inc:
a: in/inc/part.inc
in/inc/part.inc:
