; The player for --reversible, which a game can stop, turn round, hurry and send to any frame. Licence: 0BSD.

PARALLAX_REVERSIBLE     equ 1

        include "parallax.asm"

parallax_colours        equ parallax_ys+32      ; for each sprite, the number of its colour table
parallax_shown_colours  equ parallax_ys+64      ; the same, as VRAM has them
parallax_position       equ parallax_ys+96      ; the frame that parallax_frame shows
parallax_frames         equ parallax_ys+98
parallax_index          equ parallax_ys+100
parallax_colours_are_old equ parallax_ys+102
parallax_side           equ parallax_pat_address ; which of an upload's two patterns to take: 0 or 2

PARALLAX_INDEX_PLACE    equ PARALLAX_PLACES     ; in a level's header
PARALLAX_KEYS_PLACE     equ PARALLAX_PLACES+2
PARALLAX_GAMEPLAY_PLACE equ PARALLAX_PLACES+4
PARALLAX_FRAME_COUNT    equ PARALLAX_WINDOW+11
PARALLAX_COLOUR_TABLES  equ PARALLAX_WINDOW+PARALLAX_HEADER_BYTES

        public parallax_move,parallax_jump,parallax_position

; The rest of parallax_init.
parallax_load:
        ld hl,(PARALLAX_INDEX_PLACE)
        ld (parallax_index),hl
        ld hl,(PARALLAX_FRAME_COUNT)
        ld (parallax_frames),hl
        ld a,(parallax_level_bank)
        ld (parallax_pat_bank),a
        ld hl,(PARALLAX_GAMEPLAY_PLACE)
        call parallax_runs
        ld hl,0

; Goes to frame HL, or to the last if there is no such frame. It fills every slot again, so turn the display or the
; sprites off until the next parallax_frame. It enables interrupts, as parallax_move does, but ends by holding them
; up while it writes the colours.
parallax_jump:
        ld de,(parallax_frames)
        dec de
        or a
        sbc hl,de
        jr c,parallax_jump_within
        ld hl,0
parallax_jump_within:
        add hl,de
        push hl
        call parallax_find
        ld a,(parallax_level_bank)
        call parallax_select
        ld l,b
        ld h,0
        ld e,b
        ld d,h
        add hl,hl
        add hl,de                               ; the list of key frames has a bank and an address for each
        ld de,(PARALLAX_KEYS_PLACE)
        add hl,de
        ld a,(parallax_level_bank)
        add a,(hl)
        ld (parallax_pat_bank),a
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        call parallax_select
        ex de,hl
        ld de,parallax_ys
        ld bc,64
        ldir
        call parallax_runs
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        call parallax_find
parallax_approach:
        pop de
        ld hl,(parallax_position)
        or a
        sbc hl,de
        jr z,parallax_arrived
        push de
        jr c,parallax_approach_on
        call parallax_step_back
        jr parallax_approach
parallax_approach_on:
        call parallax_step_on
        jr parallax_approach
parallax_arrived:
        ld hl,parallax_colours
        ld de,parallax_shown_colours
        ld b,32
parallax_forget_colours:
        ld a,(hl)
        cpl
        ld (de),a
        inc hl
        inc de
        djnz parallax_forget_colours
        ld a,(parallax_level_bank)
        call parallax_select
        ld bc,(PARALLAX_ENTRIES)
        di
        parallax_sat_page
        call parallax_recolour
        ei
        ret

; Takes A steps, from -2 to 2, and makes their uploads. Call it at most once between two parallax_frames, at any point
; of the display. It may enable interrupts, and holds one up for at most 42 T-states. A handler must keep the VRAM
; address, R#14 and the bank. Out: carry if an end of the level stopped it.
parallax_move:
        ld b,a
        or a
        ret z
        jp m,parallax_move_back
parallax_move_on:
        push bc
        call parallax_step_on
        pop bc
        ret c
        djnz parallax_move_on
        ret
parallax_move_back:
        push bc
        call parallax_step_back
        pop bc
        ret c
        inc b
        jr nz,parallax_move_back
        ret

parallax_step_back:
        ld hl,(parallax_position)
        ld a,h
        or l
        scf
        ret z
        dec hl
        push hl
        ld hl,2
        call parallax_cross
        pop hl

; Makes HL the position, and looks up its record. Out: B = its key frame's number, and no carry.
parallax_find:
        ld (parallax_position),hl
        ld de,(parallax_index)
        add hl,de
        ld a,(parallax_level_bank)
        ld e,a
        ld a,h                                  ; a bank has 1000h entries of the index
        rept 4
        rrca
        endm
        and 0Fh
        add a,e
        parallax_page
        add hl,hl
        add hl,hl
        set 7,h
        res 6,h
        ld a,(hl)
        add a,e
        ld (parallax_sat_bank),a
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld (parallax_sat_address),de
        inc hl
        ld b,(hl)
        or a
        ret

parallax_step_on:
        ld de,(parallax_position)
        inc de
        ld hl,(parallax_frames)
        scf
        sbc hl,de
        ret c
        ex de,hl
        call parallax_find
        ld hl,0

; Does or undoes the step that leads to the position, with HL for parallax_side. Out: no carry.
parallax_cross:
        ld (parallax_side),hl
        ld a,(parallax_sat_bank)
        ld (parallax_pat_bank),a
        parallax_page
        ld hl,(parallax_sat_address)
        ld e,(hl)
        ld d,0
        add hl,de
        ld a,(hl)
        inc hl
        or a
        jr z,parallax_uploads
        ld b,a
parallax_flip:                                  ; the same XOR does a change and undoes it
        ld e,(hl)
        inc hl
        ld a,(hl)
        inc hl
        push hl
        ld hl,parallax_ys
        add hl,de
        xor (hl)
        ld (hl),a
        pop hl
        djnz parallax_flip
        ld a,e                                  ; changes of colour come last
        and 32
        ld e,a
        ld a,(parallax_colours_are_old)
        or e
        ld (parallax_colours_are_old),a
parallax_uploads:
        ld a,(hl)
        inc hl
        or a
        ret z
        ld c,PARALLAX_DATA
parallax_next_upload:
        push af
        parallax_seek
        push hl
        ld de,(parallax_side)
        add hl,de
        ld a,1
        call parallax_copy
        pop hl
        ld de,4
        add hl,de
        pop af
        dec a
        jr nz,parallax_next_upload
        ret

; Copies the runs of patterns at HL, in parallax_pat_bank, and passes the 0 that ends them.
parallax_runs:
        ld a,(hl)
        inc hl
        or a
        ret z
        ld b,a
        parallax_seek
        ld a,b
        ld c,PARALLAX_DATA
        call parallax_copy
        jr parallax_runs

; Sends port C the A patterns that are named from HL on, in parallax_pat_bank.
parallax_copy:
        ex af,af'
        ld a,(hl)
        and 0E0h
        ld e,a
        xor (hl)
        or 40h
        inc hl
        ld b,(hl)
        inc hl
        srl b
        rla
        ld d,a
        ld a,(parallax_pattern_bank)
        add a,b
        parallax_send
        ex af,af'
        dec a
        jp nz,parallax_copy
        ret

; Brings the colours of B sprites, from SAT entry C on, up to date. It needs the level's first bank. Keeps BC and DE.
parallax_recolour:
        xor a
        ld (parallax_colours_are_old),a
        or b
        ret z
        push bc
        push de
        ld de,parallax_colours
        ld hl,parallax_shown_colours
parallax_next_colours:
        ld a,(de)
        cp (hl)
        call nz,parallax_put_colours
        inc de
        inc hl
        inc c
        djnz parallax_next_colours
        pop de
        pop bc
        ret

parallax_put_colours:
        ld (hl),a
        push hl
        push bc
        ld l,a
        ld h,0
        rept 4
        add hl,hl
        endm
        ld a,c
        ld bc,PARALLAX_COLOUR_TABLES
        add hl,bc
        rept 4
        add a,a
        endm
        out (PARALLAX_CONTROL),a
        ld a,PARALLAX_COLOURS_HIGH
        adc a,0
        out (PARALLAX_CONTROL),a
        ld c,PARALLAX_DATA
        rept 16
        outi
        endm
        pop bc
        pop hl
        ret

        if ($ > 8000h) & (parallax_init < 0C000h)
        .error "the player must lie outside 8000h-BFFFh, where it switches banks"
        endif
