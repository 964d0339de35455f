// The file readers. The input's first byte chooses how to read the rest, which is held in memory.
#include <sys/mman.h>
#include <unistd.h>

#include "shell/script.h"
#include "support.h"
#include "table/chunk.h"

#define TYPED                                                                                      \
  "(a string, b int, c array<string>, d map<string,double>, e struct<x:date,y:array<timestamp>>, " \
  "f decimal(9,2), g binary, h boolean, i char(3)) "
#define STRINGS "(a string, b string, c string) "
#define SERDE "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2."

// Options of .import, or what follows CREATE TABLE t.
static const char *const readings[] = {
    "",
    "--format=csv --header",
    "--format=tsv --no-header",
    "--format=lines",
    "--format=transform",
    "--delimiter=; --quote=none --skip=1",
    "--encoding=UTF-16",
    "--encoding=Shift_JIS",
    TYPED,
    TYPED "ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' ESCAPED BY '\\\\' "
          "COLLECTION ITEMS TERMINATED BY ',' MAP KEYS TERMINATED BY ':'",
    STRINGS "ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' TBLPROPERTIES "
            "('skip.header.line.count'='1', 'skip.footer.line.count'='2')",
    STRINGS SERDE "OpenCSVSerde'",
    "(a string, b int) " SERDE "RegexSerDe' WITH SERDEPROPERTIES ('input.regex'='(\\\\S*) ?(.+)?')",
};

// A first byte that also has the content repeated, until rows cross from one chunk into the next.
enum { REPEATED_FROM = 256 - COUNT_OF(readings) };

void fuzz_target(Arena *arena, Text input) {
  if (input.length < 2) return;
  unsigned char choice = (unsigned char)input.bytes[0];
  Buffer *content = buffer_new(arena);
  do buffer_add(content, text_from(input, 1));
  while (choice >= REPEATED_FROM && content->length < CHUNK_BYTES * 5 / 4);
  int file = memfd_create("table", MFD_CLOEXEC);
  fuzz_require(write(file, content->bytes, content->length) == (ssize_t)content->length,
               "the file is written");

  const char *reading = readings[choice % COUNT_OF(readings)];
  Text script = reading[0] == '('
                    ? text_format(arena,
                                  "CREATE TABLE t %s; LOAD DATA LOCAL INPATH '/dev/fd/%d' "
                                  "INTO TABLE t;",
                                  reading, file)
                    : text_format(arena, ".import /dev/fd/%d t %s", file, reading);
  Shell *shell = fuzz_shell(arena);
  bool declared = script_run_text(shell, script);
  fuzz_require(declared || reading[0] != '(', "the table is declared");
  if (declared) script_run_text(shell, TEXT("SELECT * FROM t; SELECT count(*) FROM t"));
  close(file);
}
