// url.is_valid, url.normalize, url.resolve and url.part: URLs by RFC 3986. Hive has none of them.
#include "functions/rfc_url.h"

#include "functions/function.h"
#include "url/rfc.h"

static const struct NamedPart {
  const char *name;
  size_t field;
  NullReason absence;
} named_parts[] = {
    {"scheme", offsetof(UrlParts, scheme), {"the URL has no scheme"}},
    {"user", offsetof(UrlParts, user), {"the URL has no user (no user@ before the host)"}},
    {"password", offsetof(UrlParts, password), {"the URL has no password (no user:password@)"}},
    {"host", offsetof(UrlParts, host), {"the URL has no host (no // before it)"}},
    {"port", offsetof(UrlParts, port), {"the URL has no port (no :port after the host)"}},
    {"path", offsetof(UrlParts, path), {"the URL has no path"}},
    {"query", offsetof(UrlParts, query), {"the URL has no query (no ? after the path)"}},
    {"fragment", offsetof(UrlParts, fragment), {"the URL has no fragment (no #)"}},
};

const char *rfc_url_part_name(size_t index) {
  return index < COUNT_OF(named_parts) ? named_parts[index].name : NULL;
}

// A NULL or a false would pass for the RFC's verdict, so a URL past the limit fails the statement.
static bool is_within_limit(Expr *call, Value url) {
  if (url.length <= RFC_URL_MAX_BYTES) return true;
  call_fail(call, "the URL has %u bytes, past hivesh's limit of 64 KiB for this function",
            url.length);
  return false;
}

static Value url_is_valid(Expr *call, const Value *arguments) {
  if (!is_within_limit(call, arguments[0])) return value_failed();
  UrlParts parts;
  return value_boolean(rfc_url_split(call->context->row, value_as_text(arguments[0]), &parts));
}

static Value url_normalize(Expr *call, const Value *arguments) {
  if (!is_within_limit(call, arguments[0])) return value_failed();
  return rfc_url_normalize(call->context->row, value_as_text(arguments[0]));
}

static Value url_resolve(Expr *call, const Value *arguments) {
  if (!is_within_limit(call, arguments[0]) || !is_within_limit(call, arguments[1]))
    return value_failed();
  return rfc_url_resolve(call->context->row, value_as_text(arguments[0]),
                         value_as_text(arguments[1]));
}

// NULL, with the error set, if there is no such part.
static const struct NamedPart *find_part(Expr *call, Text name, ErrorCode code) {
  NearestName nearest = {.word = name};
  for (size_t i = 0; i < COUNT_OF(named_parts); i++)
    if (text_equal_ignoring_case(name, text_of(named_parts[i].name))) return &named_parts[i];
  for (size_t i = 0; i < COUNT_OF(named_parts); i++)
    nearest_name_offer(&nearest, text_of(named_parts[i].name));
  call_refuse(call, code,
              "no part is called '%.*s'; the parts are scheme, user, password, host, port, path, "
              "query and fragment",
              TEXT_FORMAT(error_excerpt(name)));
  error_suggest(call->context->error, &nearest);
  return NULL;
}

static Value url_part(Expr *call, const Value *arguments) {
  const struct NamedPart *part =
      call->state ? call->state : find_part(call, value_as_text(arguments[1]), ERROR_FETCH);
  if (!part || !is_within_limit(call, arguments[0])) return value_failed();
  UrlParts parts;
  if (!rfc_url_split(call->context->row, value_as_text(arguments[0]), &parts))
    return value_null_at(parts.refusal, parts.offset);
  Text text = *(const Text *)((const char *)&parts + part->field);
  return text.bytes ? value_text(text) : value_null(&part->absence);
}

static bool bind_url_part(Expr *call) {
  const Value *name = call_constant(call, 1);
  if (!name || value_is_null(*name)) return true;
  call->state = (void *)find_part(call, value_as_text(*name), ERROR_WRONG_ARGUMENTS);
  return call->state != NULL;
}

#define TAKES_STRINGS(count)                                                                       \
  .least = (count), .most = (count), .parameters = {{KINDS_STRING | KINDS_VOID, TYPE_STRING}}

static const Function functions[] = {
    {"url.is_valid", TAKES_STRINGS(1), .result = TYPE_BOOLEAN, .kernel = url_is_valid},
    {"url.normalize", TAKES_STRINGS(1), .result = TYPE_STRING, .kernel = url_normalize},
    {"url.resolve", TAKES_STRINGS(2), .result = TYPE_STRING, .kernel = url_resolve},
    {"url.part", TAKES_STRINGS(2), .result = TYPE_STRING, .kernel = url_part,
     .bind = bind_url_part},
};

const Family rfc_url_family = {functions, COUNT_OF(functions)};
