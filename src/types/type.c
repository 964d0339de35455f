#include "types/type.h"

#define PRIMITIVE(type_kind, spelling, ...)                                                        \
  [type_kind] = {spelling, {.kind = type_kind, __VA_ARGS__}}

static const struct {
  const char *name;
  Type type;
} kinds[] = {
    PRIMITIVE(TYPE_NONE, "none"),
    PRIMITIVE(TYPE_VOID, "void"),
    PRIMITIVE(TYPE_BOOLEAN, "boolean"),
    PRIMITIVE(TYPE_TINYINT, "tinyint"),
    PRIMITIVE(TYPE_SMALLINT, "smallint"),
    PRIMITIVE(TYPE_INT, "int"),
    PRIMITIVE(TYPE_BIGINT, "bigint"),
    PRIMITIVE(TYPE_DECIMAL, "decimal", .precision = DECIMAL_MAX_PRECISION, .scale = 18),
    PRIMITIVE(TYPE_FLOAT, "float"),
    PRIMITIVE(TYPE_DOUBLE, "double"),
    PRIMITIVE(TYPE_STRING, "string"),
    PRIMITIVE(TYPE_VARCHAR, "varchar", .length = VARCHAR_MAX_LENGTH),
    PRIMITIVE(TYPE_CHAR, "char", .length = CHAR_MAX_LENGTH),
    PRIMITIVE(TYPE_BINARY, "binary"),
    PRIMITIVE(TYPE_DATE, "date"),
    PRIMITIVE(TYPE_TIMESTAMP, "timestamp"),
    PRIMITIVE(TYPE_INTERVAL_YEAR_MONTH, "interval_year_month"),
    PRIMITIVE(TYPE_INTERVAL_DAY_TIME, "interval_day_time"),
    [TYPE_ARRAY] = {"array"},
    [TYPE_MAP] = {"map"},
    [TYPE_STRUCT] = {"struct"},
};

const Type *type_of(TypeKind kind) {
  return &kinds[kind].type;
}

static const Type *type_new(Arena *arena, Type type) {
  return arena_copy(arena, &type, sizeof type);
}

const Type *type_decimal(Arena *arena, int precision, int scale) {
  return type_new(arena, (Type){TYPE_DECIMAL, .precision = precision, .scale = scale});
}

const Type *type_characters(Arena *arena, TypeKind char_or_varchar, int length) {
  return type_new(arena, (Type){char_or_varchar, .length = length});
}

const Type *type_array(Arena *arena, const Type *element) {
  return type_new(arena, (Type){TYPE_ARRAY, .element = element});
}

const Type *type_map(Arena *arena, const Type *key, const Type *value) {
  return type_new(arena, (Type){TYPE_MAP, .key = key, .element = value});
}

const Type *type_struct(Arena *arena, const Field *fields, size_t count) {
  return type_new(arena, (Type){TYPE_STRUCT, .fields = fields, .field_count = count});
}

const Type *type_string_tuple(Arena *arena, size_t count) {
  Field *fields = ARENA_ARRAY(arena, Field, count);
  for (size_t i = 0; i < count; i++)
    fields[i] = (Field){text_format(arena, "c%zu", i), type_of(TYPE_STRING)};
  return type_struct(arena, fields, count);
}

const Type *type_as_decimal(Arena *arena, const Type *type) {
  switch (type->kind) {
  case TYPE_DECIMAL: return type;
  case TYPE_VOID:
  case TYPE_BOOLEAN: return type_decimal(arena, 1, 0);
  case TYPE_TINYINT: return type_decimal(arena, 3, 0);
  case TYPE_SMALLINT: return type_decimal(arena, 5, 0);
  case TYPE_INT: return type_decimal(arena, 10, 0);
  case TYPE_BIGINT: return type_decimal(arena, 19, 0);
  default: return type_of(TYPE_DECIMAL);
  }
}

const Type *type_copy(Arena *arena, const Type *type) {
  Type copy = *type;
  if (type->key) copy.key = type_copy(arena, type->key);
  if (type->element) copy.element = type_copy(arena, type->element);
  Field *fields = ARENA_ARRAY(arena, Field, type->field_count);
  for (size_t i = 0; i < type->field_count; i++)
    fields[i] =
        (Field){text_copy(arena, type->fields[i].name), type_copy(arena, type->fields[i].type)};
  copy.fields = fields;
  copy.spellings = NULL;
  return type_new(arena, copy);
}

bool type_equal(const Type *a, const Type *b) {
  if (a == b) return true;
  if (a->kind != b->kind || a->precision != b->precision || a->scale != b->scale ||
      a->length != b->length || a->field_count != b->field_count)
    return false;
  for (size_t i = 0; i < a->field_count; i++)
    if (!text_equal(a->fields[i].name, b->fields[i].name) ||
        !type_equal(a->fields[i].type, b->fields[i].type))
      return false;
  return type_equal(a->key, b->key) && type_equal(a->element, b->element);
}

void type_add_name(Buffer *out, const Type *type) {
  buffer_add_string(out, kinds[type->kind].name);
  if (type->kind == TYPE_DECIMAL) buffer_add_format(out, "(%d,%d)", type->precision, type->scale);
  if (type->length) buffer_add_format(out, "(%d)", type->length);
  if (!type_in(type, KINDS_COLLECTION)) return;
  buffer_add_byte(out, '<');
  if (type->key) {
    type_add_name(out, type->key);
    buffer_add_byte(out, ',');
  }
  if (type->element) type_add_name(out, type->element);
  for (size_t i = 0; i < type->field_count; i++) {
    const Field *field = &type->fields[i];
    Text name = type->spellings ? type->spellings[i] : field->name;
    buffer_add_format(out, "%s%.*s:", i ? "," : "", TEXT_FORMAT(name));
    type_add_name(out, field->type);
  }
  buffer_add_byte(out, '>');
}

const char *type_name(Arena *arena, const Type *type) {
  Buffer *name = buffer_new(arena);
  type_add_name(name, type);
  return buffer_string(name);
}

bool type_converts_implicitly(const Type *from, const Type *to) {
  if (from->kind == TYPE_VOID || type_equal(from, to)) return true;
  if (type_in(to, KINDS_STRING)) return type_in(from, KINDS_STRING | KINDS_NUMBER | KINDS_DATE);
  if (type_in(from, KINDS_STRING)) return to->kind == TYPE_DOUBLE;
  return type_in(from, KINDS_NUMBER) && type_in(to, KINDS_NUMBER) && from->kind <= to->kind;
}

static bool both_in(const Type *a, const Type *b, TypeSet set) {
  return type_in(a, set) && type_in(b, set);
}

static const Type *common_number(Arena *arena, const Type *a, const Type *b) {
  const Type *wider = a->kind > b->kind ? a : b;
  if (wider->kind != TYPE_DECIMAL) return wider;
  a = type_as_decimal(arena, a);
  b = type_as_decimal(arena, b);
  int whole = GREATER(a->precision - a->scale, b->precision - b->scale);
  int scale = LESSER(GREATER(a->scale, b->scale), DECIMAL_MAX_PRECISION - whole);
  return type_decimal(arena, whole + scale, scale);
}

// What every rule agrees on: two types of one group meet in the wider.
__attribute__((nonnull)) static const Type *common_in_group(Arena *arena, const Type *a,
                                                            const Type *b) {
  if (a->kind == TYPE_VOID) return b;
  if (b->kind == TYPE_VOID || type_equal(a, b)) return a;
  if (both_in(a, b, KINDS_NUMBER)) return common_number(arena, a, b);
  if (both_in(a, b, KINDS_DATE)) return type_of(TYPE_TIMESTAMP);
  if (!both_in(a, b, KINDS_STRING)) return NULL;
  if (a->kind != b->kind) return type_of(TYPE_STRING);
  return a->length > b->length ? a : b;
}

typedef const Type *CommonRule(Arena *arena, const Type *a, const Type *b);

static const Type *common_struct(Arena *arena, const Type *a, const Type *b, CommonRule *rule) {
  if (a->field_count != b->field_count) return NULL;
  Field *fields = ARENA_ARRAY(arena, Field, a->field_count);
  for (size_t i = 0; i < a->field_count; i++) {
    fields[i] = (Field){a->fields[i].name, rule(arena, a->fields[i].type, b->fields[i].type)};
    if (!fields[i].type || !text_equal(a->fields[i].name, b->fields[i].name)) return NULL;
  }
  return type_struct(arena, fields, a->field_count);
}

const Type *type_common(Arena *arena, const Type *a, const Type *b) {
  const TypeSet printable = KIND(TYPE_BOOLEAN) | KINDS_NUMBER | KINDS_DATE;
  const Type *common = common_in_group(arena, a, b);
  if (common) return common;
  if (both_in(a, b, KIND(TYPE_STRUCT))) return common_struct(arena, a, b, type_common);
  if (type_in(a, KINDS_STRING) && type_in(b, printable)) return a;
  return type_in(b, KINDS_STRING) && type_in(a, printable) ? b : NULL;
}

const Type *type_common_for_comparison(Arena *arena, const Type *a, const Type *b) {
  const Type *common = common_in_group(arena, a, b);
  if (common) return common;
  if (both_in(a, b, KIND(TYPE_STRUCT)))
    return common_struct(arena, a, b, type_common_for_comparison);
  if (both_in(a, b, KINDS_STRING | KINDS_DATE)) return type_in(a, KINDS_DATE) ? a : b;
  if (both_in(a, b, KINDS_STRING | KINDS_NUMBER) ||
      both_in(a, b, KINDS_NUMBER | KIND(TYPE_TIMESTAMP)))
    return type_of(TYPE_DOUBLE);
  return both_in(a, b, KINDS_NUMBER | KIND(TYPE_DATE)) ? type_of(TYPE_STRING) : NULL;
}

const Type *type_common_for_union(Arena *arena, const Type *a, const Type *b) {
  return both_in(a, b, KIND(TYPE_STRUCT)) ? common_struct(arena, a, b, type_common)
                                          : common_in_group(arena, a, b);
}
