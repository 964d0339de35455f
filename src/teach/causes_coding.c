// What goes wrong in percent-decoding and percent-encoding.
#include "base/utf8.h"
#include "functions/java_url_coding.h"
#include "teach/causes.h"
#include "url/percent.h"

#define REPLACEMENT_CHARACTER TEXT("\xEF\xBF\xBD")

// A call of URLDecoder.decode or URLEncoder.encode, or of Spark's function for the same.
typedef struct Coding {
  Step *call;
  size_t argument; // of the text
  Text text;
  bool takes_charset;
  Text charset; // NULL bytes for the default
} Coding;

static bool coding_read(const Step *call, const char *class, const char *spark, Coding *coding) {
  Text first = step_argument_text(call, 0);
  bool is_java = step_is_call(call, "reflect") && first.bytes && text_is(first, class);
  if (!is_java && !step_is_call(call, spark)) return false;
  size_t argument = is_java ? 2 : 0;
  *coding = (Coding){(Step *)call, argument, step_argument_text(call, argument), is_java,
                     step_argument_text(call, argument + 1)};
  return coding->text.bytes != NULL;
}

static bool decoding_read(const Step *call, Coding *coding) {
  return call && coding_read(call, java_url_decoder.name, "spark.url_decode", coding);
}

static bool encoding_read(const Step *call, Coding *coding) {
  return coding_read(call, java_url_encoder.name, "spark.url_encode", coding);
}

static void offer_charset(Inquiry *inquiry, Finding *finding, const Coding *coding,
                          const char *charset) {
  Text literal = literal_for(inquiry->row, text_of(charset));
  if (coding->charset.bytes) {
    finding_replace(inquiry, finding, coding->argument + 1, literal);
  } else if (coding->takes_charset) {
    finding_rewrite(inquiry, finding, coding->argument, "", coding->argument,
                    text_format(inquiry->row, ", %s", literal.bytes).bytes);
    finding->rewrite.brief = text_format(inquiry->row, "%s as a fourth argument", literal.bytes);
  }
}

void causes_of_coding(Inquiry *inquiry, Finding *finding) {
  Coding coding;
  if (!decoding_read(finding->call, &coding) && !encoding_read(finding->call, &coding)) return;
  const NullReason *reason = finding->reason;
  if (reason == &java_unknown_charset) {
    const char *nearest = charset_nearest_name(coding.charset);
    finding_detail(inquiry, finding, "Java has no charset '%.*s'",
                   TEXT_FORMAT(error_excerpt(coding.charset)));
    finding->offset = 0;
    finding->is_mistake = true;
    offer_charset(inquiry, finding, &coding, nearest ? nearest : "UTF-8");
  } else if (reason->fix) {
    finding_rewrite(inquiry, finding, coding.argument, "regexp_replace(", coding.argument,
                    ", '%(?![0-9A-Fa-f]{2})', '%25')");
  }
}

// The offset of the first escape, or TEXT_NOWHERE if there is none or any % is a stray.
static size_t first_escape(Text text) {
  size_t first = text_find_byte(text, 0, '%');
  for (size_t at = first; at != TEXT_NOWHERE; at = text_find_byte(text, at + 1, '%'))
    if (percent_escape_at(text, at) < 0) return TEXT_NOWHERE;
  return first;
}

static bool holds_url(Text text) {
  return text_find(text, 0, TEXT("://")) != TEXT_NOWHERE;
}

static void trap_of_plus(Inquiry *inquiry, const Coding *coding) {
  Text text = coding->text;
  size_t plus = text_find_byte(text, 0, '+');
  if (plus == TEXT_NOWHERE || text_find_byte(text, 0, '?') < plus) return;
  UrlRequest source;
  bool is_path = url_request_read(coding->call->arguments[coding->argument], &source)
                     ? !text_is(source.part, "QUERY")
                     : text.bytes[0] == '/' || holds_url(text_slice(text, 0, plus));
  if (!is_path) return;
  Finding *finding = finding_of_trap(inquiry, coding->call, "a + in a path became a space",
                                     coding->argument, plus);
  finding_rewrite(inquiry, finding, coding->argument, "replace(", coding->argument,
                  ", '+', '%2B')");
}

// A URL inside a URL keeps the escapes of its own parameters, rightly.
static void trap_of_double_encoding(Inquiry *inquiry, const Coding *coding, const Step *user) {
  Text decoded = step_text(coding->call);
  Coding outer;
  if (first_escape(decoded) == TEXT_NOWHERE || holds_url(decoded) || decoding_read(user, &outer))
    return;
  size_t at = text_find(coding->text, 0, TEXT("%25"));
  Finding *finding = finding_of_trap(inquiry, coding->call, "the text was encoded twice",
                                     coding->argument, LESSER(at, VALUE_NO_OFFSET));
  finding->advice = "decode it again";
  Text after = coding->charset.bytes ? text_format(inquiry->row, ", %s" DECODE_AFTER,
                                                   literal_for(inquiry->row, coding->charset).bytes)
                                     : TEXT(DECODE_AFTER);
  finding_rewrite(inquiry, finding, WHOLE_CALL, DECODE_BEFORE, WHOLE_CALL, after.bytes);
}

// Short texts fit many charsets, so this goes by the look of the bytes, and the note shows how the
// guess reads.
static const char *guess_charset(Text bytes) {
  size_t high = 0;
  size_t followed = 0; // by another high byte
  size_t lowest_third = 0;
  size_t highest_quarter = 0;
  for (size_t at = 0; at < bytes.length; at++) {
    unsigned char byte = (unsigned char)bytes.bytes[at];
    if (byte < 0x80) continue;
    high++;
    followed += at + 1 < bytes.length && (bytes.bytes[at + 1] & 0x80);
    lowest_third += byte < 0xA0;
    highest_quarter += byte >= 0xE0;
  }
  if (utf8_is_valid(bytes)) return "UTF-8";
  if (3 * lowest_third >= high) return "Shift_JIS";
  if (3 * followed < high) return "windows-1252";
  return 4 * highest_quarter >= 3 * high ? "windows-1251" : "GBK";
}

static Codec *select_codec(Inquiry *inquiry, Text charset) {
  if (!inquiry->codec) inquiry->codec = codec_new(inquiry->statement);
  CharsetStatus status = codec_select(inquiry->codec, charset.bytes ? charset : TEXT("UTF-8"));
  return status == CHARSET_FOUND ? inquiry->codec : NULL;
}

// Where the escape or character stands that gave byte `index` of the decoded text.
static size_t offset_of_byte(Text text, size_t index) {
  size_t at = 0;
  for (; index > 0 && at < text.length; index--) at += percent_escape_at(text, at) < 0 ? 1 : 3;
  return at;
}

static void offer_guess(Inquiry *inquiry, Finding *finding, const Coding *coding, Text bytes) {
  enum { SHOWN_CHARACTERS = 12 };
  const char *guess = guess_charset(bytes);
  Codec *codec = select_codec(inquiry, text_of(guess));
  Value decoded = form_decode(inquiry->row, buffer_new(inquiry->row), codec, coding->text);
  Text reading = value_as_text(decoded);
  if (text_find(reading, 0, REPLACEMENT_CHARACTER) != TEXT_NOWHERE) return;
  Text shown = utf8_prefix(reading, SHOWN_CHARACTERS);
  finding_detail(inquiry, finding, "%s; in %s it reads %.*s%s", finding->kind, guess,
                 TEXT_FORMAT(shown), shown.length < reading.length ? "…" : "");
  offer_charset(inquiry, finding, coding, guess);
}

static bool is_single_byte(const Codec *codec) {
  Text name = text_of(codec_name(codec));
  return text_starts_with(name, TEXT("ISO-8859")) || text_starts_with(name, TEXT("windows-125"));
}

static void trap_of_charset(Inquiry *inquiry, const Coding *coding) {
  Text decoded = step_text(coding->call);
  if (text_is_ascii(decoded)) return;
  bool is_damaged = text_find(decoded, 0, REPLACEMENT_CHARACTER) != TEXT_NOWHERE &&
                    text_find(coding->text, 0, REPLACEMENT_CHARACTER) == TEXT_NOWHERE;
  Codec *codec = select_codec(inquiry, coding->charset);
  if (!codec || (!is_damaged && (!is_single_byte(codec) || !text_is_ascii(coding->text)))) return;
  Buffer *raw = buffer_new(inquiry->row);
  percent_decode(raw, coding->text, true);
  Text bytes = buffer_text(raw);
  size_t fault = codec_decode(codec, buffer_new(inquiry->row), bytes);
  size_t valid = utf8_valid_prefix(bytes);
  if (!is_damaged && valid < bytes.length) return;
  bool was_lost = codec_is_utf8(codec) && valid == bytes.length;
  bool is_cut = codec_is_utf8(codec) && !text_is_ascii(text_slice(bytes, 0, valid)) &&
                utf8_count(text_from(bytes, valid)) == 1 && bytes.length - valid < 4;
  const char *kind = was_lost     ? "the text held U+FFFD before it was encoded"
                     : is_cut     ? "the text is cut inside a character, which gives U+FFFD"
                     : is_damaged ? "the wrong charset gives U+FFFD"
                                  : "the charset looks wrong";
  size_t offset = fault == TEXT_NOWHERE ? text_find_byte(coding->text, 0, '%')
                                        : offset_of_byte(coding->text, fault);
  Finding *finding = finding_of_trap(inquiry, coding->call, kind, coding->argument, offset);
  if (!was_lost && !is_cut) offer_guess(inquiry, finding, coding, bytes);
}

static void traps_of_encoding(Inquiry *inquiry, const Coding *coding) {
  size_t escape = first_escape(coding->text);
  if (escape != TEXT_NOWHERE && !holds_url(coding->text)) {
    Finding *finding = finding_of_trap(inquiry, coding->call, "the text is already encoded",
                                       coding->argument, escape);
    finding->advice = "leave it as it is";
    finding_rewrite(inquiry, finding, coding->argument, DECODE_BEFORE, coding->argument,
                    DECODE_AFTER);
  }
  Codec *codec = select_codec(inquiry, coding->charset);
  if (!codec || codec_is_utf8(codec) || !utf8_is_valid(coding->text)) return;
  size_t lacking = codec_encode(codec, buffer_new(inquiry->row), coding->text);
  if (lacking == TEXT_NOWHERE) return;
  Finding *finding =
      finding_of_trap(inquiry, coding->call, "the charset lacks a character, which became %3F",
                      coding->argument, lacking);
  offer_charset(inquiry, finding, coding, "UTF-8");
}

void traps_of_coding(Inquiry *inquiry, Step *step, const Step *user) {
  Coding coding;
  if (encoding_read(step, &coding)) traps_of_encoding(inquiry, &coding);
  if (!decoding_read(step, &coding)) return;
  trap_of_plus(inquiry, &coding);
  trap_of_double_encoding(inquiry, &coding, user);
  trap_of_charset(inquiry, &coding);
}
