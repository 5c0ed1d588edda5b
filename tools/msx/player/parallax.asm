; Plays the streams that beam-msx writes. Licence: 0BSD.
;
; The code must lie outside 8000h-BFFFh, and leaves another bank there. It writes VDP registers 6, 14 and 19 and
; the VRAM address. Set up sprite mode 2, 16x16 sprites and the line interrupt yourself.
; A routine changes AF, BC, DE, HL, IX and AF', unless it says otherwise.

        if ! defined PARALLAX_TRANSLATED
; This is the source for pasmo, which `beam-msx convert -o NAME.asm` translates. Define before including:
;   PARALLAX_RAM               PARALLAX_RAM_BYTES of RAM
;   PARALLAX_SAT               the sprite attribute table's VRAM address, such as 7600h
;   PARALLAX_BANK_SELECT       the mapper register for 8000h. In ASCII16 use 77FFh: 7000h is the same register, but
;                              other mappers have it too, and emulators guess the mapper from the addresses in the code
;   PARALLAX_BANK_SELECT_HIGH  the one for A000h, only if the mapper has banks of 8 kB
        endif

        if defined PARALLAX_REVERSIBLE
PARALLAX_RAM_BYTES      equ 115
        else
PARALLAX_RAM_BYTES      equ 44
        endif

parallax_pattern_bank   equ PARALLAX_RAM
parallax_level_bank     equ PARALLAX_RAM+1
parallax_bank           equ PARALLAX_RAM+2      ; the one at 8000h, for an interrupt that pages to put back
parallax_pat_bank       equ PARALLAX_RAM+3
parallax_pat_address    equ PARALLAX_RAM+4
parallax_sat_bank       equ PARALLAX_RAM+6
parallax_sat_address    equ PARALLAX_RAM+7
parallax_line           equ PARALLAX_RAM+9      ; for R#19
parallax_upper_pat      equ PARALLAX_RAM+10     ; for R#6
parallax_lower_pat      equ PARALLAX_RAM+11
parallax_ys             equ PARALLAX_RAM+12

PARALLAX_DATA           equ 98h
PARALLAX_CONTROL        equ 99h
PARALLAX_WINDOW         equ 8000h
PARALLAX_ENTRIES        equ PARALLAX_WINDOW     ; in a level's header: the first of the SAT, and how many
PARALLAX_PLACES         equ PARALLAX_WINDOW+2
PARALLAX_SPLIT_LINE     equ PARALLAX_WINDOW+8
PARALLAX_HEADER_BYTES   equ 45
PARALLAX_END_MARK       equ 0FEh                ; FFh means "go on in the next bank"
PARALLAX_LAST_Y         equ 216                 ; it would end the list of sprites
PARALLAX_EARLY_LINES    equ 4                   ; by which parallax_early_split brings the interrupt forward
PARALLAX_POLLS          equ 64                  ; they outlast those lines, on a faster Z80 too
PARALLAX_PAGE           equ PARALLAX_SAT / 4000h
PARALLAX_SAT_HIGH       equ 40h + ((PARALLAX_SAT / 100h) & 3Fh)
PARALLAX_COLOURS_HIGH   equ PARALLAX_SAT_HIGH - 2

; These use & and |, as Sjasm 0.42 cannot read && or ||.
        if (PARALLAX_SAT & 3FFh) != 200h
        .error "in sprite mode 2, PARALLAX_SAT is 200h past a multiple of 400h, where the colours are"
        endif
        if ((PARALLAX_RAM > 8000h - PARALLAX_RAM_BYTES) & (PARALLAX_RAM < 0C000h)) | (PARALLAX_RAM > 0FFFFh - PARALLAX_RAM_BYTES)
        .error "PARALLAX_RAM must lie outside 8000h-BFFFh, and end below FFFFh"
        endif

        public parallax_init,parallax_frame,parallax_split,parallax_repeat
        public parallax_early_split,parallax_keyi,parallax_select,parallax_bank

; RAM comes first, so that an interrupt between the stores puts back the new bank.
parallax_page macro
        ld (parallax_bank),a
        if defined PARALLAX_BANK_SELECT_HIGH
        add a,a
        ld (PARALLAX_BANK_SELECT),a
        inc a
        ld (PARALLAX_BANK_SELECT_HIGH),a
        else
        ld (PARALLAX_BANK_SELECT),a
        endif
        endm

; Sets R#14 and the VRAM address from the word at HL, and passes it. EI takes effect an instruction late.
parallax_seek macro
        ld a,(hl)
        and 07h
        di
        out (PARALLAX_CONTROL),a
        ld a,80h+14
        ei
        out (PARALLAX_CONTROL),a
        ld a,(hl)
        and 0E0h
        inc hl
        di
        out (PARALLAX_CONTROL),a
        ld a,(hl)
        ei
        out (PARALLAX_CONTROL),a
        inc hl
        endm

; Sends port C the pattern at DE in bank A, and goes back to parallax_pat_bank.
parallax_send macro
        parallax_page
        ex de,hl
        rept 32
        outi
        endm
        ex de,hl
        ld a,(parallax_pat_bank)
        parallax_page
        endm

; Sets R#14 for the SAT and its colours.
parallax_sat_page macro
        ld a,PARALLAX_PAGE
        out (PARALLAX_CONTROL),a
        ld a,80h+14
        out (PARALLAX_CONTROL),a
        endm

; Fills the PATs and the colour table for a level.
; In: A = the first bank of the level's streams, B = the first bank of the patterns.
; Call it with interrupts disabled; it enables them.
parallax_init:
        ld (parallax_level_bank),a
        parallax_page
        ld a,b
        ld (parallax_pattern_bank),a
        parallax_sat_page
        ld hl,(PARALLAX_ENTRIES)
        ld a,l
        add a,h
        cp 32
        jp z,parallax_load
        call parallax_seek_entry
        ld a,PARALLAX_LAST_Y
        out (PARALLAX_DATA),a
        jp parallax_load

        if defined PARALLAX_REVERSIBLE
; Shows the frame that the player has come to, as often as you like. Call it in the vertical blank, with interrupts
; disabled.
; In: E = how far R#18 moves the picture left (0 to 7), D = R#23.
        else
; Shows the next frame. Call it in the vertical blank, with interrupts disabled.
; In: E = how far R#18 moves the picture left (0 to 7), D = R#23.
; Out: carry if the level is over, and then the picture has not changed.
        endif
parallax_frame:
        parallax_sat_page
        ld a,(parallax_level_bank)
        parallax_page
        ld bc,(PARALLAX_ENTRIES)
        ld a,(PARALLAX_SPLIT_LINE)
        sub 2                                   ; the interrupt ends this line, and R#6 is written in the next
        add a,d
        ld (parallax_line),a
        if defined PARALLAX_REVERSIBLE
        ld a,(parallax_colours_are_old)
        or a
        call nz,parallax_recolour
        endif
parallax_sat_record:
        ld a,(parallax_sat_bank)
        parallax_page
        ld hl,(parallax_sat_address)
        if defined PARALLAX_REVERSIBLE
        inc hl
        ld a,(hl)
        else
        ld a,(hl)
        cp PARALLAX_END_MARK
        jp nc,parallax_sat_mark
        endif
        ld (parallax_upper_pat),a
        out (PARALLAX_CONTROL),a
        ld a,80h+6
        out (PARALLAX_CONTROL),a
        inc hl
        ld a,(hl)
        inc hl
        ld (parallax_lower_pat),a
        ld a,(parallax_line)
        out (PARALLAX_CONTROL),a
        ld a,80h+19
        out (PARALLAX_CONTROL),a
        if ! defined PARALLAX_REVERSIBLE
        push bc
        call parallax_changes
        pop bc
        endif
        ld a,c
        call parallax_seek_entry
        ld c,PARALLAX_DATA
        ld ix,parallax_ys
        ld a,b
        or a
        jr z,parallax_frame_done
parallax_entry:
        ld a,(hl)
        inc hl
        or a
        jr z,parallax_park
        add a,e
        jr c,parallax_past_edge
        ex af,af'
        ld a,(ix+0)
        add a,d
        cp PARALLAX_LAST_Y
        jr z,parallax_nudge
parallax_put_entry:
        out (PARALLAX_DATA),a
        ex af,af'
        out (PARALLAX_DATA),a
        outi
        inc ix
        out (PARALLAX_DATA),a
        jp nz,parallax_entry
parallax_frame_done:
        if ! defined PARALLAX_REVERSIBLE
        ld (parallax_sat_address),hl
        endif
        or a
        ret

parallax_nudge:
        inc a
        jr parallax_put_entry
parallax_past_edge:
        inc hl
parallax_park:
        ld a,PARALLAX_LAST_Y+1
        add a,d
        cp PARALLAX_LAST_Y
        jr nz,parallax_put_parked
        inc a
parallax_put_parked:
        out (PARALLAX_DATA),a
        inc ix
        out (PARALLAX_DATA),a
        nop                                     ; the VDP needs time between writes
        out (PARALLAX_DATA),a
        nop
        out (PARALLAX_DATA),a
        djnz parallax_entry
        jr parallax_frame_done

; Sets the VRAM address to SAT entry A.
parallax_seek_entry:
        add a,a
        add a,a
        out (PARALLAX_CONTROL),a
        ld a,PARALLAX_SAT_HIGH
        out (PARALLAX_CONTROL),a
        ret

; Switches to the lower half's PAT. Call it from the line interrupt, within 160 T-states. Changes A.
parallax_split:
        ld a,(parallax_lower_pat)
parallax_show_pat:
        out (PARALLAX_CONTROL),a
        ld a,80h+6
        out (PARALLAX_CONTROL),a
        ret

; Goes back to the upper half's PAT, in a vertical blank that has no parallax_frame. Changes A.
parallax_repeat:
        ld a,(parallax_upper_pat)
        jr parallax_show_pat

; For a handler that is too slow for parallax_split, as any that the BIOS calls is. It has the line interrupt come
; early, and parallax_keyi then waits for the right line. Call it after parallax_frame. Changes AF.
parallax_early_split:
        ld a,(parallax_line)
        sub PARALLAX_EARLY_LINES
parallax_set_line:
        out (PARALLAX_CONTROL),a
        ld a,80h+19
        out (PARALLAX_CONTROL),a
        ret

; Call it on every interrupt, within 700 T-states. It leaves R#15 at 0, as the BIOS needs.
; Out: carry if this was the line interrupt, and the split is made. Changes AF and B.
parallax_keyi:
        ld a,1
        out (PARALLAX_CONTROL),a
        ld a,80h+15
        out (PARALLAX_CONTROL),a
        in a,(PARALLAX_CONTROL)                 ; bit 0 of S#1 is the line interrupt's flag, and reading clears it
        rrca
        jr nc,parallax_keyi_done
        ld a,(parallax_line)
        call parallax_set_line
        ld b,PARALLAX_POLLS                     ; a call that is too late must not wait for the next frame
parallax_poll:
        in a,(PARALLAX_CONTROL)
        rrca
        jr c,parallax_on_line
        djnz parallax_poll
parallax_on_line:
        call parallax_split
        call parallax_early_split
        scf
parallax_keyi_done:
        ld a,0
        out (PARALLAX_CONTROL),a
        ld a,80h+15
        out (PARALLAX_CONTROL),a
        ret

; Puts bank A, of 16 kB whatever the mapper, at 8000h and in parallax_bank. Changes AF.
parallax_select:
        parallax_page
        ret

        if ! defined PARALLAX_REVERSIBLE
        public parallax_upload

; The rest of parallax_init.
parallax_load:
        ld hl,PARALLAX_WINDOW+PARALLAX_HEADER_BYTES
        call parallax_changes
        ld (parallax_pat_address),hl
        ld a,(parallax_level_bank)
        ld (parallax_pat_bank),a
parallax_load_uploads:
        call parallax_upload
        jr nz,parallax_load_uploads
        ld a,(parallax_level_bank)
        call parallax_select
        ld hl,PARALLAX_PLACES
        ld de,parallax_pat_bank
        ld bc,6
        ldir
        ld hl,parallax_pat_bank
        call parallax_add_level_bank
        ld hl,parallax_sat_bank
parallax_add_level_bank:
        ld a,(parallax_level_bank)
        add a,(hl)
        ld (hl),a
        ret

parallax_sat_mark:
        scf
        ret z
        ld hl,parallax_sat_bank
        inc (hl)
        ld hl,PARALLAX_WINDOW
        ld (parallax_sat_address),hl
        jp parallax_sat_record

; Takes new Ys and colours from (HL). Keeps DE.
parallax_changes:
        ld a,(hl)
        inc hl
        or a
        jr z,parallax_colours
        push de
        ld b,a
        ld d,0
parallax_new_y:
        ld e,(hl)
        inc hl
        ld ix,parallax_ys
        add ix,de
        ld a,(hl)
        inc hl
        ld (ix+0),a
        djnz parallax_new_y
        pop de
parallax_colours:
        ld c,PARALLAX_DATA
        ld a,(hl)
        inc hl
        or a
        ret z
parallax_new_colours:
        ex af,af'
        ld a,(hl)
        inc hl
        out (PARALLAX_CONTROL),a
        ld a,PARALLAX_COLOURS_HIGH
        add a,(hl)
        out (PARALLAX_CONTROL),a
        inc hl
        rept 16
        outi
        endm
        ex af,af'
        dec a
        jr nz,parallax_new_colours
        ret

; Makes this frame's uploads. Call it once after each parallax_frame, at any time before the next.
; It enables interrupts, and holds one up for at most 42 T-states. A handler must keep the VRAM address, R#14 and
; the bank. Out: Z if there were none.
parallax_upload:
        ld a,(parallax_pat_bank)
        parallax_page
        ld hl,(parallax_pat_address)
        ld a,(hl)
        cp PARALLAX_END_MARK
        jp nc,parallax_pat_mark
        inc hl
        or a
        jp z,parallax_upload_done
        ld c,PARALLAX_DATA
parallax_next_upload:
        ex af,af'
        parallax_seek
        ld a,(parallax_pattern_bank)
        add a,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        parallax_send
        ex af,af'
        dec a
        jp nz,parallax_next_upload
        inc a
parallax_upload_done:
        ld (parallax_pat_address),hl
        ei
        ret

parallax_pat_mark:
        ei
        ret z
        ld hl,parallax_pat_bank
        inc (hl)
        ld hl,PARALLAX_WINDOW
        ld (parallax_pat_address),hl
        jp parallax_upload
        endif

        if ($ > 8000h) & (parallax_init < 0C000h)
        .error "the player must lie outside 8000h-BFFFh, where it switches banks"
        endif
