#include "udf/overloads.h"

Methods udf_take_methods(WireReader *reply) {
  Methods methods = {.count = wire_take_count(reply)};
  methods.items = ARENA_ARRAY(reply->arena, Method, methods.count);
  for (Method *method = methods.items; method < methods.items + methods.count; method++) {
    method->variadic = wire_take_count(reply);
    method->count = wire_take_count(reply);
    method->parameters = ARENA_ARRAY(reply->arena, const Type *, method->count);
    for (size_t i = 0; i < method->count; i++) method->parameters[i] = wire_take_type(reply);
  }
  return methods;
}

static const Type *converted_type(Arena *arena, const Type *given, const Type *wanted) {
  if (given->kind == TYPE_VOID || wanted->kind == TYPE_NONE) return given;
  switch (wanted->kind) {
  case TYPE_ARRAY: return type_array(arena, converted_type(arena, given->element, wanted->element));
  case TYPE_MAP:
    return type_map(arena, converted_type(arena, given->key, wanted->key),
                    converted_type(arena, given->element, wanted->element));
  default: return wanted;
  }
}

const Type *udf_argument_type(Arena *arena, const Method *method, size_t index, const Type *given) {
  return converted_type(arena, given, method_parameter(method, index));
}

static bool takes_anything(const Type *type) {
  if (type->kind == TYPE_MAP && takes_anything(type->key)) return true;
  for (size_t i = 0; i < type->field_count; i++)
    if (takes_anything(type->fields[i].type)) return true;
  return type->element ? takes_anything(type->element) : type->kind == TYPE_NONE;
}

void udf_add_parameters(Buffer *out, const Method *method) {
  buffer_add_byte(out, '(');
  for (size_t i = 0; i < method->count; i++) {
    if (i) buffer_add_string(out, ", ");
    if (takes_anything(method->parameters[i]))
      buffer_add_string(out, "unknown");
    else
      type_add_name(out, method->parameters[i]);
  }
  buffer_add_string(out, method->variadic ? "...)" : ")");
}
