// Help, the man page and the shells' completions, all from a tool's tables.
#pragma once

#include "cli/tool.h"

// A command's options, with those that every command has. None is given yet.
CommandLine *command_line_for(const Command *command);

// Its kinds of output, of const OutputKind. Of two with one extension, the first counts.
GPtrArray *command_outputs(const Command *command);

void write_tool_help(const Tool *tool, GString *text);
void write_command_help(const Tool *tool, const Command *command, GString *text);
void write_extensions(const Tool *tool, const Command *command, GString *text);
void write_man_page(const Tool *tool, GString *text);
void write_bash_completion(const Tool *tool, GString *text);
void write_zsh_completion(const Tool *tool, GString *text);
