// The table of a charset that is not Unicode: ICU's, corrected to Java's. For the codec alone.
#pragma once

#include "base/buffer.h"
#include "jdk/charset_tables.h"

typedef struct CodeTable CodeTable;

// Freed with the arena. NULL if this system's ICU lacks the converter.
CodeTable *code_table_open(Arena *owner, const Charset *charset);

// Reads the character at `*at`, whose first byte is not ASCII, and moves past it. 0 if the bytes
// that it moved past mean nothing.
uint32_t code_table_next(CodeTable *table, Text bytes, size_t *at);

// Adds a character that is not ASCII; false if the charset lacks it.
bool code_table_add(CodeTable *table, Buffer *out, uint32_t code_point);
