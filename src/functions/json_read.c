// Reads JSON text into a document; see json_document.h.
#include "base/ascii.h"
#include "base/utf8.h"
#include "functions/json_document.h"
#include <unicode/utf16.h>

// Jackson's limits.
enum { MAX_DEPTH = 1000, MAX_DIGITS = 1000 };

static const NullReason malformed = {
    "the text is not valid JSON", "keys and strings need double quotes, and no comma comes last"};
static const NullReason cut_short = {"the JSON ends too early"};
static const NullReason too_deep = {"the JSON nests deeper than Hive's limit of 1,000 levels"};
static const NullReason too_many_digits = {"a number is past Hive's limit of 1,000 digits"};

// Each reading function takes a position and returns the one after what it read, or NULL.
typedef struct Reader {
  const char *end;
  Buffer *nodes;
  const char *fault;
  const NullReason *reason;
} Reader;

static const char *refuse(Reader *reader, const char *at, const NullReason *reason) {
  reader->fault = at;
  reader->reason = at == reader->end && reason == &malformed ? &cut_short : reason;
  return NULL;
}

static inline char peek(const Reader *reader, const char *at) {
  return LIKELY(at < reader->end) ? *at : '\0';
}

static inline const char *skip_spaces(const Reader *reader, const char *at) {
  for (char c; (c = peek(reader, at)) <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t');)
    at++;
  return at;
}

static inline void add_node(Reader *reader, JsonKind kind, const char *start, const char *end) {
  JsonNode *node = (JsonNode *)(void *)buffer_reserve(reader->nodes, sizeof *node);
  *node = (JsonNode){start, (uint32_t)(end - start), kind};
  reader->nodes->length += sizeof *node;
}

// `at` is just after the backslash.
static const char *skip_escape(Reader *reader, const char *at) {
  if (at == reader->end) return refuse(reader, at, &malformed);
  if (*at++ != 'u') return at;
  for (int i = 0; i < 4; i++, at++)
    if (ascii_hex_value(peek(reader, at)) < 0) return refuse(reader, at, &malformed);
  return at;
}

// `start` is just after the opening quote.
static ALWAYS_INLINE const char *read_string(Reader *reader, const char *start) {
  JsonKind kind = JSON_STRING;
  for (const char *at = start; at < reader->end;) {
    size_t left = (size_t)(reader->end - at);
    Block block = block_load_partial(at, left);
    size_t plain = mask_first(block_mask((block == '"') | (block == '\\')) | 1U << BLOCK_SIZE);
    if (plain >= left) break;
    at += plain;
    if (plain == BLOCK_SIZE) continue;
    if (LIKELY(*at == '"')) {
      add_node(reader, kind, start, at);
      return at + 1;
    }
    kind = JSON_ESCAPED_STRING;
    at = skip_escape(reader, at + 1);
    if (!at) return NULL;
  }
  return refuse(reader, reader->end, &malformed);
}

// One digit or more, which are counted.
static inline const char *skip_digits(Reader *reader, const char *start, size_t *count) {
  const char *at = start;
  while (ascii_is_digit(peek(reader, at))) at++;
  *count += (size_t)(at - start);
  if (*count > MAX_DIGITS) return refuse(reader, start, &too_many_digits);
  return at > start ? at : refuse(reader, at, &malformed);
}

static const char *read_number(Reader *reader, const char *start) {
  const char *whole = start + (peek(reader, start) == '-');
  size_t digits = 0;
  const char *at = skip_digits(reader, whole, &digits);
  if (!at) return NULL;
  if (*whole == '0' && digits > 1) return refuse(reader, whole, &malformed);
  if (*whole == '0') digits = 0; // which does not count towards the limit
  const char *whole_end = at;
  if (peek(reader, at) == '.') at = skip_digits(reader, at + 1, &digits);
  if (at && ascii_lower(peek(reader, at)) == 'e') {
    char sign = peek(reader, at + 1);
    at = skip_digits(reader, at + 1 + (sign == '+' || sign == '-'), &digits);
  }
  if (at == whole_end)
    add_node(reader, JSON_VERBATIM, *whole == '0' ? whole : start, at); // -0 is 0
  else if (at)
    add_node(reader, JSON_REAL, start, at);
  return at;
}

static inline const char *read_word(Reader *reader, const char *at, Text word, JsonKind kind) {
  if (!text_starts_with((Text){at, (size_t)(reader->end - at)}, word))
    return refuse(reader, at, &malformed);
  add_node(reader, kind, at, at + word.length);
  return at + word.length;
}

static const char *read_collection(Reader *reader, const char *at, int depth);

static ALWAYS_INLINE const char *read_value(Reader *reader, const char *at, int depth) {
  switch (peek(reader, at)) {
  case '"': return read_string(reader, at + 1);
  case '[':
  case '{': return read_collection(reader, at, depth + 1);
  case 't': return read_word(reader, at, TEXT("true"), JSON_VERBATIM);
  case 'f': return read_word(reader, at, TEXT("false"), JSON_VERBATIM);
  case 'n': return read_word(reader, at, TEXT("null"), JSON_NULL);
  default: return read_number(reader, at);
  }
}

// A key and its colon.
static ALWAYS_INLINE const char *read_key(Reader *reader, const char *at) {
  if (peek(reader, at) != '"') return refuse(reader, at, &malformed);
  at = read_string(reader, at + 1);
  if (!at) return NULL;
  at = skip_spaces(reader, at);
  return peek(reader, at) == ':' ? skip_spaces(reader, at + 1) : refuse(reader, at, &malformed);
}

static const char *read_collection(Reader *reader, const char *at, int depth) {
  if (depth > MAX_DEPTH) return refuse(reader, at, &too_deep);
  bool is_object = *at == '{';
  char closer = is_object ? '}' : ']';
  add_node(reader, is_object ? JSON_OBJECT : JSON_ARRAY, at, at);
  size_t inside = reader->nodes->length;
  at = skip_spaces(reader, at + 1);
  for (bool more = peek(reader, at) != closer; more;) {
    if (is_object) at = read_key(reader, at);
    if (at) at = read_value(reader, at, depth);
    if (!at) return NULL;
    at = skip_spaces(reader, at);
    more = peek(reader, at) == ',';
    if (more) at = skip_spaces(reader, at + 1);
  }
  if (peek(reader, at) != closer) return refuse(reader, at, &malformed);
  JsonNode *collection = (JsonNode *)(void *)(reader->nodes->bytes + inside) - 1;
  collection->length = (uint32_t)((reader->nodes->length - inside) / sizeof *collection);
  return at + 1;
}

const JsonNode *json_read(Text text, Buffer *nodes, Value *failure) {
  Reader reader = {text.bytes + text.length, nodes};
  nodes->length = 0;
  if (read_value(&reader, skip_spaces(&reader, text.bytes), 0))
    return (const JsonNode *)(const void *)nodes->bytes;
  *failure = value_null_at(reader.reason, (size_t)(reader.fault - text.bytes));
  return NULL;
}

enum { UNIT_ESCAPE_LENGTH = sizeof "\\u0000" - 1 };

static uint32_t escaped_unit(const char *escape) {
  uint32_t unit = 0;
  for (int i = 2; i < UNIT_ESCAPE_LENGTH; i++)
    unit = unit * 16 + (uint32_t)ascii_hex_value(escape[i]);
  return unit;
}

// Takes a \u escape off the text, or two that make a surrogate pair.
static uint32_t take_code_point(Text *rest) {
  uint32_t high = escaped_unit(rest->bytes);
  *rest = text_from(*rest, UNIT_ESCAPE_LENGTH);
  if (!U16_IS_LEAD(high) || !text_starts_with(*rest, TEXT("\\u"))) return high;
  uint32_t low = escaped_unit(rest->bytes);
  if (!U16_IS_TRAIL(low)) return high;
  *rest = text_from(*rest, UNIT_ESCAPE_LENGTH);
  return (uint32_t)U16_GET_SUPPLEMENTARY(high, low);
}

static char escaped_byte(char letter) {
  switch (letter) {
  case 'b': return '\b';
  case 'f': return '\f';
  case 'n': return '\n';
  case 'r': return '\r';
  case 't': return '\t';
  default: return letter;
  }
}

Text json_string(Arena *arena, const JsonNode *string) {
  Text rest = {string->bytes, string->length};
  if (string->kind == JSON_STRING) return rest;
  char *start = arena_allocate(arena, rest.length);
  char *out = start;
  while (rest.length) {
    if (rest.bytes[0] != '\\') {
      *out++ = rest.bytes[0];
      rest = text_from(rest, 1);
    } else if (rest.bytes[1] == 'u') {
      out += utf8_encode(take_code_point(&rest), out);
    } else {
      *out++ = escaped_byte(rest.bytes[1]);
      rest = text_from(rest, 2);
    }
  }
  return (Text){start, (size_t)(out - start)};
}

const JsonNode *json_member(Arena *arena, const JsonNode *object, Text name) {
  const JsonNode *found = NULL;
  const JsonNode *end = json_next(object);
  for (const JsonNode *key = object + 1; key < end; key = json_next(key + 1)) {
    Text text = LIKELY(key->kind == JSON_STRING) ? (Text){key->bytes, key->length}
                                                 : json_string(arena, key);
    if (text_equal(text, name)) found = key + 1;
  }
  return found;
}
