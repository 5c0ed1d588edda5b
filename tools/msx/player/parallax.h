// The player that `beam-msx convert -o NAME.asm` writes for sdasz80 or z88dk. Licence: 0BSD.
// Banks are of 16 kB, whatever the mapper. Each routine leaves at 8000h the bank that it found in
// parallax_bank.
#if defined(__SDCC) || defined(__SCCZ80)

// Pages 8000h-BFFFh. An interrupt that pages saves parallax_bank first, and selects that again.
void parallax_select(unsigned char bank) __z88dk_fastcall;
extern volatile unsigned char parallax_bank;

// Before a level, with the first banks of its streams and of the patterns. It enables interrupts.
void parallax_init(unsigned streams, unsigned patterns) __smallc;

// In the vertical blank, with interrupts disabled. It takes R#18's shift to the left, and R#23. Without
// --reversible it goes to the next frame, and returns 1 if the level is over.
unsigned char parallax_frame(unsigned left, unsigned r23) __smallc;

// In a vertical blank that has no parallax_frame.
void parallax_repeat(void);

// First thing on every interrupt, such as in H.KEYI. It makes the split.
void parallax_keyi(void);

// Without --reversible: once after each parallax_frame. It enables interrupts.
void parallax_upload(void);

// The rest is with --reversible. This takes -2 to 2 steps, at most once between two parallax_frames, and may
// enable interrupts. It returns 1 if an end of the level stopped it.
unsigned char parallax_move(signed char steps) __z88dk_fastcall;

// With the display or the sprites off. It enables interrupts.
void parallax_jump(unsigned frame) __z88dk_fastcall;

// The frame that parallax_frame shows.
extern volatile unsigned parallax_position;

#endif
