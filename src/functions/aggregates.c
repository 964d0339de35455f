// count, sum, avg, min, max, collect_list and collect_set.
#include "functions/aggregate.h"
#include "types/decimal.h"

static const NullReason no_values = {"the group has no value that is not NULL"};
static const NullReason too_large = {"the sum does not fit its decimal type"};

static void count_add(const Expr *call, void *state, const Value *arguments, Arena *keep) {
  ++*(int64_t *)state;
}

static void count_merge(const Expr *call, void *state, const void *other) {
  *(int64_t *)state += *(const int64_t *)other;
}

static Value count_result(const Expr *call, const void *state, Arena *arena) {
  return value_integer(*(const int64_t *)state);
}

typedef struct __attribute__((packed, aligned(8))) Sum {
  int64_t count;
  union {
    uint64_t integer; // wraps, as Java's long
    double real;
    Int128 decimal;
  };
  bool overflowed;
} Sum;

enum { SUM, AVERAGE };

static void integer_sum_add(const Expr *call, void *state, const Value *arguments, Arena *keep) {
  Sum *sum = state;
  sum->count++;
  sum->integer += (uint64_t)arguments[0].integer;
}

static void integer_sum_merge(const Expr *call, void *state, const void *other) {
  Sum *sum = state;
  sum->count += ((const Sum *)other)->count;
  sum->integer += ((const Sum *)other)->integer;
}

static void real_sum_add(const Expr *call, void *state, const Value *arguments, Arena *keep) {
  Sum *sum = state;
  sum->count++;
  sum->real += arguments[0].real;
}

static void decimal_sum_add(const Expr *call, void *state, const Value *arguments, Arena *keep) {
  Sum *sum = state;
  Int128 total = 0;
  sum->count++;
  sum->overflowed |= __builtin_add_overflow(sum->decimal, *arguments[0].decimal, &total);
  sum->decimal = total;
}

static Value sum_result(const Expr *call, const void *state, Arena *arena) {
  const Sum *sum = state;
  if (!sum->count) return value_null(&no_values);
  int64_t divisor = call->function->variant == AVERAGE ? sum->count : 1;
  if (call->type->kind == TYPE_BIGINT) return value_integer((int64_t)sum->integer);
  if (call->type->kind == TYPE_DOUBLE) return value_real(sum->real / (double)divisor);
  Int128 result = 0;
  bool fits = !sum->overflowed && decimal_divide(sum->decimal, call_type(call, 0)->scale, divisor,
                                                 0, call->type, &result);
  return fits ? value_decimal(arena, result) : value_null(&too_large);
}

static const Aggregate integer_sum = {offsetof(Sum, integer) + sizeof(uint64_t), integer_sum_add,
                                      integer_sum_merge, sum_result};
// Floating-point addition is not associative, so only adding in row order gives Hive's digits.
static const Aggregate real_sum = {offsetof(Sum, real) + sizeof(double), real_sum_add, NULL,
                                   sum_result};
static const Aggregate decimal_sum = {sizeof(Sum), decimal_sum_add, NULL, sum_result};

static const Type *decimal_sum_type(const Expr *call, const Type *type) {
  enum { SUM_EXTRA_DIGITS = 10, AVERAGE_EXTRA_PLACES = 4 };
  Arena *arena = call->context->statement;
  if (call->function->variant == SUM)
    return type_decimal(arena, LESSER(type->precision + SUM_EXTRA_DIGITS, DECIMAL_MAX_PRECISION),
                        type->scale);
  int whole = type->precision - type->scale;
  int scale = LESSER(type->scale + AVERAGE_EXTRA_PLACES, DECIMAL_MAX_PRECISION - whole);
  return type_decimal(arena, whole + scale, scale);
}

static bool bind_sum(Expr *call) {
  const Type *type = call_type(call, 0);
  if (type->kind == TYPE_DECIMAL) {
    call->type = decimal_sum_type(call, type);
    call->state = (void *)&decimal_sum;
  } else if (call->function->variant == SUM && type_in(type, KINDS_INTEGER)) {
    call->type = type_of(TYPE_BIGINT);
    call->state = (void *)&integer_sum;
  } else {
    call->type = type_of(TYPE_DOUBLE);
    call_convert(call, 0, call->type);
  }
  return true;
}

typedef struct Extreme {
  Value value;
  uint32_t capacity; // of the text that `value` points to
  bool found;
} Extreme;

// The variant of min is -1 and that of max is 1.
static bool goes_beyond(const Expr *call, Value value, const Extreme *extreme) {
  if (!extreme->found) return true;
  int order = value_compare(call->type, value, extreme->value);
  return call->function->variant > 0 ? order > 0 : order < 0;
}

static void extreme_add(const Expr *call, void *state, const Value *arguments, Arena *keep) {
  Extreme *extreme = state;
  Value value = arguments[0];
  if (!goes_beyond(call, value, extreme)) return;
  // In a sorted log every row is a new maximum, so the old one's memory is used again.
  size_t size = call->type->kind == TYPE_DECIMAL ? sizeof *value.decimal : value.length;
  if (type_in(call->type, KINDS_BYTES | KIND(TYPE_DECIMAL))) {
    if (!extreme->found || size > extreme->capacity) {
      extreme->capacity = (uint32_t)GREATER(size, 2 * (size_t)extreme->capacity);
      extreme->value.bytes = arena_allocate(keep, extreme->capacity);
    }
    value.bytes =
        size ? memcpy((char *)extreme->value.bytes, value.bytes, size) : extreme->value.bytes;
  } else {
    value = value_copy(keep, call->type, value);
  }
  extreme->value = value;
  extreme->found = true;
}

static void extreme_merge(const Expr *call, void *state, const void *other) {
  const Extreme *rival = other;
  if (rival->found && goes_beyond(call, rival->value, state)) *(Extreme *)state = *rival;
}

static Value extreme_result(const Expr *call, const void *state, Arena *arena) {
  const Extreme *extreme = state;
  return extreme->found ? extreme->value : value_null(&no_values);
}

static bool holds_map(const Type *type) {
  for (size_t i = 0; i < type->field_count; i++)
    if (holds_map(type->fields[i].type)) return true;
  return type->kind == TYPE_MAP || (type->element && holds_map(type->element));
}

static bool bind_extreme(Expr *call) {
  call->type = call_type(call, 0);
  return !holds_map(call->type) || call_refuse(call, ERROR_SEMANTIC, "maps have no order");
}

typedef struct Collected {
  Value *items;
  size_t count;
} Collected;

static void collect_add(const Expr *call, void *state, const Value *arguments, Arena *keep) {
  Collected *collected = state;
  Value item = value_copy(keep, call_type(call, 0), value_repair(keep, arguments[0]));
  ARENA_APPEND(keep, collected->items, collected->count, item);
}

static Value collect_result(const Expr *call, const void *state, Arena *arena) {
  const Collected *collected = state;
  return value_items(collected->items, collected->count);
}

static bool bind_collect(Expr *call) {
  call->type = type_array(call->context->statement, call_type(call, 0));
  return true;
}

static const Aggregate count = {sizeof(int64_t), count_add, count_merge, count_result,
                                .counts = true};
static const Aggregate extreme = {sizeof(Extreme), extreme_add, extreme_merge, extreme_result};
static const Aggregate collect_list = {sizeof(Collected), collect_add, NULL, collect_result};
static const Aggregate collect_set = {sizeof(Collected), collect_add, NULL, collect_result,
                                      .distinct = true};

// Hive gives no error number for the arguments of an aggregate.
#define OF_ONE(kinds)                                                                              \
  .least = 1, .most = 1, .parameters = {{kinds}}, .count_error = ERROR_SEMANTIC,                   \
  .type_error = ERROR_SEMANTIC

enum { KINDS_SUMMABLE = KINDS_NUMBER | KINDS_STRING | KIND(TYPE_TIMESTAMP) };

static const Function functions[] = {
    {.name = "count", .most = ANY_NUMBER, .result = TYPE_BIGINT, .aggregate = &count},
    {.name = "sum",
     OF_ONE(KINDS_SUMMABLE),
     .bind = bind_sum,
     .variant = SUM,
     .aggregate = &real_sum},
    {.name = "avg",
     OF_ONE(KINDS_SUMMABLE),
     .bind = bind_sum,
     .variant = AVERAGE,
     .aggregate = &real_sum},
    {.name = "min", OF_ONE(KINDS_ANY), .bind = bind_extreme, .variant = -1, .aggregate = &extreme},
    {.name = "max", OF_ONE(KINDS_ANY), .bind = bind_extreme, .variant = 1, .aggregate = &extreme},
    {.name = "collect_list", OF_ONE(KINDS_ANY), .bind = bind_collect, .aggregate = &collect_list},
    {.name = "collect_set", OF_ONE(KINDS_ANY), .bind = bind_collect, .aggregate = &collect_set},
};

const Family aggregates_family = {functions, COUNT_OF(functions)};
