; Making and running the lists for one character row. This follows straight on from `draw`.
; SPDX-License-Identifier: 0BSD
;
; Gaps are pairs of the middle layer's columns, start and end, closed by 255. A row's holes are the same in its
; own columns, closed by 255,255. IX is the head of the list that is to run after the one being made.

FIRST_PAGE      equ $10                 ; below it, 0 is an empty row, 1 a masked pattern and 2 an opaque one

start_row:
        ld sp,front_gaps
        ld ixl,row_drawn & 255
list_front:
        ld hl,0
        ld a,(hl)
        cp FIRST_PAGE
        jp c,front_has_no_words
        ld bc,PAGE_PORT
        out (c),a
        inc h
        ld e,(hl)
        inc h
        ld d,(hl)
front_column:
        ld hl,0                         ; the row's index says which of its words are on the screen
        add hl,de
        ld a,(hl)
        ld bc,32
        add hl,bc
        ld c,a
        sub (hl)
        jp z,front_is_clear
        add a,a
        add a,a
        ld (front_copy+1),a
        push de
        ld hl,FRONT_COLUMNS+1
        add hl,de
        add hl,bc
        add hl,bc
        ld de,front_list
front_copy:
        call copy_32_words
        exx
        ex de,hl
        ld (hl),row_drawn & 255
        inc l
        ld (hl),HOME
        ld ixl,draw_front & 255

        pop de
front_holes:
        ld hl,-8
        add hl,de
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld de,front_gaps
front_edges:
        ld bc,0                         ; C is the right edge, and B makes a column one of the middle layer's
front_edge:
        ld a,0
        cp (hl)
        jr c,front_hole_found
front_hole_passed:
        inc hl
        inc hl
        cp (hl)
        jr nc,front_hole_passed
front_hole_found:
        dec hl
        cp (hl)
        jr nc,front_hole_starts
        ld a,(hl)
        cp c
        jp nc,run_lists                 ; nothing shows through
front_hole_starts:
        add a,b
        ld (de),a
        inc e
        inc hl
        ld a,(hl)
        cp c
        jr c,front_hole_ends
        ld a,c
front_hole_ends:
        add a,b
        ld (de),a
        inc e
        inc hl
        ld a,(hl)
        cp c
        jr c,front_hole_starts
        ld a,255
        ld (de),a

list_middle:
        ld hl,0
        ld a,(hl)
        cp FIRST_PAGE
        jp c,middle_has_no_words
        ld bc,PAGE_PORT
        out (c),a
        inc h
        ld e,(hl)
        inc h
        ld d,(hl)
        ld (middle_index+1),de
        ld hl,MIDDLE_COLUMNS+1
        add hl,de
        ld (middle_words+1),hl
middle_holes:
        ld hl,-8
        add hl,de
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld de,middle_gaps
        exx
        ld de,middle_list
        pop bc
        ld a,c
middle_edge:
        cp 0
        jr z,middle_gap_starts

; C and B are a gap's start and end. The second set of registers makes the list.
middle_gap:
        ex de,hl
        ld (hl),go_to_middle & 255
        inc l
        ld (hl),go_to_middle/256
        inc l
        ld (hl),c
        inc l
        inc l
        ex de,hl
middle_gap_starts:
        push bc
        ld a,b
        sub c
        ld b,0
middle_index:
        ld hl,0
        add hl,bc
        ld c,a
        ld a,(hl)
        add hl,bc
        ld c,a
        sub (hl)
        jr z,middle_is_clear
        add a,a
        add a,a
        ld (middle_copy+1),a
middle_words:
        ld hl,0
        add hl,bc
        add hl,bc
middle_copy:
        call copy_32_words
middle_gap_listed:
        pop bc
        ld a,c
        cp (hl)
        jr c,middle_hole_found
middle_hole_passed:
        inc hl
        inc hl
        cp (hl)
        jr nc,middle_hole_passed
middle_hole_found:
        dec hl
        cp (hl)
        jr nc,middle_hole_starts
        ld a,(hl)
        cp b
        jr nc,middle_hole_beyond
middle_hole_starts:
        ld (de),a
        inc e
        inc hl
        ld a,(hl)
        cp b
        jr nc,middle_hole_fills_gap
        ld (de),a
        inc e
        inc hl
        ld a,(hl)
        cp b
        jr c,middle_hole_starts
middle_hole_beyond:
        inc hl
        jp middle_next_gap
middle_is_clear:
        exx
        jp middle_gap_listed
middle_hole_fills_gap:
        ld a,b
        ld (de),a
        inc e
middle_next_gap:
        exx
        pop bc
        ld a,c
        inc a
        jr nz,middle_gap
        ld a,ixl
        ex de,hl
        ld (hl),a
        inc l
        ld (hl),HOME
        ld ixl,draw_middle & 255
        exx
        ex de,hl
        ld (hl),255
        ld a,l
        ld l,middle_gaps & 255
        cp l
        jr z,run_lists
        exx

; The second HL points at the gaps.
list_back:
        ld hl,0
        ld a,(hl)
        cp FIRST_PAGE
        jr c,back_has_no_words
        ld bc,PAGE_PORT
        out (c),a
        inc h
        ld c,(hl)
        inc h
        ld b,(hl)
back_words:
        ld hl,0
        add hl,bc
        ld de,back_list
        exx
back_edge:
        ld b,0                          ; the column that the list has reached
        ld a,(hl)
back_gap:
        sub b
        jr z,back_gap_starts
        exx
        add a,a
        ld c,a
        ld b,0
        add hl,bc
        add a,a
        add a,a
        ld (de),a
        inc e
        ld a,steps/256
        ld (de),a
        inc e
        exx
back_gap_starts:
        ld a,(hl)
        inc l
        ld b,(hl)
        sub b
        add a,a
        add a,a
        ld (back_copy+1),a
        exx
back_copy:
        call copy_32_words
        inc l
        ld a,(hl)
        cp 255
        jr nz,back_gap
        exx
        ld a,ixl
        ex de,hl
        ld (hl),a
        inc l
        ld (hl),HOME

; Tiles find the screen address in HL, its high byte in B too, 0 in C and 255 in D.
draw_back:
        ld a,0                          ; the bank with this layer's horizontal shift
        ld bc,PAGE_PORT
        out (c),a
        exx
        ld sp,back_list
        ld hl,(screen_row)
        ld b,h
        ld c,0
        ld d,255
        next_word

; The same where none of the back layer shows.
run_lists:
        ld bc,PAGE_PORT
        exx
        ld hl,(screen_row)
        ld b,h
        ld c,0
        ld d,255
        jp (ix)

back_has_no_words:
        ld bc,back_list & 255
        call list_pattern
        jr draw_back

; In a list, these are followed by the layer's column to go to.
go_to_front:
        ld a,(screen_row)
front_origin:
        sub 0
        pop hl
        add a,l
        ld l,a
        ld h,b
        next_word

go_to_middle:
        ld a,(screen_row)
middle_origin:
        sub 0
        pop hl
        add a,l
        ld l,a
        ld h,b
        next_word
