// The messages between C and Java: fields one after another, in the machine's byte order, with
// nothing to mark them. Request.java and Reply.java are the other end.
//
//   count  32 bits; also a flag, a TypeKind or any other small number
//   text   a count of bytes, and the bytes
//   type   its kind; then the element, the key and the value, or a count of names and types
//   value  its kind, which is void for NULL; then 64 bits for a boolean, a number or a date; those
//          and a count of nanoseconds for a timestamp; a count and the items for a collection;
//          and text for anything else, a decimal too
#pragma once

#include "types/value.h"

void wire_add_count(Buffer *message, size_t count);
void wire_add_text(Buffer *message, Text text);
void wire_add_value(Buffer *message, const Type *type, Value value);

// Reads a message from our own Java code, which is trusted to be whole.
typedef struct WireReader {
  const char *next;
  Arena *arena; // holds the message, and what is made from it
} WireReader;

size_t wire_take_count(WireReader *reader);
Text wire_take_text(WireReader *reader);

// A parameter that takes anything has the kind TYPE_NONE.
const Type *wire_take_type(WireReader *reader);

// Any NULL in it gets `reason`.
Value wire_take_value(WireReader *reader, const Type *type, const NullReason *reason);
