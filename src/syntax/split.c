#include "syntax/split.h"

#include "base/ascii.h"

static Text ready_text(const Splitter *splitter) {
  return (Text){splitter->input.bytes, splitter->ready};
}

static bool has_pair(Text text, size_t at, const char *pair) {
  return at + 1 < text.length && text.bytes[at] == pair[0] && text.bytes[at + 1] == pair[1];
}

static size_t line_end(Text text, size_t from) {
  return LESSER(text_find_byte(text, from, '\n'), text.length);
}

static void count_lines(Splitter *splitter, size_t up_to) {
  Text text = {splitter->input.bytes, up_to};
  for (size_t at = splitter->counted; (at = line_end(text, at)) < up_to; at++) splitter->lines++;
  splitter->counted = GREATER(splitter->counted, up_to);
}

// Moving no more than is dropped keeps the total work linear.
static void drop_consumed(Splitter *splitter) {
  size_t dropped = splitter->consumed;
  size_t kept = splitter->input.length - dropped;
  if (dropped == 0 || dropped < kept) return;
  count_lines(splitter, dropped);
  memmove(splitter->input.bytes, splitter->input.bytes + dropped, kept);
  splitter->input.length = kept;
  splitter->consumed = 0;
  splitter->start = GREATER(splitter->start, dropped) - dropped;
  splitter->scanned -= dropped;
  splitter->ready -= dropped;
  splitter->counted -= dropped;
}

void splitter_feed(Splitter *splitter, Text text) {
  drop_consumed(splitter);
  size_t last = text_find_last_byte(text, '\n');
  if (last != TEXT_NOWHERE) splitter->ready = splitter->input.length + last + 1;
  buffer_add(&splitter->input, text);
}

void splitter_finish(Splitter *splitter) {
  splitter->ready = splitter->input.length;
  splitter->finished = true;
}

// Free text

static bool takes_free_text(Text statement) {
  static const char *const commands[] = {"set", "reset", "source", "add", "dfs", "list"};
  if (statement.bytes[0] == '!') return true;
  size_t length = 0;
  while (length < statement.length && ascii_is_letter(statement.bytes[length])) length++;
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    if (text_equal_ignoring_case(text_slice(statement, 0, length), text_of(commands[i])))
      return true;
  return false;
}

static bool is_quote(char c) {
  return c == '\'' || c == '"' || c == '`';
}

// The end of the quoted text or escape at `at`, or else of the one byte. A quote counts only at the
// start of a word, and only if it is closed on its line.
static size_t skip_free_text_unit(Text text, size_t at) {
  char c = text.bytes[at];
  if (c == '\\') return LESSER(at + 2, text.length);
  if (!is_quote(c) || ascii_is_alphanumeric(text.bytes[at - 1])) return at + 1;
  for (size_t end = at + 1; end < text.length && text.bytes[end] != '\n'; end++) {
    if (text.bytes[end] == c) return end + 1;
    if (text.bytes[end] == '\\' && !has_pair(text, end, "\\\n")) end++;
  }
  return at + 1;
}

static bool starts_free_text_comment(Text text, size_t at) {
  return has_pair(text, at, "--") && ascii_is_space(text.bytes[at - 1]);
}

static bool scan_free_text(Splitter *splitter) {
  Text text = ready_text(splitter);
  size_t at = GREATER(splitter->scanned, splitter->start + 1);
  while (at < text.length && text.bytes[at] != ';') {
    bool comment = starts_free_text_comment(text, at);
    if (comment || has_pair(text, at, "\\;")) splitter->needs_cleaning = true;
    at = comment ? line_end(text, at) : skip_free_text_unit(text, at);
  }
  splitter->scanned = at;
  return at < text.length;
}

// Removes comments and the backslash of `\;` in place, and returns the new length.
static size_t clean_free_text(char *bytes, size_t length) {
  Text text = {bytes, length};
  size_t kept = 1;
  for (size_t at = 1; at < length;) {
    if (starts_free_text_comment(text, at)) {
      at = line_end(text, at);
      continue;
    }
    size_t end = skip_free_text_unit(text, at);
    if (has_pair(text, at, "\\;")) at++;
    while (at < end) bytes[kept++] = bytes[at++];
  }
  return kept;
}

// Code

// The next byte that can end a statement, or open or close a quotation or a comment.
static size_t next_special(Text text, size_t from) {
  for (size_t at = from; at < text.length; at += BLOCK_SIZE) {
    Block block = block_load_partial(text.bytes + at, text.length - at);
    uint32_t found = block_mask((block == ';') | (block == '\'') | (block == '"') | (block == '`') |
                                (block == '\\') | (block == '-') | (block == '*'));
    if (found) return LESSER(at + mask_first(found), text.length);
  }
  return text.length;
}

static size_t scan_comment(Splitter *splitter, size_t at) {
  size_t end = text_find(ready_text(splitter), at, TEXT("*/"));
  splitter->state = end == TEXT_NOWHERE ? SPLIT_COMMENT : SPLIT_CODE;
  return end == TEXT_NOWHERE ? splitter->ready : end + 2;
}

// Moves to the statement's semicolon; false if there is none yet.
static bool scan_code(Splitter *splitter) {
  Text text = ready_text(splitter);
  size_t at = splitter->scanned;
  if (splitter->state == SPLIT_COMMENT) at = scan_comment(splitter, at);
  for (size_t from = at; (at = next_special(text, from)) < text.length; from = at) {
    char c = text.bytes[at++];
    if (splitter->state == SPLIT_QUOTED) {
      if (c == splitter->quote) splitter->state = SPLIT_CODE;
      if (c == '\\' && splitter->quote != '`') at++;
    } else if (c == ';') {
      splitter->scanned = at - 1;
      return true;
    } else if (is_quote(c)) {
      splitter->state = SPLIT_QUOTED;
      splitter->quote = c;
    } else if (has_pair(text, at - 1, "\\;")) {
      at++;
    } else if (has_pair(text, at - 1, "--")) {
      at = line_end(text, at);
    } else if (at - 1 > from && has_pair(text, at - 2, "/*")) {
      at = scan_comment(splitter, at);
    }
  }
  splitter->scanned = text.length;
  return false;
}

// Between statements

// Moves past blanks, comments and empty statements; false if nothing else is there yet.
static bool find_start(Splitter *splitter) {
  static const Text byte_order_mark = {"\xEF\xBB\xBF", 3};
  Text text = ready_text(splitter);
  size_t at = splitter->scanned;
  if (splitter->state == SPLIT_COMMENT) at = scan_comment(splitter, at);
  while (at < text.length) {
    if (ascii_is_space(text.bytes[at])) {
      at++;
    } else if (text.bytes[at] == ';') {
      splitter->consumed = ++at;
    } else if (has_pair(text, at, "--")) {
      at = line_end(text, at);
    } else if (has_pair(text, at, "/*")) {
      splitter->start = at;
      at = scan_comment(splitter, at + 2);
    } else if (text_starts_with(text_from(text, at), byte_order_mark)) {
      splitter->consumed = at += byte_order_mark.length;
    } else {
      splitter->start = splitter->scanned = at;
      return true;
    }
  }
  splitter->scanned = at;
  return false;
}

// Hands out the text from `start` to `scanned`, and moves past the byte that ended it.
static bool take_piece(Splitter *splitter, PieceKind kind, Piece *piece) {
  char *bytes = splitter->input.bytes + splitter->start;
  size_t length = splitter->scanned - splitter->start;
  count_lines(splitter, splitter->start);
  piece->kind = kind;
  piece->line = splitter->lines + 1;
  piece->leading = text_slice(ready_text(splitter), splitter->consumed, splitter->start);
  count_lines(splitter, splitter->scanned);
  if (splitter->needs_cleaning) length = clean_free_text(bytes, length);
  while (ascii_is_space(bytes[length - 1])) length--;
  piece->text = (Text){bytes, length};
  splitter->consumed = splitter->scanned = LESSER(splitter->scanned + 1, splitter->ready);
  splitter->started = splitter->needs_cleaning = false;
  splitter->state = SPLIT_CODE;
  return true;
}

bool splitter_next(Splitter *splitter, Piece *piece) {
  if (!splitter->started) {
    if (!find_start(splitter)) {
      // A comment that is never closed goes to the parser, which reports it.
      return splitter->finished && splitter->state == SPLIT_COMMENT &&
             take_piece(splitter, PIECE_STATEMENT, piece);
    }
    Text rest = text_from(ready_text(splitter), splitter->start);
    if (rest.length > 1 && rest.bytes[0] == '.' && ascii_is_letter(rest.bytes[1])) {
      splitter->scanned += line_end(rest, 0);
      return take_piece(splitter, PIECE_COMMAND, piece);
    }
    splitter->started = true;
    splitter->free_text = takes_free_text(rest);
  }
  bool ended = splitter->free_text ? scan_free_text(splitter) : scan_code(splitter);
  return (ended || splitter->finished) && take_piece(splitter, PIECE_STATEMENT, piece);
}

bool splitter_is_inside(const Splitter *splitter) {
  return splitter->started || splitter->state == SPLIT_COMMENT;
}

void splitter_clear(Splitter *splitter) {
  *splitter = (Splitter){.input = splitter->input};
  splitter->input.length = 0;
}

void splitter_free(Splitter *splitter) {
  buffer_free(&splitter->input);
  splitter_clear(splitter);
}
