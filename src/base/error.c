#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/utf8.h"

bool error_set_list(Error *error, ErrorCode code, Span span, const char *format,
                    va_list arguments) {
  if (error->code != ERROR_NONE) return false;
  error->code = code;
  error->span = span;
  error->hint[0] = '\0';
  (void)vsnprintf(error->message, sizeof error->message, format, arguments);
  return false;
}

bool error_set(Error *error, ErrorCode code, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  error_set_list(error, code, span, format, arguments);
  va_end(arguments);
  return false;
}

bool error_hint(Error *error, const char *format, ...) {
  if (error->hint[0]) return false;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(error->hint, sizeof error->hint, format, arguments);
  va_end(arguments);
  return false;
}

bool error_suggest(Error *error, const NearestName *nearest) {
  if (nearest->best.bytes) error_hint(error, "did you mean %.*s?", TEXT_FORMAT(nearest->best));
  return false;
}

void error_clear(Error *error) {
  error->code = ERROR_NONE;
  error->span = (Span){0};
  error->message[0] = error->hint[0] = '\0';
}

Text error_excerpt(Text text) {
  enum { EXCERPT_CHARACTERS = 60 };
  return utf8_prefix(text, EXCERPT_CHARACTERS);
}
