// What is the same throughout a statement: the time, the user, the database and the version.
#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "functions/function.h"
#include "jdk/zone.h"
#include "types/datetime.h"

static Value current_timestamp(Expr *call, const Value *arguments) {
  const Settings *settings = call->context->settings;
  Zone *zone = zone_open_setting(call->context->row, settings->time_zone);
  int64_t milliseconds = settings->now_milliseconds;
  return value_time(zone_to_local(zone, floor_divide(milliseconds, 1000)),
                    (uint32_t)floor_modulo(milliseconds, 1000) * (NANOSECONDS_PER_SECOND / 1000));
}

static Value current_date(Expr *call, const Value *arguments) {
  return value_integer(timestamp_day(current_timestamp(call, arguments).integer));
}

static Value user_named(Expr *call, const char *name) {
  return value_unchecked_text(text_copy(call->context->row, text_of(name)));
}

static Value current_user(Expr *call, const Value *arguments) {
  static const NullReason nameless = {"the system has no name for this user",
                                      "set HADOOP_USER_NAME in the environment"};
  const char *chosen = getenv("HADOOP_USER_NAME");
  if (chosen && *chosen) return user_named(call, chosen);
  struct passwd entry, *found = NULL;
  char strings[4096];
  getpwuid_r(getuid(), &entry, strings, sizeof strings, &found);
  return found ? user_named(call, found->pw_name) : value_null(&nameless);
}

static Value logged_in_user(Expr *call, const Value *arguments) {
  static const NullReason no_server = {"only a session on a Hive server has a logged-in user",
                                       "use current_user()"};
  return value_null(&no_server);
}

static Value current_database(Expr *call, const Value *arguments) {
  return value_text(TEXT("default"));
}

static Value current_catalog(Expr *call, const Value *arguments) {
  return value_text(TEXT("hive"));
}

// The release whose behaviour hivesh has, so that a script that tests the version takes its branch.
static Value version(Expr *call, const Value *arguments) {
  return value_text(TEXT("4.2.0 rcb06ad72d609e51b6a3a38ccb120e34b4281067c"));
}

static const Function functions[] = {
    {.name = "current_timestamp", .result = TYPE_TIMESTAMP, .kernel = current_timestamp},
    {.name = "current_date", .result = TYPE_DATE, .kernel = current_date},
    {.name = "current_user", .result = TYPE_STRING, .kernel = current_user},
    {.name = "logged_in_user", .result = TYPE_STRING, .kernel = logged_in_user},
    {.name = "current_database",
     .synonyms = {"current_schema"},
     .most = ANY_NUMBER,
     .result = TYPE_STRING,
     .kernel = current_database,
     .nulls = NULLS_REACH_KERNEL},
    {.name = "current_catalog",
     .most = ANY_NUMBER,
     .result = TYPE_STRING,
     .kernel = current_catalog,
     .nulls = NULLS_REACH_KERNEL},
    {.name = "version",
     .count_error = ERROR_WRONG_ARGUMENTS,
     .result = TYPE_STRING,
     .kernel = version},
};

const Family session_facts_family = {functions, COUNT_OF(functions)};
