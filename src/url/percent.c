#include "url/percent.h"

#include <unicode/uchar.h>

#include "base/ascii.h"
#include "base/utf8.h"
#include "url/scan.h"

const NullReason form_faults[FORM_FAULT_COUNT] = FORM_FAULTS(0);

enum { ESCAPE_LENGTH = 3, NO_BYTE = -1 };

// One more than each hex digit's value, and 0 for any other byte.
static const unsigned char hex_successors[256] = {
    ['0'] = 1,  2,  3,  4,  5,  6,  7, 8, 9, 10, //
    ['A'] = 11, 12, 13, 14, 15, 16,              //
    ['a'] = 11, 12, 13, 14, 15, 16,
};

static inline int escape_at(Text text, size_t at) {
  if (at + ESCAPE_LENGTH > text.length || text.bytes[at] != '%') return NO_BYTE;
  int high = hex_successors[(unsigned char)text.bytes[at + 1]] - 1;
  int low = hex_successors[(unsigned char)text.bytes[at + 2]] - 1;
  return (high | low) < 0 ? NO_BYTE : high << 4 | low;
}

int percent_escape_at(Text text, size_t at) {
  return escape_at(text, at);
}

void percent_add_escape(Buffer *out, char byte) {
  char *end = buffer_reserve(out, ESCAPE_LENGTH);
  end[0] = '%';
  end[1] = ascii_hex_digit((unsigned char)byte >> 4);
  end[2] = ascii_hex_digit((unsigned char)byte);
  out->length += ESCAPE_LENGTH;
}

void percent_decode(Buffer *out, Text text, bool plus_is_space) {
  char *end = buffer_reserve(out, text.length);
  for (size_t at = 0; at < text.length;) {
    int escaped = escape_at(text, at);
    int plain = plus_is_space && text.bytes[at] == '+' ? ' ' : text.bytes[at];
    *end++ = (char)(escaped == NO_BYTE ? plain : escaped);
    at += escaped == NO_BYTE ? 1 : ESCAPE_LENGTH;
  }
  out->length = (size_t)(end - out->bytes);
}

// Decoding as Java does

static int java_hex_digit(uint32_t code_point) {
  return code_point <= 0xFFFF ? u_digit((UChar32)code_point, 16) : -1;
}

// Java reads the two characters after the % with Integer.parseInt, which takes a sign and the
// digits of any script. Returns the length of such an escape, or 0 if it is bad.
static size_t read_odd_escape(Text rest, int *byte) {
  size_t length = 1;
  uint32_t first = length < rest.length ? utf8_next(rest, &length) : 0;
  int low = length < rest.length ? java_hex_digit(utf8_next(rest, &length)) : -1;
  int high = first == '+' || (first == '-' && low == 0) ? 0 : java_hex_digit(first);
  if (high < 0 || low < 0) return 0;
  *byte = high << 4 | low;
  return length;
}

// Reads the escape at `*at` and moves past it; NO_BYTE if it is bad.
static inline int take_escape(Text text, size_t *at) {
  int byte = escape_at(text, *at);
  if (LIKELY(byte != NO_BYTE)) {
    *at += ESCAPE_LENGTH;
    return byte;
  }
  int odd = NO_BYTE;
  *at += read_odd_escape(text_from(text, *at), &odd);
  return odd;
}

static Value bad_escape(Text text, size_t at) {
  Text digits = text_from(text, at + 1);
  if (digits.length == 0 || (digits.length == 1 && ascii_hex_value(digits.bytes[0]) >= 0))
    return value_null_at(&form_faults[FORM_CUT_ESCAPE], at);
  bool unicode = digits.length > 4 && digits.bytes[0] == 'u';
  for (size_t i = 1; unicode && i <= 4; i++) unicode = ascii_hex_value(digits.bytes[i]) >= 0;
  return value_null_at(&form_faults[unicode ? FORM_UNICODE_ESCAPE : FORM_BAD_ESCAPE], at);
}

// Copies a block at a time up to each escape. Java decodes each run of escapes by itself; in UTF-8
// that comes to the same, as the characters between the runs are whole.
static Value decode_utf8(Arena *arena, Text text) {
  char *start = arena_allocate(arena, text.length + BLOCK_SIZE);
  char *end = start;
  int all_escaped = 0;
  for (size_t at = 0; at < text.length;) {
    size_t left = text.length - at;
    Block block = block_load_partial(text.bytes + at, left);
    Block spaced = block ^ ((Block)(block == '+') & ('+' ^ ' '));
    memcpy(end, &spaced, BLOCK_SIZE);
    uint32_t stops = block_mask(block == '%') | ~block_first(left);
    // As a branch, this lets the next block be loaded before this one is judged.
    if (!(stops & block_first(BLOCK_SIZE))) {
      at += BLOCK_SIZE;
      end += BLOCK_SIZE;
      continue;
    }
    size_t plain = mask_first(stops);
    at += plain;
    end += plain;
    while (at < text.length && text.bytes[at] == '%') {
      int byte = take_escape(text, &at);
      if (UNLIKELY(byte == NO_BYTE)) return bad_escape(text, at);
      all_escaped |= byte;
      *end++ = (char)byte;
    }
  }
  Text decoded = {start, (size_t)(end - start)};
  return value_text(all_escaped & 0x80 ? utf8_repair(arena, decoded) : decoded);
}

static Value decode_runs(Arena *arena, Buffer *out, Codec *codec, Text text) {
  char *run = arena_allocate(arena, text.length / ESCAPE_LENGTH + 1);
  out->length = 0;
  for (size_t at = 0; at < text.length;) {
    size_t length = 0;
    while (at < text.length && text.bytes[at] == '%') {
      int byte = take_escape(text, &at);
      if (byte == NO_BYTE) return bad_escape(text, at);
      run[length++] = (char)byte;
    }
    codec_decode(codec, out, (Text){run, length});
    for (; at < text.length && text.bytes[at] != '%'; at++)
      buffer_add_byte(out, (char)(text.bytes[at] == '+' ? ' ' : text.bytes[at]));
  }
  return value_text(text_copy(arena, buffer_text(out)));
}

Value form_decode(Arena *arena, Buffer *scratch, Codec *codec, Text text) {
  if (!text.length) return value_text(text);
  if (!codec || codec_is_utf8(codec)) return decode_utf8(arena, text);
  return decode_runs(arena, scratch, codec, text);
}

// Encoding as Java does

static bool stays_unescaped(char byte) {
  return ascii_is_alphanumeric(byte) || byte == '.' || byte == '-' || byte == '*' || byte == '_' ||
         byte == ' ';
}

static void encode_utf8(Buffer *out, Text text) {
  char *end = buffer_reserve(out, text.length * ESCAPE_LENGTH + BLOCK_SIZE);
  for (size_t at = 0; at < text.length; at += BLOCK_SIZE) {
    size_t count = LESSER(text.length - at, (size_t)BLOCK_SIZE);
    Block block = block_load_partial(text.bytes + at, count);
    uint32_t kept = block_mask(block_letters(block) | block_within(block, '0', '9') |
                               block_within(block, '-', '.') | (block == '*') | (block == '_') |
                               (block == ' '));
    Block plussed[2] = {block ^ ((Block)(block == ' ') & ('+' ^ ' '))};
    // The rest of the block is copied after each escape, and the next overwrites what it must.
    size_t done = 0;
    memcpy(end, plussed, BLOCK_SIZE);
    for (uint32_t escaped = ~kept & block_first(count); escaped; escaped &= escaped - 1) {
      size_t i = mask_first(escaped);
      end += i - done;
      *end++ = '%';
      *end++ = ascii_hex_digit((unsigned char)text.bytes[at + i] >> 4);
      *end++ = ascii_hex_digit((unsigned char)text.bytes[at + i]);
      done = i + 1;
      memcpy(end, (const char *)plussed + done, BLOCK_SIZE);
    }
    end += count - done;
  }
  out->length = (size_t)(end - out->bytes);
}

// Rewrites the bytes from `start` on as escapes, from the back so that none is overwritten unread.
static void escape_in_place(Buffer *out, size_t start) {
  size_t count = out->length - start;
  buffer_reserve(out, count * (ESCAPE_LENGTH - 1) + ESCAPE_LENGTH);
  for (size_t i = count; i-- > 0;) {
    out->length = start + i * ESCAPE_LENGTH;
    percent_add_escape(out, out->bytes[start + i]);
  }
  out->length = start + count * ESCAPE_LENGTH;
}

// Each run is encoded by itself, so in UTF-16 each starts with a byte order mark.
static void encode_runs(Buffer *out, Codec *codec, Text text) {
  for (size_t at = 0; at < text.length;) {
    for (; at < text.length && stays_unescaped(text.bytes[at]); at++)
      buffer_add_byte(out, (char)(text.bytes[at] == ' ' ? '+' : text.bytes[at]));
    size_t run = at;
    while (at < text.length && !stays_unescaped(text.bytes[at])) at++;
    size_t start = out->length;
    codec_encode(codec, out, text_slice(text, run, at));
    escape_in_place(out, start);
  }
}

void form_encode(Buffer *out, Codec *codec, Text text) {
  if (!codec || codec_is_utf8(codec))
    encode_utf8(out, text);
  else
    encode_runs(out, codec, text);
}
