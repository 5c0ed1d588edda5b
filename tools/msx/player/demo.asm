; Bank 0 of the cartridge that beam-msx writes: it plays the levels in turn, for ever. Licence: 0BSD.
; The patterns begin in bank 1. After this code come two bytes a level, the banks of its streams and of its
; scrolling (see outputs/scrolling.c), and then a 0.
; The build defines the mapper's registers, and REVERSIBLE for that player. Without them it is for ASCII16.

NAME_RING               equ 0C000h      ; 1 kB of names, twice over, so that any 1 kB from it is in one piece
VECTORS                 equ 0C800h      ; 257 bytes, for interrupt mode 2
INTERRUPT_JUMP          equ 0C9C9h
next_level              equ 0CA00h
scroll_bank             equ 0CA02h
scroll_address          equ 0CA03h
next_names              equ 0CA05h      ; R#2, R#18 and R#23 for the next frame
next_shift              equ 0CA06h
in_blank                equ 0CA08h
has_begun               equ 0CA09h
is_over                 equ 0CA0Ah
PARALLAX_RAM            equ 0CA10h
STACK                   equ 0CB00h

PARALLAX_SAT            equ 7600h
        if ! defined PARALLAX_BANK_SELECT
PARALLAX_BANK_SELECT    equ 77FFh
        endif
PATTERN_BANK            equ 1
HEADER_LINES            equ 8009h
HEADER_BACKDROP         equ 800Ah
HEADER_PALETTE          equ 800Dh

ENASLT                  equ 0024h
RSLREG                  equ 0138h
EXPTBL                  equ 0FCC1h
RG9SAV                  equ 0FFE8h
DEBUG_PORT              equ 2Eh         ; written as a level's frame 0 begins, for emulator scripts

set_register macro number
        out (PARALLAX_CONTROL),a
        ld a,80h+number
        out (PARALLAX_CONTROL),a
        endm

        org 4000h
        db "AB"
        dw start
        ds 12
        dw parallax_init,parallax_frame,parallax_split                  ; at 4010h, for debuggers and tests
        if defined REVERSIBLE
        dw parallax_move,parallax_jump
        else
        dw parallax_upload
        endif

start:  di
        ld sp,STACK
        call select_own_slot
        ld hl,screen_4
        ld bc,100h*(screen_4_end-screen_4)+PARALLAX_CONTROL
        otir
        ld hl,VECTORS
        ld de,VECTORS+1
        ld bc,256
        ld (hl),INTERRUPT_JUMP/100h
        ldir
        ld a,0C3h
        ld (INTERRUPT_JUMP),a
        ld hl,interrupt
        ld (INTERRUPT_JUMP+1),hl
        ld a,VECTORS/100h
        ld i,a
        im 2

first_level:
        ld hl,levels
        ld (next_level),hl
level:  ld a,04h                        ; no line interrupt
        set_register 0
        ld a,02h                        ; no display, no frame interrupt
        set_register 1
        ld hl,(next_level)
        ld a,(hl)
        or a
        jr z,first_level
        push af
        call parallax_select
        inc hl
        ld a,(hl)
        inc hl
        ld (next_level),hl
        ld (scroll_bank),a
        ld hl,PARALLAX_WINDOW
        ld (scroll_address),hl
        call set_up_screen
        pop af
        ld b,PATTERN_BANK
        call parallax_init
        call scroll
        di
        xor a
        ld (has_begun),a
        ld (is_over),a
        set_register 15
        in a,(PARALLAX_CONTROL)         ; forget the frames that have passed
        ld a,1
        set_register 15
        ld a,22h
        set_register 1
        ei

frame:  ld hl,in_blank
        ld (hl),0
wait:   halt
        ld a,(hl)
        or a
        jr z,wait
        di
        if defined REVERSIBLE
        ld a,(is_over)
        or a
        jp nz,level
        endif
        ld de,(next_shift)
        call parallax_frame
        jp c,level
        ld a,(next_names)
        set_register 2
        ld de,(next_shift)
        ld a,e
        set_register 18
        ld a,d
        set_register 23
        ld a,(has_begun)
        or a
        call z,begin
        if defined REVERSIBLE
        ei
        ld a,1
        call parallax_move
        sbc a,a
        ld (is_over),a
        else
        call parallax_upload
        endif
        call scroll
        jr frame

begin:  inc a
        ld (has_begun),a
        out (DEBUG_PORT),a
        ld a,14h
        set_register 0
        ld a,62h
        set_register 1
        ret

; R#15 stays on status register 1, so that the split is quick.
interrupt:
        push af
        in a,(PARALLAX_CONTROL)
        rrca
        jr nc,blank
        call parallax_split
        pop af
        ei
        ret
blank:  xor a
        set_register 15
        in a,(PARALLAX_CONTROL)
        ld a,1
        ld (in_blank),a
        set_register 15
        call parallax_repeat            ; in case the next frame is not ready
        pop af
        ei
        ret

; Puts at 8000h the slot that is at 4000h.
select_own_slot:
        call RSLREG
        rrca
        rrca
        and 03h
        ld c,a
        ld b,0
        ld hl,EXPTBL
        add hl,bc
        ld a,(hl)
        and 80h
        or c
        ld c,a
        ld de,4                         ; on to SLTTBL
        add hl,de
        ld a,(hl)
        and 0Ch
        or c
        ld h,80h
        jp ENASLT

; From the level's header. It also parks every sprite.
set_up_screen:
        ld a,(RG9SAV)
        and 02h                         ; 50 or 60 Hz, as the machine started
        ld b,a
        ld a,(HEADER_LINES)
        cp 212
        ld a,b
        jr nz,short_screen
        or 80h
short_screen:
        set_register 9
        ld a,(HEADER_BACKDROP)
        set_register 7
        xor a
        set_register 16
        ld hl,HEADER_PALETTE
        ld bc,32*100h+9Ah
        otir
        ld a,PARALLAX_PAGE
        set_register 14
        xor a
        call parallax_seek_entry
        ld a,PARALLAX_LAST_Y+1
        ld b,32*4
park:   out (PARALLAX_DATA),a
        djnz park
        ret

; Sets R#14 to A, and the VRAM address to DE, which has its write bit set.
seek:   di
        out (PARALLAX_CONTROL),a
        ld a,80h+14
        ei
        out (PARALLAX_CONTROL),a
        ld a,e
        di
        out (PARALLAX_CONTROL),a
        ld a,d
        ei
        out (PARALLAX_CONTROL),a
        ret

; Prepares the foreground of the next frame, where it cannot be seen yet.
scroll: ld hl,(scroll_address)
        ld c,PARALLAX_DATA
scroll_in_bank:
        ld a,(scroll_bank)
        call parallax_select
command:
        ld a,(hl)
        inc hl
        cp PARALLAX_END_MARK
        ret z
        jr nc,next_bank
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        dec a
        jr z,put_name
        dec a
        jr z,put_character
        dec a
        jr z,copy_names
        ld (next_shift),de
        ld (scroll_address),hl
        ret

next_bank:
        ld hl,scroll_bank
        inc (hl)
        ld hl,PARALLAX_WINDOW
        jr scroll_in_bank

put_name:
        ld a,(hl)
        inc hl
        ld (de),a
        set 2,d
        ld (de),a
        jr command

put_character:
        call seek
        rept 8
        outi
        endm
        set 5,d                         ; the colour table is 2000h further on
        xor a
        call seek
        rept 8
        outi
        endm
        jr command

copy_names:
        ld a,(hl)
        inc hl
        ld (next_names),a
        push hl
        ex de,hl
        add a,a                         ; R#2 is 10h or 11h, which gives 4000h or 4400h
        add a,a
        ld d,a
        ld e,0
        ld a,1
        call seek
        ld a,1024/64
copy_64:
        rept 64
        outi
        endm
        dec a
        jp nz,copy_64
        pop hl
        jp command

; Patterns at 0, colours at 2000h, sprite colours at 7400h and the SAT at 7600h.
screen_4:
        db 0FFh,83h, 03h,84h, 0EFh,85h, 08h,88h, 00h,8Ah, 00h,8Bh, 01h,8Fh
screen_4_end:

        if defined REVERSIBLE
        include "parallax_reversible.asm"
        else
        include "parallax.asm"
        endif
levels:
