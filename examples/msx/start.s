; The start of a cartridge that SDCC links at 4000h. It comes first among the objects. Licence: 0BSD.

ENASLT = 0x0024
RSLREG = 0x0138
HIMEM = 0xfc4a
EXPTBL = 0xfcc1

        .globl _main, s__DATA, l__DATA, s__INITIALIZER, l__INITIALIZER, s__INITIALIZED

        .area _CODE
        .ascii "AB"
        .dw start, 0, 0, 0, 0, 0, 0

start:  di
        ld sp,(HIMEM)
        ld a,#1                 ; ASCII8 starts with its first 8 kB at 6000h too. The other mappers ignore this
        ld (0x6800),a

        call RSLREG             ; put at 8000h the slot that is at 4000h
        rrca
        rrca
        and #3
        ld c,a
        ld b,#0
        ld hl,#EXPTBL
        add hl,bc
        ld a,(hl)
        and #0x80
        or c
        ld c,a
        ld de,#4                ; on to SLTTBL
        add hl,de
        ld a,(hl)
        and #0x0c
        or c
        ld h,#0x80
        call ENASLT

        ld hl,#s__DATA          ; C's variables start as 0, or as they are given
        ld de,#s__DATA+1
        ld bc,#l__DATA-1
        ld (hl),#0
        ldir
        ld hl,#s__INITIALIZER
        ld de,#s__INITIALIZED
        ld bc,#l__INITIALIZER
        ld a,b
        or c
        jp z,_main
        ldir
        jp _main

        .area _HOME             ; the order of the rest: first in ROM, and then in RAM
        .area _INITIALIZER
        .area _GSINIT
        .area _GSFINAL
        .area _DATA
        .area _INITIALIZED
