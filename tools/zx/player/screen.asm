; Setting up the screen, and the double buffer.
; SPDX-License-Identifier: 0BSD

init:
        ld hl,SCREEN
        ld de,SCREEN+1
        ld bc,6144
        ld (hl),l
        ldir
        if ATTRIBUTE+1
        ld (hl),ATTRIBUTE
        ld bc,767
        else
        ex de,hl
        ld hl,ATTRIBUTE_MAP
        ld bc,768
        endif
        ldir
        if DOUBLE_BUFFER
        jr copy_screen
        else
        jr restore_page
        endif

flip:
        halt
        if DOUBLE_BUFFER
; Tiles and bank 7 share $C000, so they cannot draw there. The finished picture is shown where it was drawn
; for as long as it takes to copy it.
copy_screen:
        ld a,$17
        ld bc,PAGE_PORT
        out (c),a
        ld hl,SCREEN
        ld de,$c000
        ld a,6912/128
copy_part:
        call copy_32_words
        exx
        call copy_32_words
        exx
        dec a
        jp nz,copy_part
        endif
restore_page:
        ld a,(zx_page)
        or SHOWN
        ld bc,PAGE_PORT
        out (c),a
        ret

; Points screen_row at the first row to draw. Returns that row in C, and in B and the Z flag the number of
; rows, cut off at the foot of the screen.
start_rows:
        ld hl,(zx_first_row)
        ld c,l
        ld a,24
        sub l
        jr nc,on_screen
        xor a
on_screen:
        cp h
        jr c,cut_off
        ld a,h
cut_off:
        ld b,a
        ld a,c                          ; an address is 010T TLLL RRRC CCCC: third, line, row, column
        and $18
        or SCREEN/256
        ld h,a
        ld a,c
        rrca
        rrca
        rrca
        and $e0
        ld l,a
        ld (screen_row),hl
        ld a,b
        or a
        ret
