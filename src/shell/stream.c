#include "shell/stream.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80, FEWEST_COLUMNS = 20 };

void stream_open(Stream *stream, int descriptor) {
  const char *kind = getenv("TERM");
  const char *no_colour = getenv("NO_COLOR");
  *stream = (Stream){.descriptor = descriptor, .terminal = isatty(descriptor)};
  stream->redraws = stream->terminal && kind && kind[0] && strcmp(kind, "dumb") != 0;
  stream->colour = stream->redraws && !(no_colour && no_colour[0]);
}

void stream_free(Stream *stream) {
  buffer_free(&stream->pending);
}

Display stream_display(const Stream *stream) {
  struct winsize size = {0};
  bool known = stream->terminal && ioctl(stream->descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col;
  size_t columns = known ? GREATER(size.ws_col, FEWEST_COLUMNS) : USUAL_COLUMNS;
  return (Display){.colour = stream->colour, .columns = columns};
}

bool stream_shares_destination(const Stream *a, const Stream *b) {
  struct stat first;
  struct stat second;
  if (a->terminal || b->terminal) return true;
  return fstat(a->descriptor, &first) == 0 && fstat(b->descriptor, &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino && !S_ISCHR(first.st_mode);
}

static void write_all(Stream *stream, Text text) {
  while (text.length && !stream->failure) {
    ssize_t written = write(stream->descriptor, text.bytes, text.length);
    if (written >= 0)
      text = text_from(text, (size_t)written);
    else if (errno == EAGAIN) // whoever shares the descriptor has made it non-blocking
      poll(&(struct pollfd){.fd = stream->descriptor, .events = POLLOUT}, 1, -1);
    else if (errno != EINTR)
      stream->failure = errno;
  }
}

bool stream_write(Stream *stream, Text text) {
  write_all(stream, buffer_text(&stream->pending));
  stream->pending.length = 0;
  write_all(stream, text);
  return !stream->failure;
}

bool stream_flush(Stream *stream) {
  return stream_write(stream, TEXT(""));
}

void stream_add_lines(Stream *stream, Text lines) {
  if (stream->terminal)
    display_add_lines(&stream->pending, lines);
  else
    buffer_add(&stream->pending, lines);
}

bool stream_check(const Stream *stream, Error *error) {
  if (!stream->failure) return true;
  return error_set(error, stream->failure == EPIPE ? ERROR_OUTPUT_CLOSED : ERROR_COMMAND, (Span){0},
                   "cannot write the output: %s", strerror(stream->failure));
}
