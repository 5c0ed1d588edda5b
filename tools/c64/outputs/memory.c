#include "tools/c64/outputs/memory.h"

#include <string.h>

int memory_take(Memory *memory, int size, int alignment, int start, int end)
{
    for (start += (alignment - start % alignment) % alignment; start + size <= end; start += alignment) {
        if (memchr(memory->is_taken + start, true, (size_t)size))
            continue;
        memset(memory->is_taken + start, true, (size_t)size);
        memory->end = MAX(memory->end, start + size);
        return start;
    }
    return 0;
}
