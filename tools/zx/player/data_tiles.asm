; Tiles as data: eight bytes or, from MASKED_PAGE up, eight pairs of a mask and pixels. None crosses a page.
; SPDX-License-Identifier: 0BSD

not_a_tile:
        push de
        ret

masked_cell:
        ex de,hl
        rept 7
        ld a,(de)
        and (hl)
        inc l
        xor (hl)
        inc l
        ld (de),a
        inc d
        endm
        ld a,(de)
        and (hl)
        inc l
        xor (hl)
        ld (de),a
        ex de,hl
        ld h,b
        inc l

next_cell:
        pop de
        ld a,d
        cp MASKED_PAGE
        jr nc,masked_cell
        cp $c0
        jr c,not_a_tile
        rept 7
        ld a,(de)
        ld (hl),a
        inc e
        inc h
        endm
        ld a,(de)
        ld (hl),a
        ld h,b
        inc l
        jp next_cell
