// A value of any type, in sixteen bytes. It does not know its type: the expression that made it
// does.
//
//   boolean, the integers   integer
//   float, double           real; a float is held as the double of the same value
//   decimal                 *decimal, unscaled: 1.5 in decimal(5,2) is 150
//   string, varchar, binary bytes, length
//   char                    bytes, length, without the padding
//   date                    integer, days since 1970
//   timestamp               integer, seconds since 1970 on a clock with no zone; nanoseconds
//   interval_year_month     integer, months
//   interval_day_time       integer, seconds rounded down; nanoseconds
//   array, struct           items, length
//   map                     items as key, value, key, value...; length counts the pairs
#pragma once

#include "types/type.h"

// Why a value is NULL. Always a static constant, so a NULL costs nothing to make or pass on.
typedef struct NullReason {
  const char *cause; // in lower case, to follow "function: ", as in "the URL has no query"
  const char *fix;   // what to do about it, or NULL
  int argument;      // which argument is at fault, from 0; the value's `offset` is a byte in it
} NullReason;

typedef enum ValueState {
  VALUE_PRESENT,
  // A string that is not valid UTF-8, from a file or a cast of binary. Only functions that ask for
  // raw bytes see one; for all others, and in collections, it has been repaired.
  VALUE_MALFORMED,
  VALUE_NULL,
  VALUE_FAILED, // evaluation failed, and the context's error says why
} ValueState;

typedef struct Value {
  union {
    int64_t integer;
    double real;
    const Int128 *decimal;
    const char *bytes;
    const struct Value *items;
    const NullReason *reason;
  };
  union {
    uint32_t length;
    uint32_t nanoseconds; // 0 to 999,999,999
    uint32_t offset;
  };
  ValueState state;
} Value;

// The most bytes in a string, and the most memory that one call may ask for.
#define VALUE_MAX_BYTES ((size_t)1 << 30)
// The offset of a NULL that no single byte caused.
#define VALUE_NO_OFFSET UINT32_MAX

static inline Value value_integer(int64_t integer) {
  return (Value){.integer = integer};
}

static inline Value value_boolean(bool truth) {
  return (Value){.integer = truth};
}

static inline Value value_real(double real) {
  return (Value){.real = real};
}

static inline Value value_decimal(Arena *arena, Int128 unscaled) {
  Int128 *stored = arena_allocate(arena, sizeof *stored);
  *stored = unscaled;
  return (Value){.decimal = stored};
}

// Binary, or a string that is known to be valid UTF-8.
static inline Value value_text(Text text) {
  return (Value){.bytes = text.bytes, .length = (uint32_t)text.length};
}

// A string that may not be valid UTF-8.
Value value_unchecked_text(Text text);

static inline Value value_time(int64_t seconds, uint32_t nanoseconds) {
  return (Value){.integer = seconds, .nanoseconds = nanoseconds};
}

static inline Value value_items(const Value *items, size_t length) {
  return (Value){.items = items, .length = (uint32_t)length};
}

static inline Value value_null_at(const NullReason *reason, size_t offset) {
  return (Value){.reason = reason, .offset = (uint32_t)offset, .state = VALUE_NULL};
}

static inline Value value_null(const NullReason *reason) {
  return value_null_at(reason, VALUE_NO_OFFSET);
}

static inline Value value_failed(void) {
  return (Value){.state = VALUE_FAILED};
}

// An assignment in two whole words. A compiler would write the second in halves, and a processor
// stalls when it then reads them as one.
static inline void value_store(Value *place, Value value) {
  uint32_t halves[] = {value.length, value.state};
  uint64_t word;
  memcpy(&word, halves, sizeof word);
  __asm__("" : "+r"(word));
  place->integer = value.integer;
  memcpy((char *)place + offsetof(Value, length), &word, sizeof word);
}

static inline bool value_is_null(Value value) {
  return value.state == VALUE_NULL;
}

// NULL or failed: what a strict function passes on as it is.
static inline bool value_is_missing(Value value) {
  return value.state >= VALUE_NULL;
}

static inline Text value_as_text(Value value) {
  return (Text){value.bytes, value.length};
}

// The reason of a NULL that the statement itself spells out.
extern const NullReason null_literal;

// How many values a collection's `items` holds, and the type of each.
size_t value_item_count(const Type *type, Value collection);
const Type *type_of_item(const Type *type, size_t index);

// Any value but a malformed string is returned as it is.
Value value_repair(Arena *arena, Value value);

// A copy that shares nothing with the original, to outlive the row.
Value value_copy(Arena *arena, const Type *type, Value value);

// Hive's order of two values of one type: negative, zero or positive. NULL equals NULL and comes
// first, NaN equals NaN and comes last, and collections compare item by item.
int value_compare(const Type *type, Value a, Value b);

// Equal for values that value_compare finds equal. For hash tables, never for results.
uint64_t value_hash(const Type *type, Value value);

// An integer cut to the width of `kind`, as Java's narrowing does.
static inline int64_t integer_wrap(TypeKind kind, int64_t integer) {
  switch (kind) {
  case TYPE_TINYINT: return (int8_t)integer;
  case TYPE_SMALLINT: return (int16_t)integer;
  case TYPE_INT: return (int32_t)integer;
  default: return integer;
  }
}
