// What Tab offers, given all that stands before the cursor in the statement or command.
#pragma once

#include "session/session.h"

// The characters that end the word to be completed.
#define COMPLETION_BREAKS " \t\n\"'`()[],;=<>+*|&!"

typedef struct Completion {
  Listing words; // sorted; each starts with the typed word, but for its case
  bool paths;    // the names of files are wanted instead
  char after;    // what follows a word or a file that is the only one, or zero
} Completion;

Completion completion_find(Arena *arena, const Session *session, Text before, Text word);
