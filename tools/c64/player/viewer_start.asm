; SPDX-License-Identifier: 0BSD
; How a viewer begins: from BASIC, with the display off and unzx0 pointed at `packed`.

        * = $0801
        .word +, 10             ; 10 SYS start
        .null $9e, format("%d", start)
+       .word 0

start   sei
        lda #$0b
        sta $d011
        lda #<packed
        sta unzx0.source
        lda #>packed
        sta unzx0.source+1
