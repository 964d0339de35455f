// Percent coding. The input is a text and the name of a charset.
#include "base/utf8.h"
#include "support.h"
#include "url/form.h"
#include "url/percent.h"

// Returns the text as it is after being encoded and decoded again.
static Text round_trip(Arena *arena, Codec *codec, Text text) {
  Buffer *encoded = buffer_new(arena);
  form_encode(encoded, codec, text);
  Value decoded = form_decode(arena, buffer_new(arena), codec, buffer_text(encoded));
  fuzz_require(!value_is_null(decoded), "what was encoded can be decoded");
  return value_as_text(decoded);
}

static void check_decoding(Arena *arena, Codec *codec, Text text) {
  Value decoded = form_decode(arena, buffer_new(arena), codec, text);
  fuzz_require(value_is_null(decoded) ? decoded.offset < text.length
                                      : utf8_is_valid(value_as_text(decoded)),
               "decoding gives valid UTF-8, or the place of the fault");
}

void fuzz_target(Arena *arena, Text input) {
  Text bytes = fuzz_take_bytes(arena, &(Text){input.bytes, input.length});
  Text text = fuzz_take_text(arena, &input);
  Text charset = fuzz_take_text(arena, &input);
  check_decoding(arena, NULL, text);
  fuzz_require(text_equal(round_trip(arena, NULL, text), text), "decoding undoes encoding");
  fuzz_require(utf8_is_valid(form_decode_leniently(arena, buffer_new(arena), text)),
               "lenient decoding gives valid UTF-8");
  percent_decode(buffer_new(arena), bytes, charset.length % 2);

  Codec *codec = codec_new(arena);
  if (codec_select(codec, charset) != CHARSET_FOUND) return;
  check_decoding(arena, codec, text);
  round_trip(arena, codec, text);
  FUZZ_CALL(arena, "decode", {TYPE_BINARY, value_text(bytes)}, AS_STRING(charset));
  FUZZ_CALL(arena, "encode", AS_STRING(text), AS_STRING(charset));
}
