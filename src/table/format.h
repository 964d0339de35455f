// How a table's rows are spelt in its files.
#pragma once

#include "base/text.h"

// The longest row that is read, line ends inside quotes included.
enum { ROW_MAX_MEGABYTES = 16, ROW_MAX_BYTES = ROW_MAX_MEGABYTES << 20 };

typedef enum FormatKind {
  FORMAT_DELIMITED, // Hive's LazySimpleSerDe, which knows nothing of quotes
  FORMAT_OPEN_CSV,  // Hive's OpenCSVSerde: a row is a line, whatever its quotes say
  FORMAT_REGEX,     // Hive's RegexSerDe
  FORMAT_CSV,       // RFC 4180, for imports: strict about UTF-8, and without blank rows
} FormatKind;

typedef struct TableFormat {
  FormatKind kind;
  Text delimiter; // these three are empty where the format has none
  Text quote;
  Text escape;
  size_t header_lines; // left out of each file
  size_t footer_lines;
  const char *encoding; // NULL for UTF-8

  // FORMAT_DELIMITED
  Text null_text; // NULL bytes in the other formats
  char item_delimiter;
  char key_delimiter;
  bool last_takes_rest;   // the last column runs to the end of the line
  bool escapes_line_ends; // inserted line ends are written as \n and \r
  bool verbatim;          // only LF ends a line, and a byte order mark is data
  // "ORC" or the like, for a table whose files cannot be read. What is inserted into it is kept as
  // text from which every value comes back unchanged.
  const char *binary_name;
  const char *column_note; // what DESCRIBE shows in place of every column's comment, or NULL

  // FORMAT_OPEN_CSV
  Text written_escape;

  // FORMAT_REGEX
  Text pattern;
  unsigned regex_flags;

  // FORMAT_CSV
  bool trims;                // spaces around a field are padding
  bool refuses_extra_fields; // unless they are empty
} TableFormat;

// Hive's default: Ctrl-A between fields, and \N for NULL.
TableFormat format_default(void);

// A copy that points only into `arena`.
TableFormat format_copy(Arena *arena, const TableFormat *format);

// How deep collections can nest in delimited text. A map takes two levels.
enum { FORMAT_MAX_LEVEL = 24 };

// The byte between the items of a collection, from level 1 for a column's own items.
char format_separator(const TableFormat *format, int level);

// In the text of a table with a `binary_name`, this letter after the escape stands for nothing. It
// tells an array of one empty string from an empty array.
enum { FORMAT_EMPTY_LETTER = 'e' };
