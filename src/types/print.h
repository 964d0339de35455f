// Values as text.
#pragma once

#include "types/value.h"

// As Hive prints a column of a result: strings raw, NULL in capitals, collections as JSON.
// What it adds is always valid UTF-8.
void value_print(Buffer *out, const Type *type, Value value);

// As Hive prints an item inside a collection: strings quoted and escaped, null in lower case.
void value_print_item(Buffer *out, const Type *type, Value value);

// Valid UTF-8 as a JSON string, quotes included.
void print_json_string(Buffer *out, Text text);

// The same with \u001F for \u001f, as the JSON functions write it.
void print_jackson_string(Buffer *out, Text text);

void print_base64(Buffer *out, Text bytes);
