// Finds charsets by name, and converts the Unicode ones; code_table.c has the others.
#include "jdk/charset.h"

#include <endian.h>
#include <unicode/utf16.h>

#include "base/utf8.h"
#include "jdk/code_table.h"

enum { BYTE_ORDER_MARK = 0xFEFF, LAST_CODE_POINT = 0x10FFFF, LONGEST_NAME = 48, RECENT_NAMES = 4 };

typedef struct RecentName {
  char bytes[LONGEST_NAME];
  size_t length;
  const Charset *charset; // NULL if the name is unknown, as the empty one is
} RecentName;

struct Codec {
  Arena *owner;
  const Charset *charset;
  CodeTable *table;
  CodeTable **tables;              // by charset; each is opened on first use
  RecentName recent[RECENT_NAMES]; // a column of names holds few different ones
  size_t next_recent;
};

static const Charset utf8 = {"UTF-8", "", FORM_UTF8};

static const Charset *charset_find(Text name) {
  for (const Charset *charset = charsets; charset < charsets + charset_count; charset++)
    if (text_equal_ignoring_case(name, text_of(charset->name))) return charset;
  for (const Charset *charset = charsets; charset < charsets + charset_count; charset++)
    for (Text rest = text_of(charset->aliases), alias; text_next_piece(&rest, ' ', &alias);)
      if (text_equal_ignoring_case(name, alias)) return charset;
  return NULL;
}

const char *charset_name(size_t index) {
  for (size_t i = 0; i < charset_count; i++)
    if (charsets[i].form != FORM_UNSUPPORTED && index-- == 0) return charsets[i].name;
  return NULL;
}

const char *charset_nearest_name(Text name) {
  NearestName nearest = {.word = text_trim(name)};
  for (const Charset *charset = charsets; charset < charsets + charset_count; charset++) {
    if (charset->form == FORM_UNSUPPORTED) continue;
    nearest_name_offer(&nearest, text_of(charset->name));
    for (Text rest = text_of(charset->aliases), alias; text_next_piece(&rest, ' ', &alias);)
      if (alias.length) nearest_name_offer(&nearest, alias);
  }
  return nearest.best.bytes ? charset_find(nearest.best)->name : NULL;
}

Codec *codec_new(Arena *owner) {
  Codec *codec = ARENA_NEW(owner, Codec);
  codec->owner = owner;
  codec->charset = &utf8;
  return codec;
}

static const Charset *find_remembering(Codec *codec, Text name) {
  if (name.length > LONGEST_NAME) return NULL;
  if (text_equal_ignoring_case(name, TEXT("UTF-8"))) return &utf8;
  for (const RecentName *recent = codec->recent; recent < codec->recent + RECENT_NAMES; recent++)
    if (text_equal(name, (Text){recent->bytes, recent->length})) return recent->charset;
  if (!name.length) return NULL;
  RecentName *recent = &codec->recent[codec->next_recent++ % RECENT_NAMES];
  memcpy(recent->bytes, name.bytes, name.length);
  recent->length = name.length;
  recent->charset = charset_find(name);
  return recent->charset;
}

CharsetStatus codec_select(Codec *codec, Text name) {
  const Charset *charset = find_remembering(codec, name);
  if (!charset) return CHARSET_UNKNOWN;
  if (charset->form == FORM_UNSUPPORTED) return CHARSET_UNSUPPORTED;
  if (charset->converter) {
    if (!codec->tables)
      codec->tables = arena_allocate_zeroed(codec->owner, charset_count * sizeof(CodeTable *));
    CodeTable **table = &codec->tables[charset - charsets];
    if (!*table) *table = code_table_open(codec->owner, charset);
    if (!*table) return CHARSET_UNSUPPORTED;
    codec->table = *table;
  }
  codec->charset = charset;
  return CHARSET_FOUND;
}

const char *codec_name(const Codec *codec) {
  return codec->charset->name;
}

bool codec_is_utf8(const Codec *codec) {
  return codec->charset->form == FORM_UTF8;
}

// Reading

enum { UNREADABLE = LAST_CODE_POINT + 1 };

// The bytes of UTF-16 or UTF-32, taken a unit at a time.
typedef struct Units {
  Text bytes;
  size_t at;
  size_t width;
  bool little_endian;
} Units;

static size_t unit_width(const Charset *charset) {
  return charset->form == FORM_UTF16 ? 2 : 4;
}

// A unit that the end cuts short is unreadable.
static uint32_t take_unit(Units *units) {
  if (units->bytes.length - units->at < units->width) {
    units->at = units->bytes.length;
    return UNREADABLE;
  }
  uint32_t unit = 0;
  for (size_t i = 0; i < units->width; i++) {
    size_t shift = 8 * (units->little_endian ? i : units->width - 1 - i);
    unit |= (uint32_t)(unsigned char)units->bytes.bytes[units->at++] << shift;
  }
  return LESSER(unit, (uint32_t)UNREADABLE);
}

static bool take_mark(Units *units, bool little_endian) {
  Units ahead = *units;
  ahead.little_endian = little_endian;
  if (take_unit(&ahead) != BYTE_ORDER_MARK) return false;
  *units = ahead;
  return true;
}

static uint32_t next_utf16(Units *units) {
  uint32_t first = take_unit(units);
  if (!U_IS_SURROGATE(first)) return first;
  if (U16_IS_TRAIL(first)) return UNREADABLE;
  uint32_t second = take_unit(units);
  return U16_IS_TRAIL(second) ? (uint32_t)U16_GET_SUPPLEMENTARY(first, second) : UNREADABLE;
}

// Java lets surrogates through here, so two of them still make a character.
static uint32_t next_utf32(Units *units) {
  uint32_t first = take_unit(units);
  if (!U16_IS_LEAD(first)) return first;
  Units ahead = *units;
  uint32_t second = take_unit(&ahead);
  if (!U16_IS_TRAIL(second)) return first;
  *units = ahead;
  return (uint32_t)U16_GET_SUPPLEMENTARY(first, second);
}

static size_t decode_units(const Charset *charset, Buffer *out, Text bytes) {
  Units units = {bytes, 0, unit_width(charset), charset->little_endian};
  bool marked = (charset->reads_mark || charset->form == FORM_UTF32) &&
                take_mark(&units, units.little_endian);
  if (!marked && charset->reads_mark) take_mark(&units, !units.little_endian);
  size_t fault = TEXT_NOWHERE;
  while (units.at < bytes.length) {
    size_t start = units.at;
    uint32_t code_point = charset->form == FORM_UTF16 ? next_utf16(&units) : next_utf32(&units);
    if (code_point == UNREADABLE) fault = LESSER(fault, start);
    utf8_add(out, code_point == UNREADABLE ? UTF8_REPLACEMENT : code_point);
  }
  return fault;
}

static size_t decode_by_table(CodeTable *table, Buffer *out, Text bytes) {
  size_t fault = TEXT_NOWHERE;
  for (size_t at = 0; at < bytes.length;) {
    if (!(bytes.bytes[at] & 0x80)) {
      buffer_add_byte(out, bytes.bytes[at++]);
      continue;
    }
    size_t start = at;
    uint32_t code_point = code_table_next(table, bytes, &at);
    if (!code_point) fault = LESSER(fault, start);
    utf8_add(out, code_point ? code_point : UTF8_REPLACEMENT);
  }
  return fault;
}

size_t codec_decode(Codec *codec, Buffer *out, Text bytes) {
  if (codec->charset->converter) return decode_by_table(codec->table, out, bytes);
  if (!codec_is_utf8(codec)) return decode_units(codec->charset, out, bytes);
  size_t valid = utf8_valid_prefix(bytes);
  buffer_add(out, text_slice(bytes, 0, valid));
  if (valid == bytes.length) return TEXT_NOWHERE;
  utf8_add_repaired(out, text_from(bytes, valid));
  return valid;
}

// Writing

static inline void add_unit(const Charset *charset, Buffer *out, uint32_t unit) {
  size_t width = unit_width(charset);
  uint32_t bytes = charset->little_endian ? htole32(unit) : htobe32(unit << (32 - 8 * width));
  memcpy(buffer_reserve(out, sizeof bytes), &bytes, sizeof bytes);
  out->length += width;
}

static void encode_units(const Charset *charset, Buffer *out, Text text) {
  if (charset->writes_mark && text.length) add_unit(charset, out, BYTE_ORDER_MARK);
  for (size_t at = 0; at < text.length;) {
    uint32_t code_point = utf8_next(text, &at);
    bool as_pair = charset->form == FORM_UTF16 && U16_LENGTH(code_point) == 2;
    if (as_pair) add_unit(charset, out, U16_LEAD(code_point));
    add_unit(charset, out, as_pair ? U16_TRAIL(code_point) : code_point);
  }
}

static size_t encode_by_table(CodeTable *table, Buffer *out, Text text) {
  size_t fault = TEXT_NOWHERE;
  for (size_t at = 0; at < text.length;) {
    size_t start = at;
    uint32_t code_point = utf8_next(text, &at);
    if (code_point < 0x80) {
      buffer_add_byte(out, (char)code_point);
    } else if (!code_table_add(table, out, code_point)) {
      fault = LESSER(fault, start);
      buffer_add_byte(out, '?');
    }
  }
  return fault;
}

size_t codec_encode(Codec *codec, Buffer *out, Text text) {
  if (codec->charset->converter) return encode_by_table(codec->table, out, text);
  if (codec_is_utf8(codec))
    buffer_add(out, text);
  else
    encode_units(codec->charset, out, text);
  return TEXT_NOWHERE;
}
