// url.location, and the lenient functions for logs: url.param, url.param_values, url.params and
// url.domain. Hive has none of them.
#include "functions/function.h"
#include "types/value_set.h"
#include "url/browser.h"
#include "url/domain.h"
#include "url/form.h"

static const NullReason bad_base = {"the base is not a URL that a browser accepts",
                                    "url.location(base) says why", 1};
static const NullReason no_query = {"the URL has no query (no ? after the path)"};
static const NullReason no_parameter = {"the query has no parameter of this name",
                                        "url.params lists those that it has", 1};
static const NullReason no_host = {"the URL has no host"};

// url.location

static const char *const location_fields[] = {"href",     "origin", "protocol", "username",
                                              "password", "host",   "hostname", "port",
                                              "pathname", "search", "hash"};

// A query or a fragment with the mark before it, unless it is empty.
static Text with_mark(Text part) {
  return part.length ? (Text){part.bytes - 1, part.length + 1} : part;
}

static Value url_location(Expr *call, const Value *arguments) {
  Arena *arena = call->context->row;
  Buffer *scratch = call->context->scratch;
  bool has_base = call->count == 2;
  size_t given = (size_t)arguments[0].length + (has_base ? arguments[1].length : 0);
  if (!call_may_allocate(call, given * strlen("%20"))) return value_failed();
  BrowserUrl base;
  BrowserUrl url;
  if (has_base && !browser_url_parse(arena, scratch, value_as_text(arguments[1]), NULL, &base))
    return value_null_at(&bad_base, base.parts.offset);
  if (!browser_url_parse(arena, scratch, value_as_text(arguments[0]), has_base ? &base : NULL,
                         &url))
    return value_null_at(url.parts.refusal, url.parts.offset);
  const UrlParts *parts = &url.parts;
  const Text texts[COUNT_OF(location_fields)] = {url.href,
                                                 browser_url_origin(arena, scratch, &url),
                                                 text_slice(url.href, 0, parts->scheme.length + 1),
                                                 parts->user,
                                                 parts->password,
                                                 browser_url_host(&url),
                                                 parts->host,
                                                 parts->port,
                                                 parts->path,
                                                 with_mark(parts->query),
                                                 with_mark(parts->fragment)};
  Value *fields = ARENA_ARRAY(arena, Value, COUNT_OF(texts));
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    fields[i] = value_text(texts[i].bytes ? texts[i] : TEXT(""));
  return value_items(fields, COUNT_OF(texts));
}

static bool bind_url_location(Expr *call) {
  Field *fields = ARENA_ARRAY(call->context->statement, Field, COUNT_OF(location_fields));
  for (size_t i = 0; i < COUNT_OF(location_fields); i++)
    fields[i] = (Field){text_of(location_fields[i]), type_of(TYPE_STRING)};
  call->type = type_struct(call->context->statement, fields, COUNT_OF(location_fields));
  return true;
}

// Parameters

static Value decoded(Expr *call, Text text) {
  return value_text(form_decode_leniently(call->context->row, call->context->scratch, text));
}

static Value url_param(Expr *call, const Value *arguments) {
  Text query = form_query_of(value_as_text(arguments[0]));
  if (!query.bytes) return value_null(&no_query);
  FormField field;
  if (!form_find_field(&query, value_as_text(arguments[1]), &field))
    return value_null(&no_parameter);
  return decoded(call, field.value);
}

static Value url_param_values(Expr *call, const Value *arguments) {
  Text query = form_query_of(value_as_text(arguments[0]));
  Value *values = NULL;
  size_t count = 0;
  for (FormField field; form_find_field(&query, value_as_text(arguments[1]), &field);)
    ARENA_APPEND(call->context->row, values, count, decoded(call, field.value));
  return value_items(values, count);
}

static bool bind_url_param_values(Expr *call) {
  call->type = type_array(call->context->statement, type_of(TYPE_STRING));
  return true;
}

static Value url_params(Expr *call, const Value *arguments) {
  Arena *arena = call->context->row;
  Text query = form_query_of(value_as_text(arguments[0]));
  size_t most = 1;
  for (size_t at = 0; at < query.length; at++) most += query.bytes[at] == '&';
  if (!call_may_allocate(call, 2 * most * sizeof(Value))) return value_failed();
  Value *pairs = ARENA_ARRAY(arena, Value, 2 * most);
  ValueSet names = value_set_new(arena, type_of(TYPE_STRING), most);
  for (FormField field; form_next_field(&query, &field);) {
    size_t count = names.count;
    Value name = decoded(call, field.name);
    if (value_set_add(&names, arena, name) < count) continue;
    pairs[2 * count] = name;
    pairs[2 * count + 1] = decoded(call, field.value);
  }
  return value_items(pairs, names.count);
}

static bool bind_url_params(Expr *call) {
  call->type = type_map(call->context->statement, type_of(TYPE_STRING), type_of(TYPE_STRING));
  return true;
}

// url.domain. A log names the same hosts again and again, and the suffix list is slow to ask.

enum { KNOWN_HOSTS = 16384, KNOWN_HOST_SIZE = 46 };

typedef struct KnownHost {
  char bytes[KNOWN_HOST_SIZE];
  uint8_t length;
  uint8_t domain_start;
} KnownHost;

static Value url_domain(Expr *call, const Value *arguments) {
  Context *context = call->context;
  Text host = domain_find_host(value_as_text(arguments[0]));
  if (!host.bytes) return value_null(&no_host);
  KnownHost *known = call->state ? (KnownHost *)call->state + text_hash(host) % KNOWN_HOSTS : NULL;
  if (known && known->length && text_equal(host, (Text){known->bytes, known->length}))
    return value_text(text_from(host, known->domain_start));
  Value domain = domain_of_host(context->row, context->scratch, host);
  if (known && !value_is_null(domain) && host.length <= KNOWN_HOST_SIZE &&
      text_ends_with(host, value_as_text(domain))) {
    memcpy(known->bytes, host.bytes, host.length);
    known->length = (uint8_t)host.length;
    known->domain_start = (uint8_t)(host.length - domain.length);
  }
  return domain;
}

static bool bind_url_domain(Expr *call) {
  if (!call_constant(call, 0))
    call->state = arena_allocate_zeroed(call->context->statement, KNOWN_HOSTS * sizeof(KnownHost));
  return true;
}

#define TAKES_STRINGS(fewest, count)                                                               \
  .least = (fewest), .most = (count), .parameters = {{KINDS_STRING | KINDS_VOID, TYPE_STRING}}

static const Function functions[] = {
    {"url.location", TAKES_STRINGS(1, 2), .kernel = url_location, .bind = bind_url_location},
    {"url.param", TAKES_STRINGS(2, 2), .result = TYPE_STRING, .kernel = url_param},
    {"url.param_values", TAKES_STRINGS(2, 2), .kernel = url_param_values,
     .bind = bind_url_param_values},
    {"url.params", TAKES_STRINGS(1, 1), .kernel = url_params, .bind = bind_url_params},
    {"url.domain", TAKES_STRINGS(1, 1), .result = TYPE_STRING, .kernel = url_domain,
     .bind = bind_url_domain},
};

const Family browser_url_family = {functions, COUNT_OF(functions)};
