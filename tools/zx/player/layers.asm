; Drawing three layers, a character row at a time.
; SPDX-License-Identifier: 0BSD
;
; From the front backwards, each layer copies the words for its visible cells from the map to a list, and works
; out the gaps through which the next layer shows. Then the lists run, from the back forwards, with SP in them.
; No cell is tested: a map's row has an index from columns to words, and a list of its holes.

; An interrupt overwrites what is below SP, so these lie in the order in which SP goes through them.
        defs 188                        ; the stack
front_gaps:
        defs 34
middle_gaps:
        defs 34
back_list:
        defs 72
middle_list:
        defs 72
front_list:
        defs 72

shift_pages:
        defw $10+SHOWN+SHIFT_0_BANK,$10+SHOWN+SHIFT_2_BANK,$10+SHOWN+SHIFT_4_BANK,$10+SHOWN+SHIFT_6_BANK
back_maps:
        defw BACK_MAP_0,BACK_MAP_2,BACK_MAP_4,BACK_MAP_6
middle_maps:
        defw MIDDLE_MAP_0,MIDDLE_MAP_2,MIDDLE_MAP_4,MIDDLE_MAP_6
front_maps:
        defw FRONT_MAP_0,FRONT_MAP_2,FRONT_MAP_4,FRONT_MAP_6

; Takes a layer's camera from HL and moves HL on. DE points at the layer's four maps. Returns the place in the map
; in DE, the column in B, where a row has the address of this shift's holes in C, and the tiles' page in A.
read_camera:
        ld a,(hl)
        and 6
        ld c,a
        xor (hl)
        inc hl
        or (hl)
        inc hl
        rrca
        rrca
        rrca
        ld b,a
        ld a,(hl)
        and 6
        push hl
        ld l,a
        ld h,0
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        pop hl
        xor (hl)
        inc hl
        or (hl)
        inc hl
        rrca
        rrca
        rrca
first_row:
        add a,0
        add a,e
        ld e,a
        ld a,c
        add a,shift_pages & 255
        ld (shift_page+1),a
        ld a,c
        sub 8
        ld c,a
shift_page:
        ld a,(shift_pages)
        ret

draw:
        ex de,hl
        call start_rows
        jp z,restore_page
        ld a,c
        ld (first_row+1),a
        push bc
        ex de,hl

        ld de,back_maps
        call read_camera
        ld (draw_back+1),a
        ld (list_back+1),de
        ld a,b
        add a,a
        ld (back_words+1),a
        ld a,0
        adc a,a
        ld (back_words+2),a
        push bc

        ld de,middle_maps
        call read_camera
        ld (draw_middle+1),a
        ld (list_middle+1),de
        ld a,c
        ld (middle_holes+1),a
        ld a,b
        ld (middle_origin+1),a
        ld (middle_edge+1),a
        ld (back_edge+1),a
        ld (pattern_edge+1),a
        ld (whole_row),a
        add a,32
        ld (whole_row+1),a
        pop de
        sub d
        ld (back_has_no_words+2),a

        ld de,front_maps
        call read_camera
        ld (draw_front+1),a
        ld (list_front+1),de
        ld a,c
        ld (front_holes+1),a
        ld a,(whole_row)
        sub b
        ld (front_edges+2),a
        ld (front_pattern+2),a
        ld a,b
        ld (front_column+1),a
        ld (front_edge+1),a
        ld (front_origin+1),a
        add a,32
        ld (front_edges+1),a
        pop bc
        ld a,e
        add a,b
        ld (rows_end+1),a

        push ix
        ld (finish+1),sp
        ld ixh,HOME
