// Date patterns, dates as text, and zone names. The input is a pattern, a text, a zone, and bytes
// to take an instant from.
#include "support.h"
#include "types/datetime.h"

void fuzz_target(Arena *arena, Text input) {
  FuzzArgument pattern = AS_STRING(fuzz_take_text(arena, &input));
  Text text = fuzz_take_text(arena, &input);
  FuzzArgument zone = AS_STRING(fuzz_take_text(arena, &input));
  FuzzArgument instant = {TYPE_BIGINT};
  if (input.length)
    memcpy(&instant.value.integer, input.bytes, LESSER(input.length, sizeof(int64_t)));

  Value printed = FUZZ_CALL(arena, "from_unixtime", instant, pattern);
  if (!value_is_missing(printed))
    FUZZ_CALL(arena, "unix_timestamp", {TYPE_STRING, printed}, pattern);
  FUZZ_CALL(arena, "unix_timestamp", AS_STRING(text), pattern);
  FUZZ_CALL(arena, "unix_timestamp", AS_STRING(text));
  FUZZ_CALL(arena, "date_format", AS_STRING(text), pattern);
  FUZZ_CALL(arena, "add_months", AS_STRING(text), AS_INT((int32_t)instant.value.integer), pattern);
  FUZZ_CALL(arena, "from_utc_timestamp", AS_STRING(text), zone);
  FUZZ_CALL(arena, "to_utc_timestamp", AS_STRING(text), zone);
  interval_parse(text, TYPE_INTERVAL_DAY_TIME);
  interval_parse(text, TYPE_INTERVAL_YEAR_MONTH);
}
