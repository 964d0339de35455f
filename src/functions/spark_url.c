// spark.parse_url, spark.url_decode and spark.url_encode, as in Spark 3.5 with ANSI mode off.
#include "functions/parse_url.h"
#include "functions/query_key.h"
#include "url/hive.h"
#include "url/percent.h"
#include "url/spark.h"

static Value part_of(Text url, HivePart part) {
  UrlParts parts;
  spark_url_split(url, &parts);
  Value value = hive_part_value(&parts, part);
  const NullReason *gap = spark_url_gap(&parts);
  bool is_lost =
      part == PART_HOST || part == PART_USERINFO || (!parts.path.bytes && part != PART_REF);
  return value_is_null(value) && gap && is_lost ? value_null(gap) : value;
}

static Value spark_parse_url(Expr *call, const Value *arguments) {
  HivePart part = hive_part_find(value_as_text(arguments[1]));
  if (part == PART_UNKNOWN) return value_null(&parse_url_unknown_part);
  bool has_key = call->count == 3;
  if (has_key && part != PART_QUERY) return value_null(&parse_url_key_without_query);
  Value value = part_of(value_as_text(arguments[0]), part);
  if (!has_key || value_is_null(value)) return value;
  return query_key_find(call, call->state, value_as_text(value), value_as_text(arguments[2]));
}

static bool bind_spark_parse_url(Expr *call) {
  call->state = ARENA_NEW(call->context->statement, QueryKey);
  const Value *key = call_constant(call, 2);
  if (key && !value_is_null(*key)) query_key_fix(call, call->state, value_as_text(*key));
  return true;
}

static Value spark_url_decode(Expr *call, const Value *arguments) {
  Text text = value_as_text(arguments[0]);
  Value decoded = form_decode(call->context->row, NULL, NULL, text);
  if (!value_is_null(decoded)) return decoded;
  call_fail(call, "cannot decode '%.*s': %s", TEXT_FORMAT(error_excerpt(text)),
            decoded.reason->cause);
  error_hint(call->context->error,
             "Spark fails here too; reflect('java.net.URLDecoder', 'decode', ...) gives NULL");
  return value_failed();
}

static Value spark_url_encode(Expr *call, const Value *arguments) {
  if (!call_may_allocate(call, (size_t)arguments[0].length * FORM_UTF8_GROWTH))
    return value_failed();
  Buffer *encoded = call_buffer(call);
  form_encode(encoded, NULL, value_as_text(arguments[0]));
  return call_text(call, buffer_text(encoded));
}

// Spark spells a boolean in lower case, so Hive's conversion would give a wrong answer.
enum { KINDS_CODED = KINDS_PRIMITIVE & ~KIND(TYPE_BOOLEAN) };

static const Function functions[] = {
    {"spark.parse_url", .least = 2, .most = 3,
     .parameters = {{KINDS_STRING | KINDS_VOID, TYPE_STRING}}, .result = TYPE_STRING,
     .kernel = spark_parse_url, .bind = bind_spark_parse_url},
    {"spark.url_decode", .least = 1, .most = 1, .parameters = {{KINDS_CODED, TYPE_STRING}},
     .result = TYPE_STRING, .kernel = spark_url_decode},
    {"spark.url_encode", .least = 1, .most = 1, .parameters = {{KINDS_CODED, TYPE_STRING}},
     .result = TYPE_STRING, .kernel = spark_url_encode},
};

const Family spark_url_family = {functions, COUNT_OF(functions)};
