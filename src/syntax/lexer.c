#include "syntax/lexer.h"

#include "base/ascii.h"
#include "base/utf8.h"
#include <unicode/utf16.h>

static char byte_at(Text source, size_t at) {
  return at < source.length ? source.bytes[at] : '\0';
}

static Token make_token(int kind, size_t start, size_t end) {
  return (Token){kind, {(uint32_t)start, (uint32_t)end}};
}

// Stops at a comment that is never closed.
static size_t skip_blanks(Text source, size_t at) {
  for (;;) {
    char first = byte_at(source, at);
    if (ascii_is_space(first)) {
      at++;
    } else if (first == '-' && byte_at(source, at + 1) == '-') {
      while (at < source.length && source.bytes[at] != '\n' && source.bytes[at] != '\r') at++;
    } else if (first == '/' && byte_at(source, at + 1) == '*') {
      size_t end = text_find(source, at + 2, TEXT("*/"));
      if (end == TEXT_NOWHERE) return at;
      at = end + 2;
    } else {
      return at;
    }
  }
}

static size_t skip_digits(Text source, size_t at) {
  while (ascii_is_digit(byte_at(source, at))) at++;
  return at;
}

static size_t skip_word(Text source, size_t at) {
  while (ascii_is_alphanumeric(byte_at(source, at)) || byte_at(source, at) == '_') at++;
  return at;
}

static size_t skip_exponent(Text source, size_t at) {
  if (ascii_upper(byte_at(source, at)) != 'E') return at;
  size_t digits = at + 1 + (byte_at(source, at + 1) == '+' || byte_at(source, at + 1) == '-');
  size_t end = skip_digits(source, digits);
  return end > digits ? end : at;
}

// Hive has tokens for 0x1F and for sizes such as 10M, but no expression takes them.
static bool is_size_or_hexadecimal(Text word, size_t digits) {
  if (word.length == digits + 1 && strchr("BKMG", ascii_upper(word.bytes[digits]))) return true;
  if (word.length < 3 || word.bytes[0] != '0' || ascii_upper(word.bytes[1]) != 'X') return false;
  for (size_t i = 2; i < word.length; i++)
    if (ascii_hex_value(word.bytes[i]) < 0) return false;
  return true;
}

// A name may start with a digit too, and the longer reading wins.
static Token read_number(Text source, size_t start) {
  size_t whole = skip_digits(source, start);
  size_t end = byte_at(source, whole) == '.' ? skip_digits(source, whole + 1) : whole;
  end = skip_exponent(source, end);
  Token token = make_token(TOKEN_NUMBER, start, end);
  char suffix = ascii_upper(byte_at(source, end));
  if (suffix == 'D' || (end == whole && (suffix == 'L' || suffix == 'S' || suffix == 'Y')))
    token = make_token(TOKEN_TYPED_NUMBER, start, end + 1);
  else if (suffix == 'B' && ascii_upper(byte_at(source, end + 1)) == 'D')
    token = make_token(TOKEN_TYPED_NUMBER, start, end + 2);
  size_t word_end = skip_word(source, whole);
  if (word_end <= token.span.end) return token;
  bool invalid = is_size_or_hexadecimal(text_slice(source, start, word_end), whole - start);
  return make_token(invalid ? TOKEN_INVALID : TOKEN_NAME, start, word_end);
}

static Token read_string(Text source, size_t start) {
  char quote = source.bytes[start];
  for (size_t at = start + 1; at < source.length; at++) {
    if (source.bytes[at] == quote) return make_token(TOKEN_QUOTED, start, at + 1);
    if (source.bytes[at] == '\\') at++;
  }
  return make_token(TOKEN_INVALID, start, source.length);
}

static Token read_backticked(Text source, size_t start) {
  size_t at = text_find_byte(source, start + 1, '`');
  while (at != TEXT_NOWHERE && byte_at(source, at + 1) == '`')
    at = text_find_byte(source, at + 2, '`');
  if (at == TEXT_NOWHERE) return make_token(TOKEN_INVALID, start, source.length);
  return make_token(at == start + 1 ? TOKEN_INVALID : TOKEN_NAME, start, at + 1);
}

static Token read_symbol(Text source, size_t start) {
  static const struct {
    char spelling[4];
    int kind;
  } symbols[] = {
      // Each stands before any that it starts with.
      {",", TOKEN_COMMA},         {"(", TOKEN_LEFT_PAREN},
      {")", TOKEN_RIGHT_PAREN},   {".", TOKEN_DOT},
      {"==", TOKEN_EQUAL},        {"=", TOKEN_EQUAL},
      {"+", TOKEN_PLUS},          {"-", TOKEN_MINUS},
      {"*", TOKEN_STAR},          {"/*", TOKEN_INVALID},
      {"/", TOKEN_SLASH},         {"[", TOKEN_LEFT_BRACKET},
      {"]", TOKEN_RIGHT_BRACKET}, {"<=>", TOKEN_NULL_SAFE_EQUAL},
      {"<=", TOKEN_LESS_EQUAL},   {"<>", TOKEN_NOT_EQUAL},
      {"<", TOKEN_LESS},          {">=", TOKEN_GREATER_EQUAL},
      {">", TOKEN_GREATER},       {"!=", TOKEN_NOT_EQUAL},
      {"!", TOKEN_NOT},           {"||", TOKEN_CONCAT},
      {"|", TOKEN_BAR},           {"&", TOKEN_AMPERSAND},
      {"%", TOKEN_PERCENT},       {"^", TOKEN_CARET},
      {"~", TOKEN_TILDE},         {":", TOKEN_COLON},
  };
  for (size_t i = 0; i < COUNT_OF(symbols); i++) {
    const char *spelling = symbols[i].spelling;
    size_t length = 0;
    while (spelling[length] && spelling[length] == byte_at(source, start + length)) length++;
    if (!spelling[length]) return make_token(symbols[i].kind, start, start + length);
  }
  size_t end = start;
  utf8_next(source, &end);
  return make_token(TOKEN_INVALID, start, end);
}

Token token_next(Text source, size_t from) {
  size_t start = skip_blanks(source, from);
  if (start == source.length) return make_token(TOKEN_EOF, from, from);
  char first = source.bytes[start];
  if (ascii_is_letter(first)) {
    size_t end = skip_word(source, start);
    return make_token(keyword_kind(text_slice(source, start, end)), start, end);
  }
  if (ascii_is_digit(first)) return read_number(source, start);
  if (first == '\'' || first == '"') return read_string(source, start);
  if (first == '`') return read_backticked(source, start);
  if (first == '_') return make_token(TOKEN_INVALID, start, skip_word(source, start));
  return read_symbol(source, start);
}

static Text without_quotes(Text quoted) {
  return text_slice(quoted, 1, quoted.length - 1);
}

Text token_name(Arena *arena, Text source, Token token) {
  Text text = token_text(source, token);
  if (text.bytes[0] != '`') return text;
  text = without_quotes(text);
  char *name = arena_allocate(arena, text.length);
  size_t length = 0;
  for (size_t at = 0; at < text.length; at += text.bytes[at] == '`' ? 2 : 1)
    name[length++] = text.bytes[at];
  return utf8_repair(arena, (Text){name, length});
}

// Reads \uXXXX at `*at`. Hive does not check the digits: it counts any other character as -1.
static bool read_unicode_escape(Text text, size_t *at, uint32_t *unit) {
  if (byte_at(text, *at) != '\\' || byte_at(text, *at + 1) != 'u') return false;
  size_t next = *at + 2;
  int code = 0;
  for (int i = 0; i < 4; i++) {
    if (next == text.length) return false;
    uint32_t digit = utf8_next(text, &next);
    code = code * 16 + (digit < 0x80 ? ascii_hex_value((int)digit) : -1);
  }
  *unit = (uint16_t)code;
  *at = next;
  return true;
}

// Joins `unit` with an escape at `*at` if the two make a surrogate pair.
static uint32_t complete_pair(Text text, size_t *at, uint32_t unit) {
  size_t next = *at;
  uint32_t low;
  if (!U16_IS_LEAD(unit) || !read_unicode_escape(text, &next, &low) || !U16_IS_TRAIL(low))
    return unit;
  *at = next;
  return (uint32_t)U16_GET_SUPPLEMENTARY(unit, low);
}

static bool is_octal(char digit) {
  return digit >= '0' && digit <= '7';
}

// Adds what the escape at `at` stands for, and returns the offset after it.
static size_t add_escape(Buffer *out, Text text, size_t at) {
  uint32_t unit;
  if (read_unicode_escape(text, &at, &unit)) {
    utf8_add(out, complete_pair(text, &at, unit));
    return at;
  }
  char first = text.bytes[at + 1];
  char second = byte_at(text, at + 2);
  char third = byte_at(text, at + 3);
  if ((first == '0' || first == '1') && is_octal(second) && is_octal(third)) {
    buffer_add_byte(out, (char)((first - '0') * 64 + (second - '0') * 8 + (third - '0')));
    return at + 4;
  }
  switch (first) {
  case '0': first = '\0'; break;
  case 'b': first = '\b'; break;
  case 'n': first = '\n'; break;
  case 'r': first = '\r'; break;
  case 't': first = '\t'; break;
  case 'Z': first = '\x1A'; break;
  case '%':
  case '_': buffer_add_byte(out, '\\'); break; // kept for LIKE
  default: break;
  }
  buffer_add_byte(out, first);
  return at + 2;
}

static void add_unescaped(Buffer *out, Text text) {
  size_t at = 0;
  for (size_t escape; (escape = text_find_byte(text, at, '\\')) != TEXT_NOWHERE;) {
    buffer_add(out, text_slice(text, at, escape));
    at = add_escape(out, text, escape);
  }
  buffer_add(out, text_from(text, at));
}

Text token_string(Arena *arena, Text source, Token token) {
  Text quoted = token_text(source, token);
  Text inside = without_quotes(quoted);
  if (text_find_byte(inside, 0, '\\') == TEXT_NOWHERE &&
      text_find_byte(inside, 0, quoted.bytes[0]) == TEXT_NOWHERE)
    return utf8_repair(arena, inside);
  Buffer *out = buffer_new(arena);
  for (size_t at = token.span.start; at < token.span.end;) {
    Token piece = token_next(source, at);
    add_unescaped(out, without_quotes(token_text(source, piece)));
    at = piece.span.end;
  }
  return utf8_repair(arena, buffer_text(out));
}
