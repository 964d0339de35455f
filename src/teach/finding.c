#include "teach/finding.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/display.h"
#include "functions/registry.h"
#include "syntax/parse.h"

static Finding *add_finding(Inquiry *inquiry, Step *step, const char *kind) {
  Finding *finding = ARENA_NEW(inquiry->row, Finding);
  finding->step = step;
  finding->call = step->expr->origin ? step->arguments[0] : step;
  finding_restate(finding, kind);
  ARENA_APPEND(inquiry->row, inquiry->findings, inquiry->count, finding);
  return finding;
}

Finding *finding_of_trap(Inquiry *inquiry, Step *call, const char *kind, size_t argument,
                         size_t offset) {
  Finding *finding = add_finding(inquiry, call, kind);
  finding->is_trap = true;
  finding_point(finding, argument, offset);
  return finding;
}

Finding *finding_of_null(Inquiry *inquiry, Step *step) {
  Finding *finding = add_finding(inquiry, step, step->value.reason->cause);
  finding_adopt(finding, step->value);
  return finding;
}

void finding_adopt(Finding *finding, Value null) {
  finding_restate(finding, null.reason->cause);
  finding->reason = null.reason;
  finding->advice = null.reason->fix;
  finding_point(finding, (size_t)null.reason->argument, null.offset);
}

void finding_restate(Finding *finding, const char *kind) {
  finding->kind = kind;
  finding->cause = text_of(kind);
  finding->advice = NULL;
}

void finding_detail(Inquiry *inquiry, Finding *finding, const char *format, ...) {
  enum { LONGEST_CAUSE = 512 };
  char cause[LONGEST_CAUSE];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  finding->cause = text_copy(inquiry->row, text_of(cause));
}

void finding_point(Finding *finding, size_t argument, size_t offset) {
  const Step *call = finding->call;
  finding->at = argument < call->count && call->needed[argument] ? call->arguments[argument] : NULL;
  finding->offset = offset;
}

// Where the statement spells out the arguments of a call.
typedef struct Written {
  const Span *arguments; // NULL if it does not
} Written;

static bool is_node_of(const Node *node, const Step *call) {
  if (node->arguments.count != call->count || call->expr->implicit) return false;
  if (node->kind == NODE_CAST) return step_is_call(call, "cast");
  const Function *function = node->kind == NODE_CALL ? registry_find(node->name.text) : NULL;
  return function && step_is_call(call, function->name);
}

// An argument's own span will not do: a subquery's column has the span of what defines it, which
// is not valid where the column is used. So the call's text is parsed again.
static const Span *find_arguments(Inquiry *inquiry, const Step *call) {
  Span span = call->expr->span;
  if (span.start >= span.end || span.end > inquiry->source.length) return NULL;
  Buffer *query = buffer_new(inquiry->row);
  buffer_add_string(query, "SELECT ");
  uint32_t shift = span.start - (uint32_t)query->length;
  buffer_add(query, text_slice(inquiry->source, span.start, span.end));
  Error error = {0};
  const Statement *statement = parse_statement(inquiry->row, buffer_text(query), &error);
  if (!statement) return NULL;
  const Node *node = statement->query->items[0].expression;
  if (!is_node_of(node, call)) return NULL;
  Span *spans = ARENA_ARRAY(inquiry->statement, Span, call->count);
  for (size_t i = 0; i < call->count; i++) {
    Span parsed = node->arguments.items[i]->span;
    spans[i] = (Span){parsed.start + shift, parsed.end + shift};
  }
  return spans;
}

static const Span *span_of(Inquiry *inquiry, Step *call, size_t index) {
  if (!call->written)
    call->written =
        arena_copy(inquiry->statement, &(Written){find_arguments(inquiry, call)}, sizeof(Written));
  if (!call->written->arguments) return NULL;
  return index == WHOLE_CALL ? &call->expr->span : &call->written->arguments[index];
}

Text inquiry_spelling(Inquiry *inquiry, Step *call, size_t index) {
  const Span *span = span_of(inquiry, call, index);
  return span ? text_slice(inquiry->source, span->start, span->end) : (Text){0};
}

void finding_replace(Inquiry *inquiry, Finding *finding, size_t target, Text text) {
  const Span *span = span_of(inquiry, finding->call, target);
  if (span) finding->rewrite = (Rewrite){*span, text, text};
}

void finding_rewrite(Inquiry *inquiry, Finding *finding, size_t target, const char *before,
                     size_t operand, const char *after) {
  enum { LONGEST_OPERAND = 24 };
  Text spelling = inquiry_spelling(inquiry, finding->call, operand);
  if (!spelling.bytes) return;
  finding_replace(inquiry, finding, target,
                  text_format(inquiry->row, "%s%.*s%s", before, TEXT_FORMAT(spelling), after));
  if (display_prefix(spelling, LONGEST_OPERAND).length < spelling.length)
    finding->rewrite.brief = text_format(inquiry->row, "%s…%s", before, after);
}

static void add_escaped(Buffer *out, Text text, const char *marks) {
  for (size_t at = 0; at < text.length; at++) {
    if (text.bytes[at] && strchr(marks, text.bytes[at])) buffer_add_byte(out, '\\');
    buffer_add_byte(out, text.bytes[at]);
  }
}

Text literal_for(Arena *arena, Text text) {
  Buffer *literal = buffer_new(arena);
  buffer_add_byte(literal, '\'');
  add_escaped(literal, text, "\\'");
  buffer_add_byte(literal, '\'');
  buffer_string(literal);
  return buffer_text(literal);
}

Text regex_for(Arena *arena, Text text) {
  Buffer *regex = buffer_new(arena);
  add_escaped(regex, text, "\\.[]{}()*+?^$|");
  return buffer_text(regex);
}
