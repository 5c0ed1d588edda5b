// The curve of IEC 61966-2-1, without the C library, whose powers may differ from machine to machine.
#pragma once

// The light of each level of an sRGB channel.
static inline void light_tabulate(float light[256])
{
    for (int level = 0; level < 256; level++) {
        float value = (float)level / 255;
        float base = (value + 0.055F) / 1.055F;
        float root = 1; // the fifth, of the base's square, by Newton's method
        for (int step = 0; step < 12; step++)
            root = (4 * root + base * base / (root * root * root * root)) / 5;
        light[level] = value <= 0.04045F ? value / 12.92F : base * base * root;
    }
}
