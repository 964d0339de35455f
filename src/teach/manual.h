// The .help command: the list of commands and topics, one page, or a search of all the pages.
#pragma once

#include "base/display.h"

// One of the shell's own commands.
typedef struct ManualCommand {
  const char *name;      // with its dot
  const char *arguments; // as usage shows them; may be NULL
  const char *summary;
} ManualCommand;

// Adds whole lines. An empty `query` lists the commands and topics; the name of a topic, a function
// or a command shows that; any other words are searched for.
void manual_add(Buffer *out, const Display *display, Text query, const ManualCommand *commands,
                size_t command_count);
