// Bytes that grow at the end, on the heap. `Buffer buffer = {0}` is empty.
#pragma once

#include "base/text.h"

typedef struct Buffer {
  char *bytes;
  size_t length;
  size_t capacity;
} Buffer;

// For buffer_reserve alone.
void buffer_grow(Buffer *buffer, size_t more);

// Room for `more` bytes at the end. The caller adds to `length` what it wrote there.
static inline char *buffer_reserve(Buffer *buffer, size_t more) {
  if (UNLIKELY(buffer->capacity - buffer->length <= more)) buffer_grow(buffer, more);
  return buffer->bytes + buffer->length;
}

static inline void buffer_add(Buffer *buffer, Text text) {
  char *end = buffer_reserve(buffer, text.length);
  if (text.length) memcpy(end, text.bytes, text.length);
  buffer->length += text.length;
}

static inline void buffer_add_byte(Buffer *buffer, char byte) {
  *buffer_reserve(buffer, 1) = byte;
  buffer->length++;
}

static inline void buffer_add_string(Buffer *buffer, const char *string) {
  buffer_add(buffer, text_of(string));
}

// Valid until the buffer next changes.
static inline Text buffer_text(const Buffer *buffer) {
  return (Text){buffer->bytes ? buffer->bytes : "", buffer->length};
}

void buffer_add_repeated(Buffer *buffer, char byte, size_t count);
void buffer_add_integer(Buffer *buffer, int64_t integer);
void buffer_add_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

// The content with a zero byte after it; valid until the buffer next changes.
const char *buffer_string(Buffer *buffer);

void buffer_free(Buffer *buffer);

// An empty buffer that is freed with the arena.
Buffer *buffer_new(Arena *owner);
