// Between bytes and text: hex, base64 and charsets.
#include <endian.h>
#include <nettle/base64.h>
#include <unicode/uchar.h>

#include "base/ascii.h"
#include "base/utf8.h"
#include "functions/string_parameters.h"
#include "jdk/charset.h"
#include "jdk/integer.h"

static Value hex_of_integer(Expr *call, const Value *arguments) {
  return value_text(
      radix_print(call->context->row, (uint64_t)arguments[0].integer, false, 16, true));
}

static Block hex_digits(Block values) {
  return values + '0' + ((Block)((BlockMatches)values > 9) & ('A' - '0' - 10));
}

static Value hex(Expr *call, const Value *arguments) {
  size_t size = 2 * (size_t)arguments[0].length;
  if (!call_may_allocate(call, size)) return value_failed();
  Text text = value_as_text(arguments[0]);
  char *digits = call_allocate(call, size + 2 * sizeof(Block));
  for (size_t at = 0; at < text.length; at += BLOCK_SIZE) {
    Block block = block_load_partial(text.bytes + at, text.length - at);
    Block high = hex_digits(block >> 4);
    Block low = hex_digits(block & 15);
    char *out = digits + 2 * at;
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
      out[2 * i] = (char)high[i];
      out[2 * i + 1] = (char)low[i];
    }
  }
  return value_text((Text){digits, size});
}

// Character.digit, which also knows the digits of other scripts; or -1.
static int hex_value(uint32_t code) {
  if (LIKELY(code < 0x80)) return ascii_hex_value((int)code);
  return code > 0xFFFF ? -1 : u_digit((UChar32)code, 16);
}

// Reads whole blocks for as long as they hold nothing but digits, and returns where it stopped.
static size_t unhex_blocks(Text text, char *bytes) {
  size_t at = 0;
  for (; at + BLOCK_SIZE <= text.length; at += BLOCK_SIZE) {
    Block block = block_load(text.bytes + at);
    BlockMatches letters = (Block)((block | 0x20) - 'a') < 6;
    if (block_mask(letters | ((Block)(block - '0') < 10)) != block_first(BLOCK_SIZE)) break;
    Block values = (block & 15) + ((Block)letters & 9);
    for (size_t i = 0; i < BLOCK_SIZE; i += 2) *bytes++ = (char)(values[i] << 4 | values[i + 1]);
  }
  return at;
}

// Hive reads each pair with Integer.parseInt, which allows a sign.
static Value unhex(Expr *call, const Value *arguments) {
  static const NullReason not_hex = {"this is not a hexadecimal digit",
                                     "remove anything but 0-9 and A-F, such as 0x or %"};
  Text text = value_as_text(arguments[0]);
  char *bytes = call_allocate(call, text.length / 2 + 1);
  size_t length = text.length % 2 ? 0 : unhex_blocks(text, bytes) / 2;
  for (size_t at = 2 * length; at < text.length;) {
    size_t start = at;
    uint32_t first = !length && text.length % 2 ? '0' : utf8_next(text, &at);
    if (at == text.length && first <= 0xFFFF)
      return call_fail(call, "Hive fails on a last character that is not ASCII and has no partner");
    int high = first == '-' || first == '+' ? 0 : hex_value(first);
    if (high < 0) return value_null_at(&not_hex, start);
    start = at;
    int low = hex_value(utf8_next(text, &at));
    if (low < 0) return value_null_at(&not_hex, start);
    bytes[length++] = (char)(first == '-' ? -low : high * 16 + low);
  }
  return value_text((Text){bytes, length});
}

static Value base64(Expr *call, const Value *arguments) {
  size_t size = BASE64_ENCODE_RAW_LENGTH((size_t)arguments[0].length);
  if (!call_may_allocate(call, size)) return value_failed();
  char *digits = call_allocate(call, size);
  if (size) base64_encode_raw(digits, arguments[0].length, (const uint8_t *)arguments[0].bytes);
  return value_text((Text){digits, size});
}

// The value of each digit of the usual alphabet or the one for URLs; 255 for any other byte.
static Block base64_values(Block block) {
  Block upper = (Block)((Block)(block - 'A') < 26);
  Block lower = (Block)((Block)(block - 'a') < 26);
  Block digit = (Block)((Block)(block - '0') < 10);
  Block plus = (Block)((block == '+') | (block == '-'));
  Block slash = (Block)((block == '/') | (block == '_'));
  return (upper & (block - 'A')) | (lower & (block - ('a' - 26))) | (digit & (block + (52 - '0'))) |
         (plus & 62) | (slash & 63) | ~(upper | lower | digit | plus | slash);
}

// Writes the twelve bytes that a block of values stands for, and one spare byte after them.
static void base64_join(Block values, char *out) {
  typedef uint32_t Groups __attribute__((vector_size(BLOCK_SIZE)));
  Groups groups = (Groups)values;
  for (size_t i = 0; i < BLOCK_SIZE / 4; i++) groups[i] = le32toh(groups[i]);
  groups = (groups << 2 & 0xFC) | (groups >> 12 & 0x03) | (groups << 4 & 0xF000) |
           (groups >> 10 & 0x0F00) | (groups << 6 & 0xC00000) | (groups >> 8 & 0x3F0000);
#pragma GCC unroll 4
  for (size_t i = 0; i < BLOCK_SIZE / 4; i++)
    memcpy(out + 3 * i, &(uint32_t){htole32(groups[i])}, sizeof(uint32_t));
}

// Unlike nettle's decoder, Hive's passes over anything else, and stops at the first =.
static Value unbase64(Expr *call, const Value *arguments) {
  Text text = value_as_text(arguments[0]);
  char *bytes = call_allocate(call, text.length + BLOCK_SIZE);
  size_t length = 0;
  uint32_t bits = 0;
  int bit_count = 0;
  text.length = LESSER(text.length, text_find_far_byte(text, 0, '='));
  for (size_t at = 0; at < text.length; at += BLOCK_SIZE) {
    Block values = base64_values(block_load_partial(text.bytes + at, text.length - at));
    size_t count = LESSER(text.length - at, (size_t)BLOCK_SIZE);
    if (!bit_count && !(block_non_ascii(values) & block_first(count))) {
      base64_join(values, bytes + length); // there is nothing to pass over
      length += count * 3 / 4;
      continue;
    }
    for (size_t i = 0; i < count; i++) {
      if (values[i] == UINT8_MAX) continue;
      bits = bits << 6 | values[i];
      if ((bit_count += 6) >= 8) bytes[length++] = (char)(bits >> (bit_count -= 8));
    }
  }
  return value_text((Text){bytes, length});
}

// `code` is the error to give for a name that Java does not know either.
static bool select_charset(Expr *call, Value name, ErrorCode code) {
  if (value_is_null(name)) return call_refuse(call, code, "the charset must not be NULL");
  Text text = value_as_text(name);
  CharsetStatus status = codec_select(call->state, text);
  if (status == CHARSET_FOUND) return true;
  if (status == CHARSET_UNSUPPORTED)
    return call_refuse(call, ERROR_UNSUPPORTED, "Hive has the charset '%.*s', but hivesh does not",
                       TEXT_FORMAT(text));
  call_refuse(call, code, "there is no charset '%.*s'", TEXT_FORMAT(error_excerpt(text)));
  const char *nearest = charset_nearest_name(text);
  return nearest && error_hint(call->context->error, "did you mean %s?", nearest);
}

static bool bind_charset(Expr *call) {
  call->state = codec_new(call->context->statement);
  const Value *name = call_constant(call, 1);
  return !name || select_charset(call, *name, ERROR_SEMANTIC);
}

static Value encode(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0])) return arguments[0];
  if (!select_charset(call, arguments[1], ERROR_FETCH)) return value_failed();
  if (codec_is_utf8(call->state)) return arguments[0];
  Text text = value_as_text(arguments[0]);
  Buffer *out = call_buffer(call);
  size_t fault = codec_encode(call->state, out, text);
  if (fault == TEXT_NOWHERE) return call_text(call, buffer_text(out));
  return call_fail(call, "%s has no character U+%04X", codec_name(call->state),
                   utf8_next(text, &fault));
}

static Value decode(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0])) return arguments[0];
  if (!select_charset(call, arguments[1], ERROR_FETCH)) return value_failed();
  if (codec_is_utf8(call->state) && utf8_is_valid(value_as_text(arguments[0]))) return arguments[0];
  Buffer *out = call_buffer(call);
  size_t fault = codec_decode(call->state, out, value_as_text(arguments[0]));
  if (fault == TEXT_NOWHERE) return call_text(call, buffer_text(out));
  call_fail(call, "the bytes are not valid %s, from byte %zu on", codec_name(call->state),
            fault + 1);
  error_hint(call->context->error, "CAST(... AS STRING) reads UTF-8 and replaces what it cannot");
  return value_failed();
}

#define WITH_CHARSET .least = 2, .most = 2, .bind = bind_charset, .nulls = NULLS_REACH_KERNEL

static const Function functions[] = {
    {.name = "hex",
     .overloads = OVERLOADS({{TYPE_INT}, TYPE_STRING, hex_of_integer},
                            {{TYPE_BIGINT}, TYPE_STRING, hex_of_integer},
                            {{TYPE_STRING}, TYPE_STRING, hex}, {{TYPE_BINARY}, TYPE_STRING, hex}),
     .raw_bytes = true},
    {.name = "unhex", .overloads = OVERLOADS({{TYPE_STRING}, TYPE_BINARY, unhex})},
    {.name = "base64", .overloads = OVERLOADS({{TYPE_BINARY}, TYPE_STRING, base64})},
    {.name = "unbase64", .overloads = OVERLOADS({{TYPE_STRING}, TYPE_BINARY, unbase64})},
    {.name = "encode",
     WITH_CHARSET,
     .parameters = {STRING_ONLY},
     .result = TYPE_BINARY,
     .kernel = encode},
    {.name = "decode",
     WITH_CHARSET,
     .parameters = {{KIND(TYPE_BINARY) | KINDS_VOID}, STRING_ONLY},
     .result = TYPE_STRING,
     .kernel = decode},
};

const Family binary_text_family = {functions, COUNT_OF(functions)};
