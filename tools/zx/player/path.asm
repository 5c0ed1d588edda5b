; Playing a precomputed path. Frame 0 draws everything, and each other frame what changed since the one before.
; SPDX-License-Identifier: 0BSD
;
; A frame is a page and the address of 24 words, one for each row's list. SP runs through the lists where they
; lie, so an interrupt would destroy them.

draw:
        ld d,h
        ld e,l
        add hl,hl
        add hl,de
        ld de,FRAME_TABLE
        add hl,de
        ld a,(hl)
        ld bc,PAGE_PORT
        out (c),a
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        call start_rows
        di
        jr z,finished
        ld (finish+1),sp
        ld a,b
        ld b,0
        ex de,hl
        add hl,bc
        add hl,bc
        ld b,a
        ld a,(screen_row)
        ld c,a
        exx
        ld hl,(screen_row)
        ld c,0
        ld de,255*256+COMMON_BYTE
        ld b,h
        exx

; HL points at the row's word, B counts the rows, and C is the low byte of the row's screen address.
start_row:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ex de,hl
        ld sp,hl
        ex de,hl
        exx
        ld l,a
        ret

unchanged_row:
        defw row_drawn

row_drawn:
        exx
        ld a,c
        add a,32
        ld c,a
        jr c,next_third
        djnz start_row
        jr finish
next_third:
        exx
        ld a,h
        add a,8
        ld h,a
        ld b,a
        exx
        xor a
        djnz start_row
finish:
        ld sp,0
finished:
        ei
        jp restore_page
