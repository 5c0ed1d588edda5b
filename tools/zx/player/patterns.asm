; Rows that have no words: the empty ones, and those that are a pattern of two tiles.
; SPDX-License-Identifier: 0BSD

front_has_no_words:
        or a
        jr nz,front_pattern
front_is_clear:
        ld hl,(whole_row)
        ld (front_gaps),hl
        ld a,255
        ld (front_gaps+2),a
        jp list_middle

front_pattern:
        ld bc,front_list & 255
        exx
        ld hl,whole_row
        exx
        call list_pattern
        ld ixl,draw_front & 255
        jr z,front_is_clear
        jp run_lists

middle_has_no_words:
        exx
        ld hl,front_gaps
        exx
        or a
        jp z,list_back
        ld bc,middle_list & 255
        call list_pattern
        ld ixl,draw_middle & 255
        jp nz,run_lists
        ld hl,front_gaps
        exx
        jp list_back

; Makes the list at C for the pattern at HL, whose kind is A: for each gap at the second HL, the pattern's loop and
; a count. The loop starts one byte later for an odd column of its layer, which is B columns from the middle layer.
; Returns with Z set if the pattern is masked.
list_pattern:
        dec a
        ex af,af'
        inc h
        ld a,b
        and 1
        or (hl)
        ld e,a
        inc h
        ld d,(hl)
        ld l,c
        ld h,back_list/256
        exx
pattern_edge:
        ld b,0
        ld a,(hl)
pattern_gap:
        sub b
        jr z,pattern_starts
        exx
        add a,a
        add a,a
        add a,a
        ld (hl),a
        inc l
        ld (hl),steps/256
        inc l
        exx
pattern_starts:
        ld a,(hl)
        inc l
        ld b,(hl)
        inc l
        exx
        ld c,a
        and 1
        xor e
        ld (hl),a
        inc l
        ld (hl),d
        inc l
        inc l
        exx
        ld a,b
        exx
        sub c
        ld (hl),a
        inc l
        exx
        ld a,(hl)
        cp 255
        jr nz,pattern_gap
        exx
        ld a,ixl
        ld (hl),a
        inc l
        ld (hl),HOME
        ex af,af'
        ret
