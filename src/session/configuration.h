// Hive's settings. Some are honoured, some are refused because they would change an answer in a way
// that hivesh lacks, and all others, which tune a cluster or are the user's own, are only kept.
#pragma once

#include "base/error.h"
#include "base/settings.h"
#include "session/dictionary.h"

typedef struct Configuration {
  Dictionary values; // what has been set

  // What the honoured settings come to.
  Settings settings;
  bool print_header;
  bool print_database;
  bool escape_line_ends;
  bool ignore_errors;
  bool qualified_headers;
  bool substitute;
  size_t substitution_depth;
  const char *prompt;
} Configuration;

void configuration_init(Configuration *configuration);
void configuration_free(Configuration *configuration);

// What was set, or else Hive's default if hivesh knows it, or else NULL bytes.
Text configuration_get(const Configuration *configuration, Text name);

// A value with NULL bytes restores the default.
bool configuration_set(Configuration *configuration, Text name, Text value, Error *error);

// The names that hivesh honours or refuses, one after another; NULL past the last.
const char *configuration_name(size_t index);

// Whether a name is a setting of Hive, Hadoop or hivesh, and not a variable of the user's.
bool configuration_is_setting(Text name);
