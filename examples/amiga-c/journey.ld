/* One block of chip RAM, to which start.s moves the program. A 68000 reads words only at even addresses. */
OUTPUT_FORMAT(binary)
_mark = 0xfc;
SECTIONS {
    .text 0x1000 : SUBALIGN(4) { linked = .; *(.text* CODE .rodata* .data* DATA) . = ALIGN(4); }
    .bss : SUBALIGN(4) { bss_start = .; *(.bss* BSS COMMON) . = ALIGN(4); bss_end = .; }
    /DISCARD/ : { *(*) }
}
