#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

void buffer_grow(Buffer *buffer, size_t more) {
  enum { SLACK = 256 };
  buffer->capacity = GREATER(2 * buffer->capacity, buffer->length + more + SLACK);
  buffer->bytes = memory_resize(buffer->bytes, buffer->capacity);
}

void buffer_add_repeated(Buffer *buffer, char byte, size_t count) {
  memset(buffer_reserve(buffer, count), byte, count);
  buffer->length += count;
}

void buffer_add_integer(Buffer *buffer, int64_t integer) {
  char digits[sizeof "-9223372036854775808"];
  char *end = digits + sizeof digits;
  char *start = end;
  uint64_t magnitude = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
  do {
    *--start = (char)('0' + magnitude % 10);
    magnitude /= 10;
  } while (magnitude);
  if (integer < 0) *--start = '-';
  buffer_add(buffer, (Text){start, (size_t)(end - start)});
}

void buffer_add_format(Buffer *buffer, const char *format, ...) {
  for (size_t length = 0;;) {
    char *end = buffer_reserve(buffer, length);
    size_t room = buffer->capacity - buffer->length;
    va_list arguments;
    va_start(arguments, format);
    length = (size_t)vsnprintf(end, room, format, arguments);
    va_end(arguments);
    if (length < room) {
      buffer->length += length;
      return;
    }
  }
}

const char *buffer_string(Buffer *buffer) {
  *buffer_reserve(buffer, 1) = '\0';
  return buffer->bytes;
}

void buffer_free(Buffer *buffer) {
  free(buffer->bytes);
  *buffer = (Buffer){0};
}

static void release(void *buffer) {
  buffer_free(buffer);
}

Buffer *buffer_new(Arena *owner) {
  Buffer *buffer = ARENA_NEW(owner, Buffer);
  arena_on_reset(owner, release, buffer);
  return buffer;
}
