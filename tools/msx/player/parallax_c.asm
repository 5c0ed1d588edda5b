; The player's routines for C. Licence: 0BSD.
; They are __z88dk_fastcall, which every version of SDCC and z88dk has: an argument comes in HL, and a result goes there.
; They keep IX, and put back the bank that parallax_bank names.

_parallax_bank          equ parallax_bank
        public _parallax_init_packed,_parallax_frame_packed,_parallax_repeat,_parallax_keyi
        public _parallax_select,_parallax_bank

parallax_enter macro
        ld a,(parallax_bank)
        push af
        push ix
        endm

_parallax_init_packed:
        parallax_enter
        ld a,l
        ld b,h
        di
        call parallax_init
        jr parallax_leave

_parallax_frame_packed:
        parallax_enter
        ex de,hl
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
