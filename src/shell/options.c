#include "shell/options.h"

#include <getopt.h>

#include "session/import.h"

enum {
  OPTION_HIVECONF = 256,
  OPTION_DATABASE,
  OPTION_FORMAT,
  OPTION_TABLE,
  OPTION_URL,
  OPTION_WHY,
  OPTION_NO_WHY,
  OPTION_CLASSPATH,
  OPTION_VERSION,
};

static const struct option long_options[] = {
    {"classpath", no_argument, NULL, OPTION_CLASSPATH},
    {"database", required_argument, NULL, OPTION_DATABASE},
    {"define", required_argument, NULL, 'd'},
    {"help", no_argument, NULL, 'H'},
    {"hiveconf", required_argument, NULL, OPTION_HIVECONF},
    {"hivevar", required_argument, NULL, 'd'},
    {"no-why", no_argument, NULL, OPTION_NO_WHY},
    {"outputformat", required_argument, NULL, OPTION_FORMAT},
    {"silent", no_argument, NULL, 'S'},
    {"table", required_argument, NULL, OPTION_TABLE},
    {"url", required_argument, NULL, OPTION_URL},
    {"verbose", no_argument, NULL, 'v'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {"why", no_argument, NULL, OPTION_WHY},
    {0},
};

void options_add_usage(Buffer *out) {
  buffer_add_string(
      out, "usage: hivesh [OPTION...]\n"
           "Runs Hive's functions and queries without Hive: from -e, -f, a pipe or a prompt.\n"
           "\n"
           "As in Hive:\n"
           "  -e STATEMENTS              run these and leave\n"
           "  -f FILE                    run this script and leave\n"
           "  -i FILE                    run this script first, in place of ~/.hiveshrc\n"
           "  -d, --define NAME=VALUE    set the variable ${NAME}; so does --hivevar\n"
           "  --hiveconf NAME=VALUE      change a setting\n"
           "  --database NAME            there is only default\n"
           "  -S, --silent               leave out OK, timings and progress\n"
           "  -v, --verbose              print each statement before its rows\n"
           "  -H, --help                 print this\n"
           "\n"
           "Not in Hive:\n"
           "  --outputformat FORMAT      hive, table, json or transform\n"
           "  --table NAME=FILE          make a table of a file; - is standard input\n"
           "  --url URL                  draw the parts of a URL and leave\n"
           "  --why, --no-why            explain NULLs on standard error, or never do\n"
           "  --classpath                print what a Java UDF is compiled against\n"
           "  --version                  print the version\n"
           "\n"
           "After --table:\n");
  const ImportOption *option;
  for (size_t i = 0; (option = import_option(i)); i++) {
    enum { SUMMARY_COLUMN = 29 };
    size_t start = out->length;
    buffer_add_format(out, "  %s", option->name);
    if (option->value) buffer_add_format(out, "=%s", option->value);
    if (out->length - start >= SUMMARY_COLUMN) {
      buffer_add_byte(out, '\n');
      start = out->length;
    }
    buffer_add_repeated(out, ' ', SUMMARY_COLUMN - (out->length - start));
    buffer_add_format(out, "%s\n", option->summary);
  }
}

static bool awaits_value(Text word) {
  const ImportOption *option;
  for (size_t i = 0; (option = import_option(i)); i++)
    if (text_is(word, option->name)) return option->value != NULL;
  return false;
}

// Takes NAME=FILE or FILE, and the import options that follow it.
static void take_table(Options *options, Arena *arena, Text table, int count, char **arguments) {
  Listing words = {0};
  size_t equals = text_find_byte(table, 0, '=');
  bool named = equals != TEXT_NOWHERE && text_find_byte(table, 0, '/') > equals;
  listing_add(&words, arena, named ? text_from(table, equals + 1) : table);
  if (named) listing_add(&words, arena, text_copy(arena, text_slice(table, 0, equals)));
  for (bool is_value = false; optind < count; optind++) {
    Text word = text_of(arguments[optind]);
    if (!is_value && !import_is_option(word)) break;
    listing_add(&words, arena, word);
    is_value = !is_value && awaits_value(word);
  }
  ARENA_APPEND(arena, options->tables, options->table_count, words);
}

static bool refuse_unknown(const char *word, Error *error) {
  error_set(error, ERROR_COMMAND, (Span){0}, "there is no option %s", word);
  if (import_is_option(text_of(word))) return error_hint(error, "put it right after --table");
  Text name = text_from(text_of(word), strspn(word, "-"));
  NearestName nearest = {.word = text_slice(name, 0, strcspn(name.bytes, "="))};
  for (const struct option *option = long_options; option->name; option++)
    nearest_name_offer(&nearest, text_of(option->name));
  return nearest.best.bytes && error_hint(error, "did you mean --%s?", nearest.best.bytes);
}

static void take_option(Options *options, Arena *arena, int option, Text value) {
  switch (option) {
  case 'e': listing_add(&options->statements, arena, value); break;
  case 'f': listing_add(&options->scripts, arena, value); break;
  case 'i': listing_add(&options->init_files, arena, value); break;
  case 'd': listing_add(&options->variables, arena, value); break;
  case OPTION_HIVECONF: listing_add(&options->settings, arena, value); break;
  case OPTION_URL: listing_add(&options->urls, arena, value); break;
  case OPTION_DATABASE: options->database = value.bytes; break;
  case OPTION_FORMAT: options->format = value.bytes; break;
  case 'S': options->silent = true; break;
  case 'v': options->verbose = true; break;
  case OPTION_WHY: options->why = true; break;
  case OPTION_NO_WHY: options->no_why = true; break;
  case OPTION_CLASSPATH: options->action = ACTION_CLASSPATH; break;
  case OPTION_VERSION: options->action = ACTION_VERSION; break;
  default: options->action = ACTION_HELP;
  }
}

bool options_parse(Options *options, Arena *arena, int count, char **arguments, Error *error) {
  *options = (Options){0};
  for (;;) {
    const char *word = arguments[LESSER(optind, count)];
    // Hive takes its long options with one dash too, as in -hiveconf.
    int option = getopt_long_only(count, arguments, "+:e:f:i:d:SvHh", long_options, NULL);
    if (option == -1) break;
    if (option == '?') return refuse_unknown(word, error);
    if (option == ':') return error_set(error, ERROR_COMMAND, (Span){0}, "%s needs a value", word);
    Text value = text_of(optarg ? optarg : "");
    if (option == OPTION_TABLE)
      take_table(options, arena, value, count, arguments);
    else
      take_option(options, arena, option, value);
  }
  if (optind >= count) return true;
  error_set(error, ERROR_COMMAND, (Span){0}, "'%.*s' belongs to no option",
            TEXT_FORMAT(error_excerpt(text_of(arguments[optind]))));
  return error_hint(error, "put -e before statements, -f before a script and --url before a URL");
}
