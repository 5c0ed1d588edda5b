; The first steps of each layer's drawing list. One byte tells them apart.
; SPDX-License-Identifier: 0BSD

draw_middle:
        ld a,0                          ; the bank with this layer's horizontal shift
        exx
        out (c),a
        exx
        ld sp,middle_list
        ld hl,(screen_row)
        next_word

draw_front:
        ld a,0
        exx
        out (c),a
        exx
        ld sp,front_list
        ld hl,(screen_row)
        next_word

whole_row:
        defb 0,32,255                   ; as a gap

row_drawn:
        ld a,(screen_row)
        add a,32
        ld (screen_row),a
        jr c,next_third
next_row:
        ld hl,list_back+1
        inc (hl)
        ld hl,list_middle+1
        inc (hl)
        ld a,(list_front+1)
        inc a
        ld (list_front+1),a
rows_end:
        cp 0
        jp nz,start_row
finish:
        ld sp,0
        pop ix
        jp restore_page
next_third:
        ld a,h
        add a,8
        ld (screen_row+1),a
        jr next_row
