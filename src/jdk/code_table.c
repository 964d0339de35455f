#include "jdk/code_table.h"

#include <stdlib.h>
#include <unicode/ucnv.h>

#include "base/ascii.h"
#include "base/memory.h"

enum {
  PAIR_LIMIT = 0x10000,
  BASIC_PLANE_LIMIT = 0x10000,
  WRITTEN_LIMIT = 0x30000, // only GB18030 reaches further, and does so by arithmetic
  EUC_JP_TRIPLE = 0x8F,
  GB18030_BASIC_FOURS = 39420,
  GB18030_FIRST_SUPPLEMENTARY = 189000, // the index of U+10000 among the fours
};

struct CodeTable {
  const Charset *charset;
  UConverter *converter;
  uint32_t *code_points; // by code, filled as codes are met: 0 until then, and then one too high
  uint32_t *codes;       // by code point; NULL until the first character is written
};

static void code_table_close(void *handle) {
  CodeTable *table = handle;
  ucnv_close(table->converter);
  free(table->code_points);
  free(table->codes);
}

CodeTable *code_table_open(Arena *owner, const Charset *charset) {
  UErrorCode status = U_ZERO_ERROR;
  UConverter *converter = ucnv_open(charset->converter, &status);
  if (U_FAILURE(status)) return NULL;
  ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
  CodeTable *table = ARENA_NEW(owner, CodeTable);
  *table = (CodeTable){charset, converter, memory_allocate_zeroed(PAIR_LIMIT, sizeof(uint32_t))};
  arena_on_reset(owner, code_table_close, table);
  return table;
}

static const CharsetRun *run_find(const CharsetRun *runs, uint32_t key) {
  for (; runs && runs->first && runs->first <= key; runs++)
    if (key <= runs->last) return runs;
  return NULL;
}

static uint32_t run_value(const CharsetRun *run, uint32_t key) {
  return run->value ? run->value + (key - run->first) : 0;
}

// Writes one to four bytes and returns how many.
static size_t code_bytes(uint32_t code, char *out) {
  size_t length = 4 - ((size_t)__builtin_clz(code) / 8);
  for (size_t i = 0; i < length; i++) out[i] = (char)(code >> (8 * (length - 1 - i)));
  return length;
}

static uint32_t look_up(CodeTable *table, uint32_t code) {
  const CharsetRun *run = run_find(table->charset->readings, code);
  if (run) return run_value(run, code);
  char bytes[4];
  const char *next = bytes;
  const char *end = bytes + code_bytes(code, bytes);
  UErrorCode status = U_ZERO_ERROR;
  ucnv_resetToUnicode(table->converter);
  UChar32 code_point = ucnv_getNextUChar(table->converter, &next, end, &status);
  return U_SUCCESS(status) && next == end ? (uint32_t)code_point : 0;
}

static uint32_t read_code(CodeTable *table, uint32_t code) {
  if (code >= PAIR_LIMIT) return look_up(table, code);
  if (!table->code_points[code]) table->code_points[code] = look_up(table, code) + 1;
  return table->code_points[code] - 1;
}

// Takes `length` bytes as one code. A code that the end cuts short means nothing.
static uint32_t take_code(CodeTable *table, Text bytes, size_t *at, size_t length) {
  if (bytes.length - *at < length) {
    *at = bytes.length;
    return 0;
  }
  uint32_t code = 0;
  while (length--) code = code << 8 | (unsigned char)bytes.bytes[(*at)++];
  return read_code(table, code);
}

static bool starts_character(CodeTable *table, unsigned char byte) {
  return byte < 0x80 || run_find(table->charset->leads, byte) || read_code(table, byte);
}

static uint32_t next_double_byte(CodeTable *table, Text bytes, size_t *at) {
  size_t start = *at;
  if (!run_find(table->charset->leads, (unsigned char)bytes.bytes[start]))
    return take_code(table, bytes, at, 1);
  uint32_t code_point = take_code(table, bytes, at, 2);
  if (!code_point && *at == start + 2 &&
      starts_character(table, (unsigned char)bytes.bytes[start + 1]))
    --*at;
  return code_point;
}

static bool is_gb18030_lead(char byte) {
  return (unsigned char)byte > 0x80 && (unsigned char)byte < 0xFF;
}

static uint32_t next_gb18030(CodeTable *table, Text bytes, size_t *at) {
  Text rest = text_from(bytes, *at);
  size_t length = 4;
  if (!is_gb18030_lead(rest.bytes[0]) || rest.length < 2 || (unsigned char)rest.bytes[1] < '0')
    length = 1;
  else if (!ascii_is_digit(rest.bytes[1]))
    length = 2;
  else if (rest.length >= 4 && !is_gb18030_lead(rest.bytes[2]))
    length = 3;
  return take_code(table, bytes, at, length);
}

uint32_t code_table_next(CodeTable *table, Text bytes, size_t *at) {
  switch (table->charset->form) {
  case FORM_DOUBLE_BYTE: return next_double_byte(table, bytes, at);
  case FORM_STRICT_PAIRS: return take_code(table, bytes, at, 2);
  case FORM_EUC_JP:
    return take_code(table, bytes, at, (unsigned char)bytes.bytes[*at] == EUC_JP_TRIPLE ? 3 : 2);
  case FORM_GB18030: return next_gb18030(table, bytes, at);
  default: return take_code(table, bytes, at, 1);
  }
}

static uint32_t gb18030_four(uint32_t index) {
  return (0x81 + index / 12600) << 24 | ('0' + index / 1260 % 10) << 16 |
         (0x81 + index / 10 % 126) << 8 | ('0' + index % 10);
}

static void invert_code(CodeTable *table, uint32_t code) {
  uint32_t code_point = read_code(table, code);
  if (code_point < WRITTEN_LIMIT && !table->codes[code_point]) table->codes[code_point] = code;
}

// Writing uses the inverse of reading, so that the corrections hold for both.
static void invert_table(CodeTable *table) {
  CharsetForm form = table->charset->form;
  table->codes = memory_allocate_zeroed(WRITTEN_LIMIT, sizeof(uint32_t));
  for (uint32_t code = 0x80; code <= 0xFF; code++) invert_code(table, code);
  for (uint32_t code = 0x8000; form != FORM_SINGLE_BYTE && code < PAIR_LIMIT; code++)
    invert_code(table, code);
  for (uint32_t pair = 0xA1A1; form == FORM_EUC_JP && pair < PAIR_LIMIT; pair++)
    invert_code(table, EUC_JP_TRIPLE << 16 | pair);
  for (uint32_t index = 0; form == FORM_GB18030 && index < GB18030_BASIC_FOURS; index++)
    invert_code(table, gb18030_four(index));
  for (const CharsetRun *run = table->charset->writings; run && run->first; run++)
    for (uint32_t key = run->first; key <= run->last; key++)
      table->codes[key] = run_value(run, key);
}

static uint32_t code_of(CodeTable *table, uint32_t code_point) {
  if (table->charset->form == FORM_GB18030 && code_point >= BASIC_PLANE_LIMIT)
    return gb18030_four(GB18030_FIRST_SUPPLEMENTARY + code_point - BASIC_PLANE_LIMIT);
  if (!table->codes) invert_table(table);
  return code_point < WRITTEN_LIMIT ? table->codes[code_point] : 0;
}

bool code_table_add(CodeTable *table, Buffer *out, uint32_t code_point) {
  uint32_t code = code_of(table, code_point);
  if (!code) return false;
  char *end = buffer_reserve(out, 4);
  out->length += code_bytes(code, end);
  return true;
}
