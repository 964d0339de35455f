// A URL taken apart. Every reading of a URL (Hive's, Spark's, RFC 3986's, a browser's) fills this.
#pragma once

#include "base/ascii.h"
#include "types/value.h"

// An absent part has NULL bytes, and an empty one does not. A part is a view into the URL, without
// its delimiters, unless the reading changes it: Hive's scheme is a constant in lower case.
typedef struct UrlParts {
  Text scheme;
  Text authority; // userinfo@host:port
  Text userinfo;  // user:password
  Text user;
  Text password;
  Text host; // an IPv6 address keeps its brackets
  Text port;
  Text path;
  Text query;
  Text fragment;

  // Why the reading refuses the URL, or NULL. After a refusal every part is absent.
  const NullReason *refusal;
  size_t offset; // of the byte at fault, or VALUE_NO_OFFSET
} UrlParts;

// Empties the parts and records why. Returns false, to be returned in turn.
static inline bool url_refuse(UrlParts *parts, const NullReason *refusal, size_t offset) {
  *parts = (UrlParts){.refusal = refusal, .offset = offset};
  return false;
}

// Sets the userinfo, and the user and password on either side of its first colon.
static inline void url_set_userinfo(UrlParts *parts, Text userinfo) {
  size_t colon = text_find_byte(userinfo, 0, ':');
  parts->userinfo = parts->user = userinfo;
  if (colon == TEXT_NOWHERE) return;
  parts->user.length = colon;
  parts->password = text_from(userinfo, colon + 1);
}

// The path with the `?` and query that follow it in the same text: parse_url's FILE.
static inline Text url_file(const UrlParts *parts) {
  if (!parts->query.bytes || !parts->path.bytes) return parts->path;
  return (Text){parts->path.bytes, parts->path.length + 1 + parts->query.length};
}

// The length of the scheme that `text` starts with, or 0 if it starts with none.
static inline size_t url_scheme_length(Text text) {
  if (!text.length || !ascii_is_letter(text.bytes[0])) return 0;
  for (size_t at = 1; at < text.length; at++) {
    char byte = text.bytes[at];
    if (byte == ':') return at;
    if (!ascii_is_alphanumeric(byte) && byte != '+' && byte != '-' && byte != '.') break;
  }
  return 0;
}

// Cuts `text` at its first `mark`, and returns what followed; NULL bytes if there is none.
static inline Text url_cut(Text *text, char mark) {
  Text after = *text;
  text_next_piece(&after, mark, text);
  return after;
}
