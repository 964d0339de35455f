// The small steps that every reader and writer of dates takes.
#pragma once

#include "base/ascii.h"
#include "base/buffer.h"

// A place in a text. A step that returns false may have moved it.
typedef struct DateCursor {
  const char *at;
  const char *end;
} DateCursor;

static inline DateCursor cursor_of(Text text) {
  return (DateCursor){text.bytes, text.bytes + text.length};
}

static inline Text cursor_rest(DateCursor cursor) {
  return (Text){cursor.at, (size_t)(cursor.end - cursor.at)};
}

static inline bool cursor_at_end(DateCursor cursor) {
  return cursor.at == cursor.end;
}

static inline bool cursor_at_digit(DateCursor cursor) {
  return cursor.at < cursor.end && ascii_is_digit(*cursor.at);
}

// Passes `byte` if it comes next.
static inline bool cursor_take(DateCursor *cursor, char byte) {
  if (cursor_at_end(*cursor) || *cursor->at != byte) return false;
  cursor->at++;
  return true;
}

// Passes `word` if it comes next, with its ASCII letters in either case.
static inline bool cursor_take_word(DateCursor *cursor, Text word) {
  if (cursor_rest(*cursor).length < word.length) return false;
  for (size_t i = 0; i < word.length; i++)
    if (cursor->at[i] != word.bytes[i] && ascii_lower(cursor->at[i]) != ascii_lower(word.bytes[i]))
      return false;
  cursor->at += word.length;
  return true;
}

// Reads as many digits as there are, up to `most`, which is at most 18. False if under `least`.
static inline bool cursor_digits(DateCursor *cursor, int least, int most, int64_t *number) {
  int count = 0;
  int64_t sum = 0;
  for (; count < most && cursor_at_digit(*cursor); count++) sum = sum * 10 + (*cursor->at++ - '0');
  *number = sum;
  return count >= least;
}

// Reads the digits of a fraction of a second, at most nine, in the same way.
static inline bool cursor_fraction(DateCursor *cursor, int least, int most, int64_t *nanoseconds) {
  const char *start = cursor->at;
  bool found = cursor_digits(cursor, least, most, nanoseconds);
  for (ptrdiff_t count = cursor->at - start; count < 9; count++) *nanoseconds *= 10;
  return found;
}

// Reads a plus or a minus as 1 or -1.
static inline bool cursor_sign(DateCursor *cursor, int *sign) {
  *sign = cursor_take(cursor, '-') ? -1 : 1;
  return *sign < 0 || cursor_take(cursor, '+');
}

// Reads 00 to 59, after a colon if one is wanted; or stays where it is.
static inline bool cursor_sixtieths(DateCursor *cursor, bool colon, int64_t *number) {
  DateCursor ahead = *cursor;
  int64_t found;
  if ((colon && !cursor_take(&ahead, ':')) || !cursor_digits(&ahead, 2, 2, &found) || found > 59)
    return false;
  *cursor = ahead;
  *number = found;
  return true;
}

// These write at `out` and return the end of what they wrote.

static inline char *digits_write_pair(char *out, unsigned below_100) {
  unsigned tens = below_100 * 103 >> 10; // a cheaper division by ten
  out[0] = (char)('0' + tens);
  out[1] = (char)('0' + below_100 - 10 * tens);
  return out + 2;
}

// With zeros in front up to `width`.
static inline char *digits_write(char *out, uint64_t number, int width) {
  if (width == 2 && number < 100) return digits_write_pair(out, (unsigned)number);
  if (width == 4 && number < 10000)
    return digits_write_pair(digits_write_pair(out, (unsigned)number / 100),
                             (unsigned)number % 100);
  int count = 1;
  for (uint64_t rest = number; rest >= 10; rest /= 10) count++;
  count = GREATER(count, width);
  for (int at = count; at-- > 0; number /= 10) out[at] = (char)('0' + number % 10);
  return out + count;
}
