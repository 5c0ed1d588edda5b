; The three-layer renderer for the ZX Spectrum 128: what a program calls.
; SPDX-License-Identifier: 0BSD
;
; zx_init   clears the screen and sets its attributes.
; zx_draw   draws a picture at $4000. HL points at six words: x and y of the back, the middle and the front
;           layer, all even and within the layers' ranges. With a precomputed path, HL is the frame's number.
; zx_flip   waits for an interrupt and, with a double buffer, shows what is at $4000.
;
; Memory      $8000 up to the end of bank 2's file, the other banks' files, and the screens.
; Registers   All change, the second set too, except IX, IY and I.
; Paging      Each routine writes to port $7FFD and leaves zx_page at $C000.
; Interrupts  May stay on, if the handler saves what it uses, does not page, and needs at most 128 bytes of stack.
;             With a precomputed path, zx_draw turns them off while it draws and on when it returns.

PAGE_PORT       equ $7ffd
SHOW_SHADOW     equ 8
SCREEN          equ $4000
; With a double buffer the second screen stays on show, except while it is being brought up to date.
SHOWN           equ DOUBLE_BUFFER*SHOW_SHADOW
HOME            equ $80                 ; the high byte of all up to copy_32_words

; Goes on with the list that SP is in.
next_word       macro
        if DATA_TILES
        jp next_cell
        else
        ret
        endif
        endm

        org $8000
zx_init:
        jp init
zx_draw:
        jp draw
zx_flip:
        jp flip
zx_first_row:
        defb 0                          ; zx_draw leaves the character rows outside these alone
zx_row_count:
        defb 24
zx_page:
        defb $10
screen_row:
        defw 0
