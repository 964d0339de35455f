#include "shell/printer.h"

static const OutputFormat *const formats[] = {&hive_format, &table_format, &json_format,
                                              &transform_format};

const OutputFormat *output_format(size_t index) {
  return index < COUNT_OF(formats) ? formats[index] : NULL;
}

const OutputFormat *output_format_find(Text name, Error *error) {
  for (size_t i = 0; i < COUNT_OF(formats); i++)
    if (text_equal_ignoring_case(name, text_of(formats[i]->name))) return formats[i];
  error_set(error, ERROR_COMMAND, (Span){0}, "there is no output format '%.*s'",
            TEXT_FORMAT(error_excerpt(name)));
  error_hint(error, "the formats are hive, table, json and transform");
  return NULL;
}

void printer_note_ok(Printer *printer) {
  if (printer->owes_ok) buffer_add(&printer->console->notes.pending, TEXT("OK\n"));
  printer->owes_ok = false;
}

void printer_filter(Buffer *out, size_t start, void (*filter)(Buffer *out, Text text)) {
  Buffer copy = {0};
  buffer_add(&copy, text_from(buffer_text(out), start));
  out->length = start;
  filter(out, buffer_text(&copy));
  buffer_free(&copy);
}

static bool begin(RowWriter *writer, const Field *columns, size_t count, Error *error) {
  Printer *printer = (Printer *)writer;
  printer->columns = columns;
  printer->count = count;
  printer_note_ok(printer);
  if (printer->format->begin) printer->format->begin(printer);
  return true;
}

static bool write_rows(RowWriter *writer, Text rows, Error *error) {
  Printer *printer = (Printer *)writer;
  if (printer->format->write) return printer->format->write(printer, rows, error);
  return console_write(printer->console, rows, error);
}

static bool end(RowWriter *writer, Error *error) {
  Printer *printer = (Printer *)writer;
  if (printer->format->end) printer->format->end(printer, error->code == ERROR_NONE);
  return console_write(printer->console, TEXT(""), error);
}

RowWriter *printer_writer(Printer *printer) {
  printer->writer = (RowWriter){begin, printer->format->format, write_rows, end};
  return &printer->writer;
}
