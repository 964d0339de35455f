// Hive's types, and its rules for bringing two of them together.
#pragma once

#include "base/buffer.h"

// The numbers stand in the order in which each converts implicitly to the later ones.
typedef enum TypeKind {
  TYPE_NONE, // no type at all: what a field left out of a table row holds
  TYPE_VOID, // the type of a bare NULL
  TYPE_BOOLEAN,
  TYPE_TINYINT,
  TYPE_SMALLINT,
  TYPE_INT,
  TYPE_BIGINT,
  TYPE_DECIMAL,
  TYPE_FLOAT,
  TYPE_DOUBLE,
  TYPE_STRING,
  TYPE_VARCHAR,
  TYPE_CHAR,
  TYPE_BINARY,
  TYPE_DATE,
  TYPE_TIMESTAMP,
  TYPE_INTERVAL_YEAR_MONTH,
  TYPE_INTERVAL_DAY_TIME,
  TYPE_ARRAY,
  TYPE_MAP,
  TYPE_STRUCT,
} TypeKind;

// Sets of kinds, joined with |.
typedef uint32_t TypeSet;
#define KIND(kind) (1U << (kind))
enum {
  KINDS_VOID = KIND(TYPE_VOID),
  KINDS_UP_TO_INT = KIND(TYPE_TINYINT) | KIND(TYPE_SMALLINT) | KIND(TYPE_INT),
  KINDS_INTEGER = KINDS_UP_TO_INT | KIND(TYPE_BIGINT),
  KINDS_REAL = KIND(TYPE_FLOAT) | KIND(TYPE_DOUBLE),
  KINDS_NUMBER = KINDS_INTEGER | KIND(TYPE_DECIMAL) | KINDS_REAL,
  KINDS_STRING = KIND(TYPE_STRING) | KIND(TYPE_VARCHAR) | KIND(TYPE_CHAR),
  KINDS_BYTES = KINDS_STRING | KIND(TYPE_BINARY),
  KINDS_DATE = KIND(TYPE_DATE) | KIND(TYPE_TIMESTAMP),
  KINDS_INTERVAL = KIND(TYPE_INTERVAL_YEAR_MONTH) | KIND(TYPE_INTERVAL_DAY_TIME),
  KINDS_PRIMITIVE = KIND(TYPE_ARRAY) - KINDS_VOID, // void included
  KINDS_COLLECTION = KIND(TYPE_ARRAY) | KIND(TYPE_MAP) | KIND(TYPE_STRUCT),
  KINDS_ANY = KINDS_PRIMITIVE | KINDS_COLLECTION,
};

enum { DECIMAL_MAX_PRECISION = 38, CHAR_MAX_LENGTH = 255, VARCHAR_MAX_LENGTH = 65535 };

typedef struct Type Type;

// A field of a struct, or a column of a table or a result. Names are in lower case.
typedef struct Field {
  Text name;
  const Type *type;
} Field;

struct Type {
  TypeKind kind;
  int precision;       // decimal
  int scale;           // decimal
  int length;          // char and varchar, in code points
  const Type *key;     // map
  const Type *element; // an array's items, a map's values
  const Field *fields; // struct
  size_t field_count;
  const Text *spellings; // of the fields' names, in a struct as it was parsed; NULL in a copy
};

static inline bool type_in(const Type *type, TypeSet kinds) {
  return (KIND(type->kind) & kinds) != 0;
}

// The type of a primitive kind. Decimal is (38,18); char and varchar have their greatest length.
const Type *type_of(TypeKind kind);

// These keep the pointers that they are given.
const Type *type_decimal(Arena *arena, int precision, int scale);
const Type *type_characters(Arena *arena, TypeKind char_or_varchar, int length);
const Type *type_array(Arena *arena, const Type *element);
const Type *type_map(Arena *arena, const Type *key, const Type *value);
const Type *type_struct(Arena *arena, const Field *fields, size_t count);
const Type *type_string_tuple(Arena *arena, size_t count); // a struct of the strings c0, c1...

// The decimal type that holds a value of `type`: (3,0) for a tinyint, itself for a decimal.
const Type *type_as_decimal(Arena *arena, const Type *type);

const Type *type_copy(Arena *arena, const Type *type);
bool type_equal(const Type *a, const Type *b);

// As DESCRIBE prints it: `map<string,decimal(5,2)>`.
void type_add_name(Buffer *out, const Type *type);
const char *type_name(Arena *arena, const Type *type);

// Whether Hive converts without being asked.
bool type_converts_implicitly(const Type *from, const Type *to);

// The type of array(a, b), if(c, a, b) and coalesce(a, b), or NULL if there is none.
const Type *type_common(Arena *arena, const Type *a, const Type *b);

// The type in which a and b are compared, or NULL if there is none.
const Type *type_common_for_comparison(Arena *arena, const Type *a, const Type *b);

// The type of a column of a UNION, or NULL if there is none.
const Type *type_common_for_union(Arena *arena, const Type *a, const Type *b);
