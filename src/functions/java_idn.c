// java.net.IDN, for reflect. It follows IDNA 2003, which browsers have left behind.
#include <unicode/uidna.h>
#include <unicode/ustring.h>

#include "base/utf8.h"
#include "functions/java_lang.h"
#include "jdk/utf16.h"

// ICU has deprecated its IDNA 2003, and offers no other.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum {
  FLAGS_ARGUMENT = 3,
  LABEL_ROOM = 256, // in UTF-16 units; a label in ASCII has at most 63
};

typedef enum Direction { TO_ASCII, TO_UNICODE } Direction;

static bool is_dot(uint32_t code) {
  return code == '.' || code == 0x3002 || code == 0xFF0E || code == 0xFF61;
}

// Takes the label at `*at`, and the dot after it.
static Text take_label(Text name, size_t *at) {
  size_t start = *at;
  size_t end = start;
  while (*at < name.length && !is_dot(utf8_next(name, at))) end = *at;
  return text_slice(name, start, end);
}

static bool add_converted(Expr *call, Buffer *out, Text label, int32_t flags) {
  size_t count = 0;
  const UChar *units = utf16_units(call->context->row, label, &count);
  UChar converted[LABEL_ROOM];
  UErrorCode status = U_ZERO_ERROR;
  int32_t length = (reflect_method(call)->variant == TO_ASCII ? uidna_toASCII : uidna_toUnicode)(
      units, (int32_t)count, converted, LABEL_ROOM, flags, NULL, &status);
  int32_t room = 3 * LABEL_ROOM;
  int32_t written = 0;
  u_strToUTF8(buffer_reserve(out, (size_t)room), room, &written, converted, length, &status);
  if (U_FAILURE(status) || !written) return false;
  out->length += (size_t)written;
  return true;
}

static Value convert(Expr *call, const Value *arguments) {
  static const NullReason bad_label = {
      "a label is empty, longer than 63 characters, or holds what IDNA 2003 forbids",
      "url.location reads hosts as browsers do", 2};
  Text name = value_as_text(arguments[0]);
  // Java's two flags have the values of ICU's.
  int32_t flags = call->count > FLAGS_ARGUMENT ? (int32_t)arguments[1].integer : 0;
  flags &= UIDNA_ALLOW_UNASSIGNED | UIDNA_USE_STD3_RULES;
  Buffer *out = call_buffer(call);
  for (size_t at = 0; at < name.length;) {
    size_t start = at;
    Text label = take_label(name, &at);
    bool is_root = !label.length && start == 0 && at == name.length;
    if (!is_root && !(label.length && add_converted(call, out, label, flags))) {
      if (reflect_method(call)->variant == TO_ASCII) return value_null_at(&bad_label, start);
      buffer_add(out, label);
    }
    if (at > start + label.length) buffer_add_byte(out, '.');
  }
  return call_text(call, buffer_text(out));
}

static const JavaMethod methods[] = {
    {"toASCII", {JAVA_STRING}, TYPE_STRING, convert, TO_ASCII},
    {"toASCII", {JAVA_STRING, JAVA_INT}, TYPE_STRING, convert, TO_ASCII},
    {"toUnicode", {JAVA_STRING}, TYPE_STRING, convert, TO_UNICODE},
    {"toUnicode", {JAVA_STRING, JAVA_INT}, TYPE_STRING, convert, TO_UNICODE},
};

const JavaClass java_idn = {"java.net.IDN", methods, COUNT_OF(methods), .complete = true};
