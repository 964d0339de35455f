// Why parse_url refuses a URL or a part's name.
#include "base/ascii.h"
#include "base/utf8.h"
#include "functions/parse_url.h"
#include "functions/query_key.h"
#include "teach/causes.h"
#include "url/hive.h"
#include "url/percent.h"

bool url_request_read(Step *step, UrlRequest *request) {
  Step *call = step->expr->origin ? step->arguments[0] : step;
  bool is_tuple = call != step && step_is_call(call, "parse_url_tuple");
  if (!is_tuple && !step_is_call(call, "parse_url")) return false;
  size_t part = is_tuple ? step->expr->origin_index + 1 : 1;
  size_t key = is_tuple ? part : 2;
  *request = (UrlRequest){
      call, is_tuple, step_argument_text(call, 0), part, step_argument_text(call, part), key};
  if (!is_tuple) {
    request->key = step_argument_text(call, key);
  } else if (text_starts_with(request->part, TEXT(PARSE_URL_KEY_PREFIX))) {
    request->key = text_from(request->part, TEXT(PARSE_URL_KEY_PREFIX).length);
    request->part = TEXT("QUERY");
  }
  return request->url.bytes && request->part.bytes;
}

// The name of a part

// The part that other tools' word for it, or a misspelling, stands for; else NULL.
static const char *part_meant(Text name) {
  static const char *const others[][2] = {
      {"SCHEME", "PROTOCOL"}, {"FRAGMENT", "REF"},    {"HASH", "REF"},      {"ANCHOR", "REF"},
      {"DOMAIN", "HOST"},     {"HOSTNAME", "HOST"},   {"USER", "USERINFO"}, {"SEARCH", "QUERY"},
      {"PATHNAME", "PATH"},   {"NETLOC", "AUTHORITY"}};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (text_equal_ignoring_case(name, text_of(others[i][0]))) return others[i][1];
  NearestName nearest = {.word = name};
  for (HivePart part = 0; part < PART_UNKNOWN; part++)
    nearest_name_offer(&nearest, text_of(hive_part_name(part)));
  return nearest.best.bytes;
}

static void explain_port(Inquiry *inquiry, Finding *finding, const UrlRequest *request) {
  finding_restate(finding, "there is no part PORT");
  finding->advice = "the port is at the end of AUTHORITY";
  if (!request->is_tuple)
    finding_rewrite(inquiry, finding, WHOLE_CALL, "regexp_extract(parse_url(", 0,
                    ", 'AUTHORITY'), ':(\\\\d+)$', 1)");
}

static void explain_part_with_key(Inquiry *inquiry, Finding *finding, const UrlRequest *request,
                                  Text key) {
  Arena *arena = inquiry->row;
  finding_restate(finding, request->is_tuple ? "a key is asked for as QUERY:key, in upper case"
                                             : "the key is an argument of its own");
  Text mended = request->is_tuple
                    ? literal_for(arena, text_format(arena, "QUERY:%.*s", TEXT_FORMAT(key)))
                    : text_format(arena, "'QUERY', %s", literal_for(arena, key).bytes);
  if (request->is_tuple || request->call->count == 2)
    finding_replace(inquiry, finding, request->part_argument, mended);
}

static void explain_part(Inquiry *inquiry, Finding *finding, const UrlRequest *request) {
  Text name = text_trim(request->part);
  size_t colon = text_find_byte(name, 0, ':');
  finding_point(finding, request->part_argument, 0);
  finding->is_mistake = true;
  if (text_equal_ignoring_case(name, TEXT("PORT"))) {
    explain_port(inquiry, finding, request);
    return;
  }
  if (colon != TEXT_NOWHERE &&
      text_equal_ignoring_case(text_slice(name, 0, colon), TEXT("QUERY"))) {
    explain_part_with_key(inquiry, finding, request, text_from(name, colon + 1));
    return;
  }
  if (hive_part_find(request->url) != PART_UNKNOWN)
    finding_restate(finding, "the URL comes first, and then the part");
  const char *meant = part_meant(name);
  if (!meant) return;
  if (name.length < request->part.length && text_equal_ignoring_case(name, text_of(meant))) {
    finding_restate(finding, "the part name has white space around it");
    finding->offset = name.bytes == request->part.bytes ? name.length : 0;
  } else if (text_equal_ignoring_case(name, text_of(meant))) {
    finding_restate(finding, "part names are upper case");
  }
  if (step_is_literal(finding->at))
    finding_replace(inquiry, finding, request->part_argument,
                    literal_for(inquiry->row, text_of(meant)));
}

// The URL

// Suggests wrapping the URL in an expression, if Hive accepts the `mended` text that it would give.
static void offer(Inquiry *inquiry, Finding *finding, Text mended, const char *before,
                  const char *after) {
  UrlParts parts;
  if (utf8_is_valid(mended) && hive_url_split(mended, HIVE_4, &parts))
    finding_rewrite(inquiry, finding, 0, before, 0, after);
}

static void offer_prefix(Inquiry *inquiry, Finding *finding, Text url, const char *prefix) {
  offer(inquiry, finding, text_format(inquiry->row, "%s%.*s", prefix, TEXT_FORMAT(url)),
        text_format(inquiry->row, "concat('%s', ", prefix).bytes, ")");
}

static bool explain_quotes(Inquiry *inquiry, Finding *finding, Text url) {
  static const struct {
    char open;
    const char *before;
    const char *after;
  } quotes[] = {{'"', "replace(", ", '\"', '')"},
                {'\'', "replace(", ", \"'\", '')"},
                {'<', "translate(", ", '<>', '')"}};
  for (size_t i = 0; i < COUNT_OF(quotes); i++) {
    if (url.length < 2 || url.bytes[0] != quotes[i].open) continue;
    finding_restate(finding, "the URL is still in quotes");
    offer(inquiry, finding, text_slice(url, 1, url.length - 1), quotes[i].before, quotes[i].after);
    return true;
  }
  return false;
}

static bool explain_encoding(Inquiry *inquiry, Finding *finding, Text url) {
  size_t at = 0;
  while (at < url.length && ascii_is_letter(url.bytes[at])) at++;
  int byte = percent_escape_at(url, at);
  bool twice = byte == '%' && text_starts_with(text_from(url, at), TEXT("%253"));
  if (!at || (byte != ':' && !twice)) return false;
  finding_restate(finding, twice ? "the URL is percent-encoded twice over"
                                 : "the URL is still percent-encoded");
  finding->offset += at;
  Value decoded = form_decode(inquiry->row, NULL, NULL, url);
  if (twice && !value_is_null(decoded))
    decoded = form_decode(inquiry->row, NULL, NULL, value_as_text(decoded));
  if (!value_is_null(decoded))
    offer(inquiry, finding, value_as_text(decoded),
          twice ? DECODE_BEFORE DECODE_BEFORE : DECODE_BEFORE,
          twice ? DECODE_AFTER DECODE_AFTER : DECODE_AFTER);
  return true;
}

static bool explain_leading_text(Inquiry *inquiry, Finding *finding, Text url) {
  size_t start = LESSER(text_find(url, 0, TEXT("http://")), text_find(url, 0, TEXT("https://")));
  if (start == TEXT_NOWHERE || text_find_byte(url, 0, '/') < start) return false;
  finding_restate(finding, "something stands before the scheme");
  size_t space = text_find_byte(url, start, ' ');
  offer(inquiry, finding, text_slice(url, start, LESSER(space, url.length)), "regexp_extract(",
        ", 'https?://[^ ]+', 0)");
  return true;
}

// With a second scheme before it, a damaged one would be taken for the host.
static bool has_marks_of_scheme(Text url) {
  return text_find(url, 0, TEXT("://")) < text_find_byte(url, 0, '/');
}

static void explain_no_scheme(Inquiry *inquiry, Finding *finding, const UrlRequest *request) {
  Text url = text_trim(request->url);
  if (text_is(url, "-") || text_is(url, "\"-\"")) {
    finding_restate(finding, "the URL is -, which logs write for none");
  } else if (text_starts_with(url, TEXT("//"))) {
    finding_restate(finding, "the URL starts with //, and has no scheme");
    offer_prefix(inquiry, finding, request->url, "http:");
  } else if (text_starts_with(url, TEXT("/")) || text_starts_with(url, TEXT("?"))) {
    finding_restate(finding, "this is a path, with no scheme or host");
    if (hive_part_find(request->part) >= PART_PATH)
      offer_prefix(inquiry, finding, request->url, "http://host");
  } else if (!explain_quotes(inquiry, finding, url) && !explain_encoding(inquiry, finding, url) &&
             !explain_leading_text(inquiry, finding, url) && !has_marks_of_scheme(url)) {
    offer_prefix(inquiry, finding, request->url, "http://");
  }
}

static void explain_unknown_scheme(Inquiry *inquiry, Finding *finding, const UrlRequest *request) {
  Text url = text_from(request->url, finding->offset);
  size_t colon = text_find_byte(url, 0, ':');
  Text rest = text_from(url, colon + 1);
  if (rest.length && ascii_is_digit(rest.bytes[0]) &&
      (text_find_byte(url, 0, '.') < colon || text_starts_with(url, TEXT("localhost:")))) {
    finding_restate(finding, "the URL has no scheme, so the host is taken for one");
    offer_prefix(inquiry, finding, request->url, "http://");
    return;
  }
  const char *advice = finding->advice;
  finding_restate(finding, "Java does not know the scheme");
  finding_detail(inquiry, finding, "Java does not know the scheme '%.*s'",
                 TEXT_FORMAT(error_excerpt(text_slice(url, 0, colon))));
  finding->advice = advice;
  if (!text_is(request->part, "PROTOCOL"))
    offer(inquiry, finding, text_format(inquiry->row, "http:%.*s", TEXT_FORMAT(rest)),
          "regexp_replace(", ", '^[^:]+', 'http')");
  else if (!request->is_tuple)
    finding_rewrite(inquiry, finding, WHOLE_CALL, "split(", 0, ", ':')[0]");
}

static void explain_bad_host(Inquiry *inquiry, Finding *finding, Text url) {
  size_t end = finding->offset;
  uint32_t code_point = utf8_next(url, &end);
  Text character = code_point == ' ' ? TEXT("a space") : text_slice(url, finding->offset, end);
  finding_detail(inquiry, finding, "Java does not allow %.*s in a host", TEXT_FORMAT(character));
  UrlParts parts;
  if (hive_url_split(url, HIVE_3, &parts)) finding->advice = "Hive 3 accepts this URL";
}

// Finds what parse_url would have said, had it not stopped as soon as it knew of the NULL.
static void read_on(Finding *finding, Text url) {
  UrlParts parts;
  hive_url_split(url, HIVE_4, &parts);
  Value query = hive_part_value(&parts, PART_QUERY);
  finding_adopt(finding, value_is_null(query) ? query : value_null(&query_key_absent));
}

void causes_of_url(Inquiry *inquiry, Finding *finding) {
  UrlRequest request;
  if (!url_request_read(finding->step, &request)) return;
  request.url = utf8_repair(inquiry->row, request.url);
  if (finding->reason == &parse_url_key_nowhere) read_on(finding, request.url);
  const NullReason *reason = finding->reason;
  if (reason == &parse_url_unknown_part) explain_part(inquiry, finding, &request);
  if (reason == &hive_url_no_scheme) explain_no_scheme(inquiry, finding, &request);
  if (reason == &hive_url_unknown_scheme) explain_unknown_scheme(inquiry, finding, &request);
  if (reason == &hive_url_bad_host) explain_bad_host(inquiry, finding, request.url);
  if (reason != &parse_url_key_without_query) return;
  finding->is_mistake = true;
  finding->offset = 0;
  finding_replace(inquiry, finding, request.part_argument, TEXT("'QUERY'"));
}
