#include "udf/wire.h"

#include "types/decimal.h"
#include "types/print.h"

_Static_assert(TYPE_STRUCT == 20, "Kind.java lists the kinds too");

enum { KINDS_IN_64_BITS = KIND(TYPE_BOOLEAN) | KINDS_INTEGER | KINDS_REAL | KINDS_DATE };

void wire_add_count(Buffer *message, size_t count) {
  uint32_t narrow = (uint32_t)count;
  buffer_add(message, (Text){(const char *)&narrow, sizeof narrow});
}

void wire_add_text(Buffer *message, Text text) {
  wire_add_count(message, text.length);
  buffer_add(message, text);
}

static void add_printed(Buffer *message, const Type *type, Value value) {
  wire_add_count(message, 0);
  size_t start = message->length;
  value_print(message, type, value);
  uint32_t length = (uint32_t)(message->length - start);
  memcpy(message->bytes + start - sizeof length, &length, sizeof length);
}

void wire_add_value(Buffer *message, const Type *type, Value value) {
  wire_add_count(message, value_is_null(value) ? TYPE_VOID : type->kind);
  if (value_is_null(value)) return;
  if (type_in(type, KIND(TYPE_STRING) | KIND(TYPE_BINARY))) {
    wire_add_text(message, value_as_text(value));
  } else if (type_in(type, KINDS_IN_64_BITS)) {
    buffer_add(message, (Text){(const char *)&value.integer, sizeof value.integer});
    if (type->kind == TYPE_TIMESTAMP) wire_add_count(message, value.nanoseconds);
  } else if (type_in(type, KINDS_COLLECTION)) {
    wire_add_count(message, type->kind == TYPE_STRUCT ? type->field_count : value.length);
    for (size_t i = 0; i < value_item_count(type, value); i++)
      wire_add_value(message, type_of_item(type, i), value.items[i]);
  } else {
    add_printed(message, type, value);
  }
}

static void take_bytes(WireReader *reader, void *out, size_t size) {
  memcpy(out, reader->next, size);
  reader->next += size;
}

size_t wire_take_count(WireReader *reader) {
  uint32_t count = 0;
  take_bytes(reader, &count, sizeof count);
  return count;
}

Text wire_take_text(WireReader *reader) {
  size_t length = wire_take_count(reader);
  reader->next += length;
  return (Text){reader->next - length, length};
}

static const Type *take_struct_type(WireReader *reader) {
  size_t count = wire_take_count(reader);
  Field *fields = ARENA_ARRAY(reader->arena, Field, count);
  for (size_t i = 0; i < count; i++) {
    fields[i].name = wire_take_text(reader);
    fields[i].type = wire_take_type(reader);
  }
  return type_struct(reader->arena, fields, count);
}

const Type *wire_take_type(WireReader *reader) {
  static const Type anything = {TYPE_NONE};
  TypeKind kind = (TypeKind)wire_take_count(reader);
  if (kind == TYPE_NONE) return &anything;
  if (kind == TYPE_STRUCT) return take_struct_type(reader);
  if (kind != TYPE_ARRAY && kind != TYPE_MAP) return type_of(kind);
  const Type *first = wire_take_type(reader);
  return kind == TYPE_ARRAY ? type_array(reader->arena, first)
                            : type_map(reader->arena, first, wire_take_type(reader));
}

static Value take_collection(WireReader *reader, const Type *type, const NullReason *reason) {
  Value collection = value_items(NULL, wire_take_count(reader));
  size_t count = value_item_count(type, collection);
  Value *items = ARENA_ARRAY(reader->arena, Value, count);
  for (size_t i = 0; i < count; i++)
    items[i] = value_repair(reader->arena, wire_take_value(reader, type_of_item(type, i), reason));
  collection.items = items;
  return collection;
}

static Value take_decimal(WireReader *reader, const Type *type) {
  static const NullReason too_large = {
      "a decimal from Java has room for 20 digits before the point"};
  Int128 unscaled = 0;
  return decimal_parse(wire_take_text(reader), type, &unscaled)
             ? value_decimal(reader->arena, unscaled)
             : value_null(&too_large);
}

Value wire_take_value(WireReader *reader, const Type *type, const NullReason *reason) {
  if (wire_take_count(reader) == TYPE_VOID) return value_null(reason);
  if (type->kind == TYPE_STRING) return value_unchecked_text(wire_take_text(reader));
  if (type->kind == TYPE_BINARY) return value_text(wire_take_text(reader));
  if (type->kind == TYPE_DECIMAL) return take_decimal(reader, type);
  if (type_in(type, KINDS_COLLECTION)) return take_collection(reader, type, reason);
  Value value = {0};
  take_bytes(reader, &value.integer, sizeof value.integer);
  if (type->kind == TYPE_TIMESTAMP) value.nanoseconds = (uint32_t)wire_take_count(reader);
  return value;
}
