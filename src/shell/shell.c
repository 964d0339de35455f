#include "shell/shell.h"

#include "base/utf8.h"
#include "shell/script.h"

void shell_init(Shell *shell) {
  *shell = (Shell){.format = output_format(0)};
  session_init(&shell->session);
  console_open(&shell->console);
}

void shell_free(Shell *shell) {
  tour_free(shell->tour);
  explainer_free(&shell->explainer);
  arena_free(&shell->arena);
  session_free(&shell->session);
  console_free(&shell->console);
}

bool shell_fail(Shell *shell, const Error *error, const Origin *origin) {
  Console *console = &shell->console;
  Display display = stream_display(&console->notes);
  report_error(&console->notes.pending, &display, error, origin ? origin : &(Origin){0});
  stream_flush(&console->results);
  console_flush_notes(console);
  shell->status = report_status(error);
  if (console->results.failure) shell->quitting = true;
  return false;
}

bool shell_sync(Shell *shell) {
  Error error = {0};
  return console_sync(&shell->console, &error) || shell_fail(shell, &error, NULL);
}

void shell_note(Shell *shell, const Buffer *progress, const Buffer *warnings) {
  Stream *notes = &shell->console.notes;
  if (!shell->silent) display_add_lines(&notes->pending, buffer_text(progress));
  if (!warnings->length) return;
  Display display = stream_display(notes);
  display_set_style(&notes->pending, &display, STYLE_YELLOW);
  display_add_lines(&notes->pending, text_slice(buffer_text(warnings), 0, warnings->length - 1));
  display_set_style(&notes->pending, &display, STYLE_PLAIN);
  buffer_add_byte(&notes->pending, '\n');
}

static bool print_prose(Printer *printer, const Listing *listing, Error *error) {
  Stream *results = &printer->console->results;
  printer_note_ok(printer);
  if (printer->header) buffer_add_format(&results->pending, "%s\n", listing->heading);
  for (size_t i = 0; i < listing->count; i++) {
    stream_add_lines(results, listing->lines[i]);
    buffer_add_byte(&results->pending, '\n');
  }
  return console_write(printer->console, TEXT(""), error);
}

static bool print_listing(Printer *printer, const Listing *listing, Error *error) {
  if (listing->prose && printer->format->for_people) return print_prose(printer, listing, error);
  RowWriter *writer = &printer->writer;
  Field column = {text_of(listing->heading), type_of(TYPE_STRING)};
  Buffer *rows = buffer_new(printer->arena);
  writer->begin(writer, &column, 1, error);
  for (size_t i = 0; i < listing->count; i++) {
    Value line = value_unchecked_text(listing->lines[i]);
    writer->format(writer, &line, rows);
  }
  bool written = writer->write(writer, buffer_text(rows), error);
  return writer->end(writer, error) && written;
}

static void note_time(Buffer *out, double seconds, uint64_t rows) {
  int64_t milliseconds = (int64_t)(seconds * 1000 + 0.5);
  buffer_add(out, TEXT("Time taken: "));
  buffer_add_integer(out, milliseconds / 1000);
  buffer_add_byte(out, '.');
  for (int unit = 100; unit; unit /= 10)
    buffer_add_byte(out, (char)('0' + milliseconds / unit % 10));
  buffer_add(out, TEXT(" seconds"));
  if (rows) {
    buffer_add(out, TEXT(", Fetched: "));
    buffer_add_integer(out, (int64_t)rows);
    buffer_add(out, TEXT(" row(s)"));
  }
  buffer_add_byte(out, '\n');
}

static Printer new_printer(Shell *shell) {
  const Configuration *configuration = &shell->session.variables.configuration;
  return (Printer){.format = shell->format,
                   .console = &shell->console,
                   .arena = &shell->arena,
                   .header = configuration->print_header,
                   .escape_line_ends = configuration->escape_line_ends,
                   .owes_ok = !shell->silent};
}

static bool echo(Shell *shell, Text statement, Error *error) {
  stream_add_lines(&shell->console.results, statement);
  return console_write(&shell->console, TEXT("\n"), error);
}

// Runs the statement and prints its answer and its notes, but not its error.
static bool run_and_print(Shell *shell, Text statement, Outcome *outcome, Error *error) {
  Console *console = &shell->console;
  Printer printer = new_printer(shell);
  QueryRun run = {.arena = &shell->arena, .writer = printer_writer(&printer), .listener = console};
  double start = shell->silent ? 0 : console_clock();
  if (!shell->silent && console->notes.redraws) run.progress = console_show_progress;
  console_delay_progress(console, start);
  Why *why = explainer_watch(&shell->explainer, shell->interactive, &run, &outcome->source);

  bool succeeded = session_run(&shell->session, &run, statement, outcome, error);
  bool timed = outcome->kind == OUTCOME_QUERY || outcome->kind == OUTCOME_STATEMENT;
  if (!timed) printer.owes_ok = printer.header = false;
  if (outcome->listing.heading) // a failed ADD has one too
    succeeded &= print_listing(&printer, &outcome->listing, succeeded ? error : &(Error){0});
  if (!utf8_is_valid(statement))
    buffer_add_string(outcome->warnings, "The statement is not UTF-8, so it reads as holding "
                                         "U+FFFD. Save it as UTF-8.\n");
  shell_note(shell, outcome->progress, outcome->warnings);
  if (succeeded)
    explainer_finish(&shell->explainer, why, outcome, &console->notes);
  else
    why_free(why);
  if (succeeded && timed && !shell->silent) {
    bool has_rows = printer.columns || outcome->listing.heading;
    printer_note_ok(&printer);
    note_time(&console->notes.pending, console_clock() - start,
              has_rows ? run.rows_written + outcome->listing.count : 0);
  }
  return succeeded;
}

static bool judge_answer(Shell *shell, const Outcome *outcome, Error *error) {
  if (!shell->tour || outcome->kind != OUTCOME_QUERY) return true;
  Stream *results = &shell->console.results;
  Display display = stream_display(results);
  return tour_judge(shell->tour, outcome->source, &display, &results->pending, error) &&
         console_write(&shell->console, TEXT(""), error);
}

bool shell_run_statement(Shell *shell, Origin origin) {
  Error error;
  error_clear(&error);
  Outcome outcome = {.source = origin.source};
  bool succeeded = (!shell->verbose || echo(shell, origin.source, &error)) &&
                   run_and_print(shell, origin.source, &outcome, &error) &&
                   judge_answer(shell, &outcome, &error);
  origin.source = outcome.source;
  if (!succeeded)
    shell_fail(shell, &error, &origin);
  else if (outcome.kind == OUTCOME_SOURCE)
    succeeded = script_source(shell, outcome.path, &origin);
  else if (outcome.kind == OUTCOME_QUIT)
    shell->quitting = true;
  // Once there may be a table, a query may be long, or feed a pipe as its own input arrives.
  if (outcome.kind == OUTCOME_STATEMENT) shell->console.batching = false;
  console_settle(&shell->console);
  arena_reset(&shell->arena);
  return succeeded;
}
