; A stand-in for TR-DOS, whose ROM is not free. Through the Beta 128's controller it loads the disk's first file
; where TR-DOS puts BASIC, jumps to the code in its REM, and then serves call 5, "read sectors".

PROGRAM         equ $5d3b
NEXT_SECTOR     equ $5cf4
CATALOGUE       equ $8000

        org 0
        di
        ld sp,$ff00
        ld a,$10
        ld bc,$7ffd
        out (c),a
        jp $3d00                ; a fetch from here pages the interface in

boot:   ld a,$3c
        out ($ff),a
        ld a,$08                ; restore
        call command
        ld hl,CATALOGUE
        ld de,0
        ld b,1
        call read
        ld a,(CATALOGUE+13)
        ld b,a
        ld de,(CATALOGUE+14)
        ld hl,PROGRAM
        call read
        ld bc,PROGRAM+5
        push bc
        ret

command:
        out ($1f),a
busy:   in a,($ff)
        rlca
        jr nc,busy
        ret

serve:  ld a,c
        cp 5
        jr nz,$
; B sectors from track D, sector E, to HL.
read:   ld a,d
        rrca
        ld a,$3c
        jr nc,side
        ld a,$2c
side:   out ($ff),a
        ld a,d
        srl a
        out ($7f),a
        ld a,$18                ; seek
        call command
        ld a,e
        inc a
        out ($5f),a
        ld a,$80                ; read a sector
        out ($1f),a
byte:   in a,($ff)
        and $c0
        jr z,byte
        jp m,sector_read
        in a,($7f)
        ld (hl),a
        inc hl
        jr byte
sector_read:
        inc e
        bit 4,e
        jr z,same_track
        ld e,0
        inc d
same_track:
        djnz read
        ld (NEXT_SECTOR),de
        ret

        org $3d00
        jp boot
        org $3d13
        jp serve
        org $3fff
        defb 0
