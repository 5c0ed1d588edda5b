; SPDX-License-Identifier: 0BSD
; How a .prg begins: a line of BASIC that calls `start`.

        * = $0801
        .word +, 10             ; 10 SYS start
        .null $9e, format("%d", start)
+       .word 0
