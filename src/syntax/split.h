// Cuts a script into statements as its text arrives, in time linear in its length. The splitter
// holds only the unfinished statement and what has not been looked at. `Splitter splitter = {0}` is
// ready: feed it, take pieces until there are none, and repeat. It looks at whole lines only, so
// feed the prompt's lines with their line ends.
//
// A statement ends at a semicolon outside quotes and comments, unless a backslash comes before it.
// SET, source, ADD and the like take free text, in which a lone quote, `/*` and a `--` inside a
// word are ordinary characters. Comments and the backslash of `\;` are removed from free text.
#pragma once

#include "base/buffer.h"

typedef enum PieceKind {
  PIECE_STATEMENT,
  PIECE_COMMAND, // a dot and a letter where a statement would start, up to the line's end
} PieceKind;

// Its texts are valid until the splitter is next fed or cleared.
typedef struct Piece {
  PieceKind kind;
  Text text;    // never empty; without the semicolon, leading comments and outer blanks
  Text leading; // the blanks and comments between the previous piece and this one
  size_t line;  // on which `text` starts, from 1
} Piece;

typedef enum SplitState { SPLIT_CODE, SPLIT_QUOTED, SPLIT_COMMENT } SplitState;

// The fields are private. All positions are offsets into `input`.
typedef struct Splitter {
  Buffer input;
  size_t consumed; // the end of the previous piece
  size_t start;    // of the statement, if `started`, or else of an open comment
  size_t scanned;
  size_t ready;   // the end of the last whole line
  size_t counted; // `lines` line ends come before this
  size_t lines;
  SplitState state;
  char quote;
  bool started;
  bool free_text;
  bool needs_cleaning; // free text that holds `\;` or a comment
  bool finished;
} Splitter;

void splitter_feed(Splitter *splitter, Text text);

// Says that no more text will come, which makes an unfinished last statement a piece.
void splitter_finish(Splitter *splitter);

// Takes the next piece; false when that needs more text, or all are taken.
bool splitter_next(Splitter *splitter, Piece *piece);

// Once splitter_next is false: whether a statement or a comment is still open.
bool splitter_is_inside(const Splitter *splitter);

// Drops all that it holds and starts again at line 1.
void splitter_clear(Splitter *splitter);

void splitter_free(Splitter *splitter);
