#include "teach/causes.h"

#include "base/ascii.h"
#include "base/utf8.h"

static bool is_same_null(Value value, const NullReason *reason) {
  return value_is_null(value) && value.reason == reason;
}

// Marks the steps that a NULL has come through. True if `step` has it, as its value or as an item
// that one of its arguments gave it.
static bool blame(Step *step, const NullReason *reason) {
  bool has_it = is_same_null(step->value, reason);
  if (!has_it && !type_in(step->expr->type, KINDS_COLLECTION)) return false;
  if (step->blamed_in == step->trace->row && step->blamed_for == reason)
    return has_it || step->passes_null;
  step->blamed_in = step->trace->row;
  step->blamed_for = reason;
  step->passes_null = false;
  for (size_t i = 0; i < step->count; i++) {
    Step *argument = step->arguments[i];
    if (!step->needed[i]) continue;
    if (blame(argument, reason))
      step->passes_null = true;
    else if (has_it && value_is_null(argument->value))
      blame(argument, argument->value.reason);
  }
  return has_it || step->passes_null;
}

static void blame_result(Step *root) {
  if (value_is_null(root->value)) blame(root, root->value.reason);
  if (value_is_missing(root->value) || !type_in(root->expr->type, KINDS_COLLECTION)) return;
  for (size_t i = 0; i < value_item_count(root->expr->type, root->value); i++)
    if (value_is_null(root->value.items[i])) blame(root, root->value.items[i].reason);
}

// The first byte that cannot belong to a number, or VALUE_NO_OFFSET.
static size_t find_non_number(Text text) {
  size_t at = (size_t)(text_trim(text).bytes - text.bytes);
  if (at < text.length && (text.bytes[at] == '-' || text.bytes[at] == '+')) at++;
  for (bool point = false; at < text.length; at++) {
    if (!ascii_is_digit(text.bytes[at]) && (point || text.bytes[at] != '.')) return at;
    point |= text.bytes[at] == '.';
  }
  return VALUE_NO_OFFSET;
}

static bool has_digit(Text text) {
  for (size_t at = 0; at < text.length; at++)
    if (ascii_is_digit(text.bytes[at])) return true;
  return false;
}

// Whether a comma and just three digits stand at `at`; in 1,5 the comma is a decimal mark.
static bool has_thousands_at(Text text, size_t at) {
  size_t end = at + 1;
  while (end < text.length && ascii_is_digit(text.bytes[end])) end++;
  return text.bytes[at] == ',' && end - at == TEXT(",000").length;
}

static void causes_of_cast(Inquiry *inquiry, Finding *finding) {
  Text text = step_argument_text(finding->call, 0);
  if (!step_is_call(finding->call, "cast") || !text.bytes ||
      !type_in(finding->call->expr->type, KINDS_NUMBER))
    return;
  if (!text.length) finding_restate(finding, "the text is empty");
  size_t at = find_non_number(text);
  if (at == VALUE_NO_OFFSET) return;
  finding->offset = at;
  if (has_thousands_at(text, at))
    finding_rewrite(inquiry, finding, 0, "replace(", 0, ", ',', '')");
  else if (text.bytes[at] != ',' && has_digit(text))
    finding_rewrite(inquiry, finding, 0, "regexp_extract(", 0, ", '-?\\\\d+(\\\\.\\\\d+)?', 0)");
}

static void add_spread_through_concat(Inquiry *inquiry, Step *call) {
  Finding *finding =
      finding_of_trap(inquiry, call, "one NULL makes it all NULL", WHOLE_CALL, VALUE_NO_OFFSET);
  finding->advice = "concat_ws skips NULLs";
  Text whole = inquiry_spelling(inquiry, call, WHOLE_CALL);
  if (!whole.bytes) return;
  Buffer *mended = buffer_new(inquiry->row);
  size_t copied = 0;
  size_t nulls = 0;
  for (size_t i = 0; i < call->count; i++) {
    if (!value_is_null(call->arguments[i]->value)) continue;
    Text argument = inquiry_spelling(inquiry, call, i);
    size_t start = (size_t)(argument.bytes - whole.bytes);
    buffer_add(mended, text_slice(whole, copied, start));
    buffer_add_format(mended, "coalesce(%.*s, '')", TEXT_FORMAT(argument));
    copied = start + argument.length;
    finding_rewrite(inquiry, finding, i, "coalesce(", i, ", '')");
    nulls++;
  }
  if (nulls == 1) return;
  buffer_add(mended, text_from(whole, copied));
  finding_replace(inquiry, finding, WHOLE_CALL, buffer_text(mended));
  finding->rewrite.brief = TEXT("coalesce(…, '') around each");
}

static void add_comparison_with_null(Inquiry *inquiry, Step *call) {
  for (size_t i = 0; i < 2; i++) {
    if (!is_same_null(call->arguments[i]->value, &null_literal) ||
        !call->arguments[i]->expr->constant)
      continue;
    Finding *finding = finding_of_trap(inquiry, call, "a comparison with NULL is never true",
                                       WHOLE_CALL, VALUE_NO_OFFSET);
    finding_rewrite(inquiry, finding, WHOLE_CALL, "", 1 - i,
                    step_is_call(call, "=") ? " IS NULL" : " IS NOT NULL");
    return;
  }
}

static void examine_null(Inquiry *inquiry, Step *step) {
  bool is_result = step->blamed_in == step->trace->row;
  blame(step, step->value.reason);
  if (step->passes_null) {
    if (is_result && step_is_call(step, "concat")) add_spread_through_concat(inquiry, step);
    if (step_is_call(step, "=") || step_is_call(step, "<>"))
      add_comparison_with_null(inquiry, step);
    return;
  }
  Finding *finding = finding_of_null(inquiry, step);
  finding->is_result = is_result;
  causes_of_url(inquiry, finding);
  causes_of_key(inquiry, finding);
  causes_of_coding(inquiry, finding);
  causes_of_cast(inquiry, finding);
}

static void traps_of_column(Inquiry *inquiry, Step *step) {
  if (step->value.state != VALUE_MALFORMED || step->count) return;
  Finding *finding = finding_of_trap(inquiry, step, "the text is not UTF-8, and gets U+FFFD",
                                     WHOLE_CALL, utf8_valid_prefix(value_as_text(step->value)));
  finding->at = step;
  finding->advice = "name the file's charset, as in .import FILE --encoding=latin1";
}

static void examine(Inquiry *inquiry, Step *step, const Step *user) {
  uint64_t row = step->trace->row;
  if (step->examined_in == row) return;
  step->examined_in = row;
  // The rows of one table function share its arguments, whose traps need finding only once.
  bool seen =
      step->expr->origin && step->arguments[0]->traced_in != row && !value_is_null(step->value);
  for (size_t i = 0; i < step->count && !seen; i++)
    if (step->needed[i]) examine(inquiry, step->arguments[i], step);
  traps_of_regex(inquiry, step);
  if (value_is_null(step->value)) examine_null(inquiry, step);
  if (value_is_missing(step->value)) return;
  traps_of_key(inquiry, step);
  traps_of_coding(inquiry, step, user);
  traps_of_column(inquiry, step);
}

void causes_find(Inquiry *inquiry, Step *const *roots, size_t count) {
  for (size_t i = 0; i < count; i++) blame_result(roots[i]);
  for (size_t i = 0; i < count; i++) examine(inquiry, roots[i], NULL);
}
