; The player's routines for C. Licence: 0BSD.
; They use the conventions that SDCC and z88dk share: one argument comes in HL (__z88dk_fastcall), two are pushed as
; words from left to right (__smallc), and a result goes in HL.
; They keep IX, and put back the bank that parallax_bank names.

_parallax_bank          equ parallax_bank
        public _parallax_init,_parallax_frame,_parallax_repeat,_parallax_keyi
        public _parallax_select,_parallax_bank

parallax_enter macro
        ld a,(parallax_bank)
        push af
        push ix
        endm

; Puts the first of two arguments in DE, and the second in HL.
parallax_arguments macro
        pop bc
        pop hl
        pop de
        push de
        push hl
        push bc
        endm

_parallax_init:
        parallax_arguments
        parallax_enter
        ld a,e
        ld b,l
        di
        call parallax_init
        jr parallax_leave

_parallax_frame:
        parallax_arguments
        parallax_enter
        ld d,l
        call parallax_frame
        push af
        call parallax_early_split
        pop af
        jr parallax_leave

        if defined PARALLAX_REVERSIBLE
_parallax_position      equ parallax_position
        public _parallax_move,_parallax_jump,_parallax_position

_parallax_jump:
        parallax_enter
        call parallax_jump
        jr parallax_leave

_parallax_move:
        parallax_enter
        ld a,l
        call parallax_move
        else
        public _parallax_upload

_parallax_upload:
        parallax_enter
        call parallax_upload
        endif

parallax_leave:                                 ; carry is the result
        ld hl,0
        rl l
        pop ix
        pop af
        jp parallax_select

_parallax_keyi:
        jp parallax_keyi

_parallax_repeat:
        jp parallax_repeat

_parallax_select:
        ld a,l
        jp parallax_select
