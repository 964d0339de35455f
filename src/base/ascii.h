// Character tests that ignore the locale. Each takes a byte, signed or not, or a code point.
#pragma once

#include <stdbool.h>

static inline bool ascii_is_digit(int c) {
  return c >= '0' && c <= '9';
}

static inline bool ascii_is_upper(int c) {
  return c >= 'A' && c <= 'Z';
}

static inline bool ascii_is_lower(int c) {
  return c >= 'a' && c <= 'z';
}

static inline bool ascii_is_letter(int c) {
  return ascii_is_upper(c) || ascii_is_lower(c);
}

static inline bool ascii_is_alphanumeric(int c) {
  return ascii_is_letter(c) || ascii_is_digit(c);
}

static inline bool ascii_is_space(int c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline char ascii_lower(int c) {
  return (char)(ascii_is_upper(c) ? c + ('a' - 'A') : c);
}

static inline char ascii_upper(int c) {
  return (char)(ascii_is_lower(c) ? c - ('a' - 'A') : c);
}

// 0 to 15, or -1 for anything but a hexadecimal digit.
static inline int ascii_hex_value(int c) {
  if (ascii_is_digit(c)) return c - '0';
  return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

// The upper-case digit for the low four bits.
static inline char ascii_hex_digit(unsigned value) {
  return "0123456789ABCDEF"[value & 15];
}
