// The .tour command: lessons whose tasks the learner answers with real queries.
// These functions add whole lines that are safe for a terminal.
#pragma once

#include "base/display.h"
#include "session/session.h"

typedef struct Tour Tour;

// A tour that has not started. Its lessons make their tables, and run their answers, in `session`.
Tour *tour_new(Session *session);
void tour_free(Tour *tour); // takes NULL too

// `.tour ARGUMENT`. With none it starts the tour, or shows the lesson again. The others are hint,
// skip, list, stop, a lesson's number, and a file of lessons.
bool tour_command(Tour *tour, Text argument, const Display *display, Buffer *out, Error *error);

// Judges a query that has just succeeded, by running it again; a right one opens the next lesson.
// It does nothing unless a lesson is open.
bool tour_judge(Tour *tour, Text query, const Display *display, Buffer *out, Error *error);
