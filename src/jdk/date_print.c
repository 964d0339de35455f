// Prints an instant by a compiled pattern.
#include <stdlib.h>

#include "jdk/date_pattern.h"

static inline char *write_text(char *out, Text text) {
  return mempcpy(out, text.bytes, text.length);
}

static inline char *write_number(char *out, const DateStep *step, int64_t number) {
  if (UNLIKELY(number < 0)) {
    *out++ = '-';
    return digits_write(out, (uint64_t)-number, step->least);
  }
  char *end = digits_write(out, (uint64_t)number, step->least);
  if (LIKELY(end - out == step->least) || step->sign != SIGN_IF_WIDE) return end;
  *out++ = '+';
  return digits_write(out, (uint64_t)number, step->least);
}

static char *write_sixtieths(char *out, bool colon, int number) {
  if (colon) *out++ = ':';
  return digits_write_pair(out, (unsigned)number);
}

static char *write_offset(char *out, const DateStep *step, int offset) {
  int size = abs(offset);
  int minutes = size / 60 % 60;
  int seconds = step->seconds ? size % 60 : 0;
  if (size < SECONDS_PER_MINUTE && !seconds) return write_text(out, step->text);
  *out++ = offset < 0 ? '-' : '+';
  out = digits_write_pair(out, (unsigned)size / SECONDS_PER_HOUR);
  if (minutes || !step->optional_minutes) out = write_sixtieths(out, step->colons, minutes);
  return seconds ? write_sixtieths(out, step->colons, seconds) : out;
}

static char *write_gmt_offset(char *out, bool full, int offset) {
  out = write_text(out, TEXT("GMT"));
  if (!offset) return out;
  int size = abs(offset);
  *out++ = offset < 0 ? '-' : '+';
  out = digits_write(out, (unsigned)size / SECONDS_PER_HOUR, full ? 2 : 1);
  if (full || size % SECONDS_PER_HOUR) out = write_sixtieths(out, true, size / 60 % 60);
  return size % 60 ? write_sixtieths(out, true, size % 60) : out;
}

// For all steps but numbers and zone names.
static char *write_step(char *out, const DateStep *step, const Moment *moment, const Zone *zone) {
  switch (step->kind) {
  case STEP_LITERAL: return write_text(out, step->text);
  case STEP_SHORT_YEAR:
    return digits_write_pair(out, (unsigned)(llabs(moment_field(moment, step->field)) % 100));
  case STEP_FRACTION: return digits_write(out, moment->nanosecond, 9) - (9 - step->least);
  case STEP_NAME: return write_text(out, step->names[moment_field(moment, step->field)]);
  case STEP_OFFSET: return write_offset(out, step, moment->offset);
  case STEP_GMT_OFFSET: return write_gmt_offset(out, step->style == NAME_FULL, moment->offset);
  case STEP_ZONE_ID:
    return write_text(out, text_slice(zone->id, 0, LESSER(zone->id.length, (size_t)ZONE_MAX_NAME)));
  default: return out;
  }
}

// Moves the text to the right of a field of `width` bytes. NULL if it does not fit.
static char *pad(char *start, const char *end, int width) {
  size_t length = (size_t)(end - start);
  if (length > (size_t)width) return NULL;
  memmove(start + width - length, start, length);
  memset(start, ' ', (size_t)width - length);
  return start + width;
}

PrintProblem date_pattern_print(const DatePattern *pattern, char **out, int64_t instant,
                                uint32_t nanosecond, Zone *zone, ZoneNames *names) {
  const ZoneSpan *span = zone_span(zone, instant);
  Moment moment = moment_at(instant + span->offset, nanosecond, span->offset);
  char *end = *out;
  for (size_t i = 0, count = pattern->count; i < count; i++) {
    const DateStep *step = &pattern->steps[i];
    char *start = end;
    if (LIKELY(step->kind == STEP_NUMBER)) {
      end = write_number(end, step, moment_field(&moment, step->field));
    } else if (step->kind == STEP_ZONE_NAME) {
      Text name = zone_name(names, zone, span->daylight, step->style == NAME_FULL);
      if (!name.length) return PRINT_UNNAMED_ZONE;
      end = write_text(end, name);
    } else {
      end = write_step(end, step, &moment, zone);
    }
    if (UNLIKELY(step->padding)) end = pad(start, end, step->padding);
    if (!end) return PRINT_TOO_WIDE;
    if (step->separator) *end++ = step->separator;
  }
  *out = end;
  return PRINT_DONE;
}
