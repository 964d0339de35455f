// Any function on arguments of any type, near the ends of their ranges. Mutating SQL text seldom
// makes such calls, so here each byte of the input chooses a piece of a well-formed one.
#include "functions/registry.h"
#include "support.h"

enum { MAX_DEPTH = 3, MAX_ARGUMENTS = 5 };

static const char *const literals[] = {
    "NULL",
    "true",
    "0",
    "1",
    "-1",
    "2",
    "7",
    "38",
    "64",
    "2147483647",
    "(-2147483647 - 1)",
    "127Y",
    "(-127Y - 1Y)",
    "32767S",
    "9223372036854775807L",
    "(-9223372036854775807L - 1)",
    "253402300800L",
    "0.5",
    "-0.000000000000000000000000000000000001",
    "99999999999999999999999999999999999999BD",
    "-9999999999999999999.9999999999999999999",
    "0D",
    "-2.5D",
    "1e308",
    "4.9e-324",
    "1e19",
    "CAST('NaN' AS DOUBLE)",
    "CAST('-Infinity' AS FLOAT)",
    "''",
    "'a'",
    "'-12.5e3'",
    "'é😀 /'",
    "'https://u@h.example:80/a?k=%C3&k=2#f'",
    "'QUERY'",
    "'UTF-16'",
    "'yyyy-MM-dd HH:mm:ss.SSS z'",
    "'Europe/Paris'",
    "'MM'",
    "'MON'",
    "'{\"a\":[1,null]}'",
    "'$.a'",
    "'0000-01-01'",
    "'9999-12-31 23:59:59.999999999'",
    "'java.lang.Math'",
    "'java.lang.String'",
    "'0123456789abcdef'",
    "unhex('61FF')",
    "DATE '0001-01-01'",
    "DATE '9999-12-31'",
    "TIMESTAMP '1969-12-31 23:59:59.5'",
    "INTERVAL '178956970-7' YEAR TO MONTH",
    "INTERVAL '-2147483647 23:59:59.999999999' DAY TO SECOND",
    "array()",
    "array(1, NULL)",
    "map('a', NULL)",
    "named_struct('a', 1)",
    "dummy",
};

static const char *const types[] = {
    "BOOLEAN",    "TINYINT",       "SMALLINT",       "INT",          "BIGINT", "FLOAT",
    "DOUBLE",     "DECIMAL(38,0)", "DECIMAL(38,38)", "DECIMAL(5,2)", "STRING", "CHAR(3)",
    "VARCHAR(1)", "BINARY",        "DATE",           "TIMESTAMP",
};

// A number below `count`; 0 once the input is used up.
static size_t choose(Text *input, size_t count) {
  size_t number = 0;
  for (size_t range = 1; range < count && input->length; range *= 256) {
    number = number * 256 + (unsigned char)input->bytes[0];
    *input = text_from(*input, 1);
  }
  return number % count;
}

static void add_expression(Buffer *out, Text *input, int depth);

static void add_call(Buffer *out, Text *input, int depth) {
  static size_t function_count;
  while (registry_function(function_count)) function_count++;
  buffer_add_format(out, "`%s`(",
                    registry_function(choose(input, GREATER(function_count, 1)))->name);
  for (size_t left = choose(input, MAX_ARGUMENTS + 1); left; left--) {
    add_expression(out, input, depth + 1);
    if (left > 1) buffer_add_string(out, ", ");
  }
  buffer_add_byte(out, ')');
}

static void add_expression(Buffer *out, Text *input, int depth) {
  enum { CALL = COUNT_OF(literals), CAST = CALL + 6, UNFOLDED = CAST + 6, END = UNFOLDED + 4 };
  size_t choice = choose(input, depth < MAX_DEPTH ? END : CALL);
  if (choice < CALL) return buffer_add_string(out, literals[choice]);
  if (choice < CAST) return add_call(out, input, depth);
  buffer_add_string(out, choice < UNFOLDED ? "CAST(" : "if(dummy = 'X', ");
  add_expression(out, input, depth + 1);
  if (choice < UNFOLDED)
    buffer_add_format(out, " AS %s)", types[choose(input, COUNT_OF(types))]);
  else
    buffer_add_string(out, ", NULL)");
}

void fuzz_target(Arena *arena, Text input) {
  Buffer *query = buffer_new(arena);
  buffer_add_string(query, "SELECT ");
  add_call(query, &input, 0);
  buffer_add_string(query, " FROM dual");
  Shell *shell = fuzz_shell(arena);
  shell->explainer.mode = EXPLAIN_ALL_ROWS;
  shell_run_statement(shell, (Origin){buffer_text(query)});
}
