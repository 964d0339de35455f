// From the text of one statement, without its semicolon, to a tree. The tree may point into the
// text. On failure these return NULL and set the error. Commands that Hive's own shell takes
// (SET, RESET, source, quit, ADD and so on) never come here.
#pragma once

#include "syntax/tree.h"

// The longest statement.
enum { SYNTAX_MAX_BYTES = 16 << 20 };

Statement *parse_statement(Arena *arena, Text source, Error *error);

// The keywords of the grammar in upper case, for completion; NULL past the last.
const char *syntax_keyword(size_t index);

// Whether a name needs backticks because Hive reserves it.
bool syntax_is_reserved(Text name);
