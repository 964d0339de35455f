// What the folders below session/ need to know of the session, fixed for one statement.
#pragma once

#include "base/common.h"

typedef struct Settings {
  bool strict_type_safety;          // hive.strict.checks.type.safety
  bool strict_timestamp_conversion; // hive.strict.timestamp.conversion
  bool nulls_last;                  // hive.default.nulls.last
  bool group_by_position;           // hive.groupby.position.alias
  bool order_by_position;           // hive.orderby.position.alias
  const char *time_zone;            // hive.local.time.zone; NULL for the system's
  int64_t now_milliseconds;         // since 1970, when the statement started
  int threads;                      // hivesh.threads; 0 for one a core
  size_t memory_limit; // hivesh.memory.limit, in bytes; 0 for what the machine has free
  const struct Resources *resources; // the jars and files of ADD; may be NULL
} Settings;
