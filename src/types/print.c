#include "types/print.h"

#include "base/utf8.h"
#include "jdk/number.h"
#include "types/datetime.h"
#include "types/decimal.h"
#include <nettle/base64.h>

static void print_json_escape(Buffer *out, char byte, bool capitals) {
  static const char short_forms[] = {['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
                                     ['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't'};
  char short_form = short_forms[(unsigned char)byte];
  if (!short_form) {
    buffer_add_format(out, capitals ? "\\u%04X" : "\\u%04x", byte);
    return;
  }
  buffer_add_byte(out, '\\');
  buffer_add_byte(out, short_form);
}

static void print_json_characters(Buffer *out, Text text, bool capitals) {
  size_t copied = 0;
  for (size_t at = 0; at < text.length; at += BLOCK_SIZE) {
    Block block = block_load_partial(text.bytes + at, text.length - at);
    uint32_t special = block_mask((block < ' ') | (block == '"') | (block == '\\'));
    for (special &= block_first(text.length - at); special; special &= special - 1) {
      size_t found = at + mask_first(special);
      buffer_add(out, text_slice(text, copied, found));
      print_json_escape(out, text.bytes[found], capitals);
      copied = found + 1;
    }
  }
  buffer_add(out, text_from(text, copied));
}

static void print_quoted(Buffer *out, Text text, bool capitals) {
  buffer_add_byte(out, '"');
  print_json_characters(out, text, capitals);
  buffer_add_byte(out, '"');
}

void print_json_string(Buffer *out, Text text) {
  print_quoted(out, text, false);
}

void print_jackson_string(Buffer *out, Text text) {
  print_quoted(out, text, true);
}

static void print_padding(Buffer *out, const Type *type, Value value) {
  if (type->kind != TYPE_CHAR) return;
  size_t length = utf8_count(value_as_text(value));
  if (length < (size_t)type->length) buffer_add_repeated(out, ' ', (size_t)type->length - length);
}

static void print_collection(Buffer *out, const Type *type, Value value) {
  buffer_add_byte(out, type->kind == TYPE_ARRAY ? '[' : '{');
  size_t count = value_item_count(type, value);
  for (size_t i = 0; i < count; i++) {
    if (i) buffer_add_byte(out, type->kind == TYPE_MAP && i % 2 ? ':' : ',');
    if (type->kind == TYPE_STRUCT) {
      buffer_add_byte(out, '"');
      buffer_add(out, type->fields[i].name);
      buffer_add(out, TEXT("\":"));
    }
    value_print_item(out, type_of_item(type, i), value.items[i]);
  }
  buffer_add_byte(out, type->kind == TYPE_ARRAY ? ']' : '}');
}

void value_print(Buffer *out, const Type *type, Value value) {
  if (type->kind == TYPE_STRING && value.state == VALUE_PRESENT) {
    buffer_add(out, value_as_text(value));
  } else if (value_is_missing(value)) {
    buffer_add(out, TEXT("NULL"));
  } else if (type_in(type, KINDS_INTEGER)) {
    buffer_add_integer(out, value.integer);
  } else if (type->kind == TYPE_BOOLEAN) {
    buffer_add(out, value.integer ? TEXT("true") : TEXT("false"));
  } else if (type_in(type, KINDS_REAL)) {
    number_print(out, value.real, type->kind == TYPE_FLOAT);
  } else if (type->kind == TYPE_DECIMAL) {
    decimal_print(out, *value.decimal, type->scale, false);
  } else if (type_in(type, KINDS_BYTES)) {
    utf8_add_repaired(out, value_as_text(value));
    print_padding(out, type, value);
  } else if (type_in(type, KINDS_COLLECTION)) {
    print_collection(out, type, value);
  } else {
    datetime_print(out, type->kind, value);
  }
}

void value_print_item(Buffer *out, const Type *type, Value value) {
  if (value_is_missing(value)) {
    buffer_add(out, TEXT("null"));
  } else if (type_in(type, KINDS_INTEGER)) {
    buffer_add_integer(out, value.integer);
  } else if (type_in(type, KINDS_STRING)) {
    buffer_add_byte(out, '"');
    print_json_characters(out, value_as_text(value), false);
    print_padding(out, type, value);
    buffer_add_byte(out, '"');
  } else if (type_in(type, KINDS_DATE)) {
    buffer_add_byte(out, '"');
    datetime_print(out, type->kind, value);
    buffer_add_byte(out, '"');
  } else if (type->kind == TYPE_DECIMAL) {
    decimal_print(out, *value.decimal, type->scale, true);
  } else {
    value_print(out, type, value);
  }
}

void print_base64(Buffer *out, Text bytes) {
  size_t length = BASE64_ENCODE_RAW_LENGTH(bytes.length);
  base64_encode_raw(buffer_reserve(out, length), bytes.length, (const uint8_t *)bytes.bytes);
  out->length += length;
}
