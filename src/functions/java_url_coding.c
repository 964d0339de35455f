#include "functions/java_url_coding.h"

#include "url/percent.h"

enum { CHARSET_ARGUMENT = 3 };

const NullReason java_unknown_charset = {"Java has no charset of this name",
                                         "the usual one is 'UTF-8'", CHARSET_ARGUMENT};

static const NullReason decode_faults[FORM_FAULT_COUNT] = FORM_FAULTS(2);

typedef struct Coding {
  Codec *codec;
  CharsetStatus status;
  bool is_always_utf8;
} Coding;

// Gives the codec, which is NULL for UTF-8 by default. Returns true, or else the call's result.
static Value select_codec(Expr *call, const Value *arguments, Codec **codec) {
  *codec = NULL;
  if (call->count <= CHARSET_ARGUMENT) return value_boolean(true);
  Text name = value_as_text(arguments[1]);
  void **state = reflect_state(call);
  Coding *coding = *state;
  if (UNLIKELY(!coding || !call->arguments[CHARSET_ARGUMENT]->constant)) {
    if (!coding) {
      coding = *state = ARENA_NEW(call->context->statement, Coding);
      coding->codec = codec_new(call->context->statement);
    }
    coding->status = codec_select(coding->codec, name);
    coding->is_always_utf8 = coding->status == CHARSET_FOUND && codec_is_utf8(coding->codec) &&
                             call->arguments[CHARSET_ARGUMENT]->constant;
  }
  *codec = coding->codec;
  if (LIKELY(coding->status == CHARSET_FOUND)) return value_boolean(true);
  if (coding->status == CHARSET_UNKNOWN) return value_null(&java_unknown_charset);
  call_refuse(call, ERROR_UNSUPPORTED, "Java has the charset '%.*s', but hivesh does not",
              TEXT_FORMAT(name));
  return value_failed();
}

static Value decode(Expr *call, const Value *arguments) {
  Codec *codec = NULL;
  const Coding *coding = *reflect_state(call);
  if (!coding || !coding->is_always_utf8) {
    Value selected = select_codec(call, arguments, &codec);
    if (UNLIKELY(value_is_missing(selected))) return selected;
  }
  Context *context = call->context;
  Value decoded = form_decode(context->row, context->scratch, codec, value_as_text(arguments[0]));
  if (UNLIKELY(value_is_null(decoded)))
    decoded.reason = &decode_faults[decoded.reason - form_faults];
  return decoded;
}

static Value encode(Expr *call, const Value *arguments) {
  Codec *codec = NULL;
  Value selected = select_codec(call, arguments, &codec);
  if (UNLIKELY(value_is_missing(selected))) return selected;
  size_t growth = !codec || codec_is_utf8(codec) ? FORM_UTF8_GROWTH : FORM_GROWTH;
  if (!call_may_allocate(call, arguments[0].length * growth)) return value_failed();
  Buffer *encoded = call_buffer(call);
  form_encode(encoded, codec, value_as_text(arguments[0]));
  return call_text(call, buffer_text(encoded));
}

static const JavaMethod decoder_methods[] = {
    {"decode", {KIND(TYPE_STRING), KIND(TYPE_STRING)}, TYPE_STRING, decode},
    {"decode", {KIND(TYPE_STRING)}, TYPE_STRING, decode},
};

static const JavaMethod encoder_methods[] = {
    {"encode", {KIND(TYPE_STRING), KIND(TYPE_STRING)}, TYPE_STRING, encode},
    {"encode", {KIND(TYPE_STRING)}, TYPE_STRING, encode},
};

const JavaClass java_url_decoder = {"java.net.URLDecoder", decoder_methods,
                                    COUNT_OF(decoder_methods), .complete = true};
const JavaClass java_url_encoder = {"java.net.URLEncoder", encoder_methods,
                                    COUNT_OF(encoder_methods), .complete = true};
