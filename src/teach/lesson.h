// Lessons, and the plain text that they are written in: see docs/learning.md.
#pragma once

#include "base/error.h"

// A part that was left out has NULL bytes.
typedef struct Lesson {
  Text title;
  Text text;
  Text setup; // statements
  Text task;
  Text *hints;
  size_t hint_count;
  Text answer; // a query, without its semicolon
  Text after;  // shown once the task is solved
} Lesson;

// `Lessons lessons = {0}` is empty.
typedef struct Lessons {
  Lesson *items;
  size_t count;
} Lessons;

// Adds the lessons that are built in.
bool lessons_read_built_in(Arena *arena, Lessons *lessons, Error *error);

// Adds the lessons of a file, which must have at least one.
bool lessons_read_file(Arena *arena, const char *path, Lessons *lessons, Error *error);
