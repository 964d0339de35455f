#include "session/configuration.h"

#include "base/ascii.h"
#include "jdk/integer.h"
#include "jdk/zone.h"

typedef enum SettingKind {
  SETTING_TEXT,
  SETTING_FLAG,
  SETTING_COUNT,
  SETTING_SIZE, // a count of bytes, perhaps with K, M or G
  SETTING_ZONE,
  SETTING_ENGINE, // changes no answer, but Hive checks it
  SETTING_FIXED,  // hivesh has only one value: `only`, or else the default
} SettingKind;

typedef struct Setting {
  const char *name;
  const char *standard; // Hive's default; NULL if it has none
  SettingKind kind;
  const char *only;
} Setting;

static const Setting known_settings[] = {
    {"hive.cli.errors.ignore", "false", SETTING_FLAG},
    {"hive.cli.print.current.db", "false", SETTING_FLAG},
    {"hive.cli.print.escape.crlf", "false", SETTING_FLAG},
    {"hive.cli.print.header", "false", SETTING_FLAG},
    {"hive.cli.prompt", "hive", SETTING_TEXT},
    {"hive.default.nulls.last", "true", SETTING_FLAG},
    {"hive.execution.engine", "tez", SETTING_ENGINE},
    {"hive.groupby.orderby.position.alias", "false", SETTING_FLAG},
    {"hive.groupby.position.alias", "false", SETTING_FLAG},
    {"hive.local.time.zone", "LOCAL", SETTING_ZONE},
    {"hive.orderby.position.alias", "true", SETTING_FLAG},
    {"hive.resultset.use.unique.column.names", "true", SETTING_FLAG},
    {"hive.strict.checks.type.safety", "true", SETTING_FLAG},
    {"hive.strict.timestamp.conversion", "true", SETTING_FLAG},
    {"hive.variable.substitute", "true", SETTING_FLAG},
    {"hive.variable.substitute.depth", "40", SETTING_COUNT},
    {"hivesh.memory.limit", "0", SETTING_SIZE},
    {"hivesh.threads", "0", SETTING_COUNT},

    {"hive.compat", "0.12", SETTING_FIXED},
    {"hive.datetime.formatter", "DATETIME", SETTING_FIXED},
    {"hive.datetime.formatter.resolver.style", "SMART", SETTING_FIXED},
    {"hive.default.fileformat", "TextFile", SETTING_FIXED},
    {"hive.default.serde", "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", SETTING_FIXED},
    {"hive.fetch.output.serde", "org.apache.hadoop.hive.serde2.DelimitedJSONSerDe", SETTING_FIXED},
    {"hive.int.timestamp.conversion.in.seconds", "false", SETTING_FIXED},
    {"hive.lazysimple.extended_boolean_literal", "false", SETTING_FIXED},
    {"hive.mapred.mode", NULL, SETTING_FIXED, "nonstrict"},
    {"hive.masking.algo", "sha256", SETTING_FIXED},
    {"hive.query.result.fileformat", "SequenceFile", SETTING_FIXED},
    {"hive.strict.checks.orderby.no.limit", "false", SETTING_FIXED},
    {"hive.support.quoted.identifiers", "column", SETTING_FIXED},
    {"hive.test.currenttimestamp", NULL, SETTING_FIXED},
    {"hive.use.googleregex.engine", "false", SETTING_FIXED},
    {"textinputformat.record.delimiter", NULL, SETTING_FIXED},
};

enum { LARGEST_COUNT = 1024 };

const char *configuration_name(size_t index) {
  return index < COUNT_OF(known_settings) ? known_settings[index].name : NULL;
}

static const Setting *find_setting(Text name) {
  for (size_t i = 0; i < COUNT_OF(known_settings); i++)
    if (text_is(name, known_settings[i].name)) return &known_settings[i];
  return NULL;
}

bool configuration_is_setting(Text name) {
  static const char *const prefixes[] = {"hive.", "hivesh.", "mapred.", "mapreduce.", "tez."};
  for (size_t i = 0; i < COUNT_OF(prefixes); i++)
    if (text_starts_with(name, text_of(prefixes[i]))) return true;
  return find_setting(name) != NULL;
}

Text configuration_get(const Configuration *configuration, Text name) {
  Text value = dictionary_get(&configuration->values, name);
  if (value.bytes) return value;
  const Setting *setting = find_setting(name);
  return setting && setting->standard ? text_of(setting->standard) : value;
}

// Reads 123, or with `units` also 123K, 123M, 123G and 123GB. SIZE_MAX if it is none of them.
static size_t read_amount(Text text, bool units) {
  int64_t number;
  size_t at = integer_read_digits(text, &number);
  size_t amount = (size_t)number;
  if (at == 0 || number == INT64_MAX) return SIZE_MAX;
  if (at == text.length) return amount;
  size_t power = text_find_byte(TEXT("KMG"), 0, ascii_upper(text.bytes[at]));
  Text rest = text_from(text, at + 1);
  if (!units || power == TEXT_NOWHERE) return SIZE_MAX;
  if (rest.length && !text_equal_ignoring_case(rest, TEXT("B"))) return SIZE_MAX;
  size_t shift = 10 * (power + 1);
  return amount > SIZE_MAX >> shift ? SIZE_MAX : amount << shift;
}

static Text value_of(const Configuration *configuration, const char *name) {
  return configuration_get(configuration, text_of(name));
}

// Hive takes anything but true and false for the default.
static bool flag(const Configuration *configuration, const char *name) {
  Text value = value_of(configuration, name);
  if (text_equal_ignoring_case(value, TEXT("true"))) return true;
  if (text_equal_ignoring_case(value, TEXT("false"))) return false;
  return strcmp(find_setting(text_of(name))->standard, "true") == 0;
}

static bool is_local_zone(Text zone) {
  return !zone.length || text_equal_ignoring_case(zone, TEXT("LOCAL"));
}

static Settings query_settings(const Configuration *from) {
  bool positions = flag(from, "hive.groupby.orderby.position.alias");
  bool nonstrict = value_of(from, "hive.mapred.mode").bytes != NULL;
  Text zone = value_of(from, "hive.local.time.zone");
  return (Settings){
      .strict_type_safety = !nonstrict && flag(from, "hive.strict.checks.type.safety"),
      .strict_timestamp_conversion = flag(from, "hive.strict.timestamp.conversion"),
      .nulls_last = flag(from, "hive.default.nulls.last"),
      .group_by_position = positions || flag(from, "hive.groupby.position.alias"),
      .order_by_position = positions || flag(from, "hive.orderby.position.alias"),
      .time_zone = is_local_zone(zone) ? NULL : zone.bytes,
      .threads = (int)read_amount(value_of(from, "hivesh.threads"), false),
      .memory_limit = read_amount(value_of(from, "hivesh.memory.limit"), true),
  };
}

static void refresh(Configuration *configuration) {
  const Configuration *from = configuration;
  *configuration = (Configuration){
      .values = from->values,
      .settings = query_settings(from),
      .print_header = flag(from, "hive.cli.print.header"),
      .print_database = flag(from, "hive.cli.print.current.db"),
      .escape_line_ends = flag(from, "hive.cli.print.escape.crlf"),
      .ignore_errors = flag(from, "hive.cli.errors.ignore"),
      .qualified_headers = flag(from, "hive.resultset.use.unique.column.names"),
      .substitute = flag(from, "hive.variable.substitute"),
      .substitution_depth = read_amount(value_of(from, "hive.variable.substitute.depth"), false),
      .prompt = value_of(from, "hive.cli.prompt").bytes,
  };
}

void configuration_init(Configuration *configuration) {
  *configuration = (Configuration){0};
  refresh(configuration);
}

void configuration_free(Configuration *configuration) {
  dictionary_free(&configuration->values);
}

static bool refuse_value(const Setting *setting, Text value, const char *wanted, Error *error) {
  return error_set(error, ERROR_COMMAND, (Span){0}, "%s takes %s, not '%.*s'", setting->name,
                   wanted, TEXT_FORMAT(error_excerpt(value)));
}

static bool check_fixed(const Setting *setting, Text value, Error *error) {
  const char *only = setting->only ? setting->only : setting->standard;
  if (only && text_equal_ignoring_case(value, text_of(only))) return true;
  error_set(error, ERROR_UNSUPPORTED, (Span){0},
            "%s=%.*s changes Hive's answers in a way that hivesh lacks", setting->name,
            TEXT_FORMAT(error_excerpt(value)));
  return only && error_hint(error, "hivesh has only %s=%s", setting->name, only);
}

static bool check_value(const Setting *setting, Text value, Error *error) {
  switch (setting->kind) {
  case SETTING_COUNT:
    return read_amount(value, false) <= LARGEST_COUNT ||
           refuse_value(setting, value, "a number from 0 to 1024", error);
  case SETTING_SIZE:
    return read_amount(value, true) != SIZE_MAX ||
           refuse_value(setting, value, "a size such as 512M or 4G", error);
  case SETTING_ZONE:
    return is_local_zone(value) || zone_exists(value) ||
           refuse_value(setting, value, "LOCAL or a time zone such as Europe/Paris", error);
  case SETTING_ENGINE:
    return text_equal_ignoring_case(value, TEXT("tez")) ||
           text_equal_ignoring_case(value, TEXT("mr")) ||
           refuse_value(setting, value, "tez or mr in Hive 4", error);
  case SETTING_FIXED: return check_fixed(setting, value, error);
  default: return true;
  }
}

// Hive refuses every unknown name under hive.; of its thousand we know few, so only a near miss of
// one of those is taken for a mistake.
static bool check_unknown(Text name, Error *error) {
  enum { MISSPELT = 2 };
  bool ours = text_starts_with(name, TEXT("hivesh."));
  if (!ours && !text_starts_with(name, TEXT("hive."))) return true;
  NearestName nearest = {.word = name};
  for (size_t i = 0; i < COUNT_OF(known_settings); i++)
    nearest_name_offer(&nearest, text_of(known_settings[i].name));
  if (!ours && !(nearest.best.bytes && nearest.distance <= MISSPELT)) return true;
  error_set(error, ERROR_COMMAND, (Span){0}, "there is no setting %.*s",
            TEXT_FORMAT(error_excerpt(name)));
  return error_suggest(error, &nearest);
}

bool configuration_set(Configuration *configuration, Text name, Text value, Error *error) {
  const Setting *setting = find_setting(name);
  if (value.bytes && !(setting ? check_value(setting, value, error) : check_unknown(name, error)))
    return false;
  dictionary_set(&configuration->values, name, value);
  if (setting) refresh(configuration);
  return true;
}
