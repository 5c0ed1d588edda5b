// libFuzzer's way into the parser that FUZZ_TARGET names. scripts/fuzz builds and runs it.
#include "tests/fuzz/parsers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The linker sends the readers' calls here. Without it, most of the time would go into filling large
// pictures. NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
Image *__real_image_new(int64_t width, int64_t height, bool indexed, GError **error);
Image *__wrap_image_new(int64_t width, int64_t height, bool indexed, GError **error);

Image *__wrap_image_new(int64_t width, int64_t height, bool indexed, GError **error)
{
    bool slow = CLAMP(width, 0, MAX_IMAGE_SIDE) * CLAMP(height, 0, MAX_IMAGE_SIDE) > 2 * MAX_IMAGE_SIDE;
    return slow ? fail_null(error, "too large to fuzz") : __real_image_new(width, height, indexed, error);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) input = g_bytes_new(data, size);
    parser_named(g_getenv("FUZZ_TARGET"))(input);
    return 0;
}
