// The pages under help/, which tools/embed-help builds into the program.
#pragma once

#include "functions/function.h"

// One for each folder.
typedef enum HelpKind { HELP_FUNCTIONS, HELP_TOPICS, HELP_LESSONS } HelpKind;

typedef struct HelpPage {
  HelpKind kind;
  const char *name; // the file's, without .md
  Text text;
} HelpPage;

#define HELP_TEXT(literal)                                                                         \
  { literal, sizeof(literal) - 1 }

// In the order of their paths.
extern const HelpPage help_pages[];
extern const size_t help_page_count;

// NULL if there is no such page.
const HelpPage *help_find(HelpKind kind, Text name);
const HelpPage *help_for_function(const Function *function);

// A page's first paragraph, on one line: `name(args) - summary`.
Text help_summary(Arena *arena, const HelpPage *page);

// What follows the first paragraph.
Text help_details(const HelpPage *page);
