// libFuzzer's way into the playback model of the tool that FUZZ_TARGET names. scripts/fuzz links it with that
// tool's main.c, whose main() it renames.
#include "tests/fuzz/damage.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int main_of_tool(int argc, char **argv);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < DAMAGE_HEADER_BYTES)
        return 0;
    const char *tool = g_getenv("FUZZ_TARGET");
    g_autofree char *folder = g_strdup_printf("build/fuzz/%s.asset", tool);
    g_mkdir_with_parents(folder, 0777);
    g_auto(GStrv) command = damage_asset(tool, data, size, folder);
    char *arguments[16] = {(char *)tool};
    int count = (int)g_strv_length(command);
    memcpy(arguments + 1, command, (size_t)count * sizeof *command);
    g_assert_true(main_of_tool(count + 1, arguments) <= BEAM_ERROR_USAGE);
    return 0;
}
