// The command line: Hive's options, and ours.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "session/listing.h"

typedef enum Action {
  ACTION_RUN,
  ACTION_HELP,
  ACTION_VERSION,
  ACTION_CLASSPATH,
} Action;

// Every text ends in a zero byte.
typedef struct Options {
  Action action;
  Listing statements; // -e
  Listing scripts;    // -f
  Listing init_files; // -i
  Listing variables;  // NAME=VALUE
  Listing settings;   // NAME=VALUE
  Listing urls;
  Listing *tables; // each is the words of an .import
  size_t table_count;
  const char *database;
  const char *format;
  bool silent;
  bool verbose;
  bool why;
  bool no_why;
} Options;

bool options_parse(Options *options, Arena *arena, int count, char **arguments, Error *error);
void options_add_usage(Buffer *out);
