// parse_url and parse_url_tuple. These are the hottest functions of log work: a plain URL (see
// url/plain.h) is read only as far as the wanted part, and any URL is split only once a row.
#include "functions/parse_url.h"

#include "functions/query_key.h"
#include "url/hive.h"
#include "url/plain.h"
#include "url/query.h"

const NullReason parse_url_unknown_part = {
    "no part has this name",
    "the parts are PROTOCOL, AUTHORITY, USERINFO, HOST, PATH, QUERY, REF and FILE", 1};
const NullReason parse_url_key_without_query = {"a key goes only with the part 'QUERY'", NULL, 1};
const NullReason parse_url_key_nowhere = {"the key, with an = after it, is nowhere in the URL"};

// The URL that was opened last on this thread.
typedef struct OpenUrl {
  Text text;
  uint64_t epoch;
  bool is_plain;
  PlainUrl plain;
  uint32_t path_end; // of a plain URL; 0 until a part needs it
  UrlParts parts;    // of any other
} OpenUrl;

static ALWAYS_INLINE OpenUrl *open_url(Context *context, Value value) {
  OpenUrl *url = context->url_cache;
  Text text = value_as_text(value);
  if (url->epoch == context->epoch && url->text.bytes == text.bytes &&
      url->text.length == text.length)
    return url;
  url->text = text;
  url->epoch = context->epoch;
  url->path_end = 0;
  url->is_plain = plain_url_open(text, &url->plain);
  if (UNLIKELY(!url->is_plain)) hive_url_split(text, HIVE_4, &url->parts);
  return url;
}

static void prepare_cache(Context *context) {
  if (context->url_cache) return;
  OpenUrl *url = ARENA_NEW(context->statement, OpenUrl);
  url->text.length = SIZE_MAX; // like no value
  context->url_cache = url;
}

static ALWAYS_INLINE size_t path_end(OpenUrl *url) {
  if (!url->path_end) url->path_end = (uint32_t)plain_path_end(url->text);
  return url->path_end;
}

static ALWAYS_INLINE bool has_query(OpenUrl *url) {
  return path_end(url) < url->text.length && url->text.bytes[url->path_end] == '?';
}

static ALWAYS_INLINE size_t query_end(const OpenUrl *url, size_t from) {
  return scan_for_either(url->text, from, '#', '#');
}

static ALWAYS_INLINE Value slice(const OpenUrl *url, size_t start, size_t end) {
  return value_text(text_slice(url->text, start, end));
}

static ALWAYS_INLINE Value part_of(OpenUrl *url, HivePart part) {
  if (UNLIKELY(!url->is_plain)) return hive_part_value(&url->parts, part);
  const PlainUrl *plain = &url->plain;
  switch (part) {
  case PART_PROTOCOL: return slice(url, 0, plain->host_start - TEXT("://").length);
  case PART_AUTHORITY: return slice(url, plain->host_start, plain->path_start);
  case PART_HOST: return slice(url, plain->host_start, plain->host_end);
  case PART_PATH: return slice(url, plain->path_start, path_end(url));
  case PART_FILE: return slice(url, plain->path_start, query_end(url, plain->path_start));
  case PART_QUERY:
    if (!has_query(url)) break;
    return slice(url, url->path_end + 1, query_end(url, url->path_end));
  case PART_REF: {
    size_t mark = query_end(url, plain->path_start);
    if (mark == url->text.length) break;
    return slice(url, mark + 1, url->text.length);
  }
  default: break;
  }
  return value_null(hive_part_absence(part));
}

// A part, or the value of a key in the query.
typedef struct Request {
  HivePart part;
  bool has_key;
  Text key_text;
  QueryKey key;
} Request;

static ALWAYS_INLINE Value key_value(Expr *call, OpenUrl *url, Request *request) {
  if (LIKELY(url->is_plain && request->key.literal.bytes)) {
    if (!has_query(url)) return value_null(hive_part_absence(PART_QUERY));
    Text value = query_find(text_from(url->text, url->path_end + 1), request->key.literal);
    return value.bytes ? value_text(value) : value_null(&query_key_absent);
  }
  Value query = part_of(url, PART_QUERY);
  if (value_is_null(query)) return query;
  return query_key_find(call, &request->key, value_as_text(query), request->key_text);
}

// parse_url

// Any arguments. Hive looks at them in this order, which decides whether a NULL is an error.
static Value parse_url(Expr *call, const Value *arguments) {
  bool has_key = call->count == 3;
  if (has_key && value_is_null(arguments[1]))
    return call_fail(call, "the part is NULL, which Hive does not allow together with a key");
  if (value_is_null(arguments[0])) return arguments[0];
  if (value_is_null(arguments[1])) return arguments[1];
  HivePart part = hive_part_find(value_as_text(arguments[1]));
  if (part == PART_UNKNOWN) return value_null(&parse_url_unknown_part);
  if (has_key && part != PART_QUERY) return value_null(&parse_url_key_without_query);
  Value value = part_of(open_url(call->context, arguments[0]), part);
  if (!has_key || value_is_null(value)) return value;
  if (value_is_null(arguments[2]))
    return call_fail(call, "the key is NULL, and the URL has a query");
  Request *request = call->state;
  return query_key_find(call, &request->key, value_as_text(value), value_as_text(arguments[2]));
}

static Value parse_url_part(Expr *call, const Value *arguments) {
  if (UNLIKELY(value_is_null(arguments[0]))) return arguments[0];
  return part_of(open_url(call->context, arguments[0]), ((const Request *)call->state)->part);
}

static Value parse_url_host(Expr *call, const Value *arguments) {
  if (UNLIKELY(value_is_null(arguments[0]))) return arguments[0];
  return part_of(open_url(call->context, arguments[0]), PART_HOST);
}

static NEVER_INLINE Value parse_url_key(Expr *call, const Value *arguments) {
  if (UNLIKELY(value_is_null(arguments[0]))) return arguments[0];
  return key_value(call, open_url(call->context, arguments[0]), call->state);
}

static Value parse_url_plain_key(Expr *call, const Value *arguments) {
  const Request *request = call->state;
  if (value_is_null(arguments[0]) ||
      query_may_have(value_as_text(arguments[0]), request->key.literal))
    return parse_url_key(call, arguments);
  return value_null(&parse_url_key_nowhere);
}

static bool bind_parse_url(Expr *call) {
  prepare_cache(call->context);
  Request *request = call->state = ARENA_NEW(call->context->statement, Request);
  const Value *part = call_constant(call, 1);
  const Value *key = call_constant(call, 2);
  if (!part || value_is_null(*part)) return true;
  request->part = hive_part_find(value_as_text(*part));
  call->is_slice =
      (request->part == PART_HOST || request->part == PART_PATH || request->part == PART_QUERY) &&
      (call->count == 2 || (key && !value_is_null(*key)));
  if (call->count == 2 && request->part != PART_UNKNOWN)
    call->kernel = request->part == PART_HOST ? parse_url_host : parse_url_part;
  if (request->part == PART_QUERY && key && !value_is_null(*key)) {
    request->key_text = value_as_text(*key);
    query_key_fix(call, &request->key, request->key_text);
    call->kernel = request->key.literal.bytes ? parse_url_plain_key : parse_url_key;
  }
  return true;
}

// parse_url_tuple

typedef struct Tuple {
  Request *requests; // NULL until the first row that has a URL
} Tuple;

// Hive reads the names once, and keeps them even if they come from a column.
static Request *read_requests(Expr *call, const Value *names, size_t count) {
  Arena *arena = call->context->statement;
  Request *requests = ARENA_ARRAY(arena, Request, count);
  for (size_t i = 0; i < count; i++) {
    Text name = value_is_null(names[i]) ? TEXT("") : value_as_text(names[i]);
    requests[i] =
        (Request){hive_part_find(name), text_starts_with(name, TEXT(PARSE_URL_KEY_PREFIX))};
    if (!requests[i].has_key) continue;
    requests[i].key_text = text_copy(arena, text_from(name, TEXT(PARSE_URL_KEY_PREFIX).length));
    query_key_fix(call, &requests[i].key, requests[i].key_text);
  }
  return requests;
}

static ALWAYS_INLINE Value tuple_cell(Expr *call, OpenUrl *url, Request *request, Value name) {
  if (request->has_key) return key_value(call, url, request);
  if (LIKELY(request->part != PART_UNKNOWN)) return part_of(url, request->part);
  return value_is_null(name) ? name : value_null(&parse_url_unknown_part);
}

static Value parse_url_tuple(Expr *call, const Value *arguments) {
  size_t count = call->count - 1;
  Value *cells = ARENA_ARRAY(call->context->row, Value, count);
  if (UNLIKELY(value_is_null(arguments[0]))) {
    for (size_t i = 0; i < count; i++) cells[i] = arguments[0];
    return value_items(cells, 1);
  }
  Tuple *tuple = call->state;
  if (UNLIKELY(!tuple->requests)) tuple->requests = read_requests(call, arguments + 1, count);
  OpenUrl *url = open_url(call->context, arguments[0]);
  for (size_t i = 0; i < count; i++) {
    Value cell = tuple_cell(call, url, &tuple->requests[i], arguments[i + 1]);
    if (UNLIKELY(cell.state == VALUE_FAILED)) return cell;
    value_store(&cells[i], cell);
  }
  return value_items(cells, 1);
}

// With names from a column, the first row decides, so rows must come in order.
static const Function tuple_with_varying_names = {"parse_url_tuple", .nulls = NULLS_REACH_KERNEL,
                                                  .sequential = true, .table_function = true};

static bool bind_parse_url_tuple(Expr *call) {
  Arena *arena = call->context->statement;
  for (size_t i = 1; i < call->count; i++)
    if (!call_constant(call, i)) call->function = &tuple_with_varying_names;
  call->type = type_string_tuple(arena, call->count - 1);
  call->state = ARENA_NEW(arena, Tuple);
  prepare_cache(call->context);
  return true;
}

static const Function functions[] = {
    {"parse_url",
     .overloads = OVERLOADS({{TYPE_STRING, TYPE_STRING}, TYPE_STRING, parse_url},
                            {{TYPE_STRING, TYPE_STRING, TYPE_STRING}, TYPE_STRING, parse_url}),
     .bind = bind_parse_url, .nulls = NULLS_REACH_KERNEL},
    {"parse_url_tuple", .least = 2, .most = ANY_NUMBER, .parameters = {{KIND(TYPE_STRING)}},
     .count_error = ERROR_SEMANTIC, .type_error = ERROR_SEMANTIC, .kernel = parse_url_tuple,
     .bind = bind_parse_url_tuple, .nulls = NULLS_REACH_KERNEL, .table_function = true},
};

const Family parse_url_family = {functions, COUNT_OF(functions)};
