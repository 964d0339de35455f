#include "teach/manual.h"

#include <stdlib.h>

#include "functions/help.h"
#include "functions/registry.h"
#include "teach/excerpt.h"
#include "teach/page.h"

enum { MOST_RESULTS = 10, WIDEST_TERM = 32 };

typedef struct Manual {
  Arena arena;
  Buffer *out;
  const Display *display;
  const ManualCommand *commands;
  size_t command_count;
} Manual;

// A term with its meaning beside it; or beneath it, if the term is wider than `width`.
static void add_entry(Manual *manual, Text term, size_t width, Text meaning) {
  Text label = text_format(&manual->arena, "  %-*.*s  ", (int)width, TEXT_FORMAT(term));
  if (term.length > width) {
    page_add_line(manual->out, manual->display, STYLE_CYAN, text_slice(label, 0, label.length - 2));
    label = text_format(&manual->arena, "  %*s  ", (int)width, "");
  }
  page_add_labelled(manual->out, manual->display, STYLE_CYAN, label, meaning);
}

static Text usage_of(Manual *manual, const ManualCommand *command) {
  if (!command->arguments || !command->arguments[0]) return text_of(command->name);
  return text_format(&manual->arena, "%s %s", command->name, command->arguments);
}

// A page's summary, without the name or signature before it.
static Text purpose_of(Manual *manual, const HelpPage *page) {
  Text summary = help_summary(&manual->arena, page);
  size_t dash = text_find(summary, 0, TEXT(" - "));
  return dash == TEXT_NOWHERE ? summary : text_from(summary, dash + TEXT(" - ").length);
}

static void add_contents(Manual *manual) {
  size_t width = 0;
  for (size_t i = 0; i < manual->command_count; i++) {
    size_t length = usage_of(manual, &manual->commands[i]).length;
    if (length <= WIDEST_TERM) width = GREATER(width, length);
  }
  page_add_line(manual->out, manual->display, STYLE_BOLD, TEXT("Commands"));
  for (size_t i = 0; i < manual->command_count; i++)
    add_entry(manual, usage_of(manual, &manual->commands[i]), width,
              text_of(manual->commands[i].summary));
  buffer_add_byte(manual->out, '\n');
  page_add_line(manual->out, manual->display, STYLE_BOLD, TEXT("Topics"));
  width = 0;
  for (const HelpPage *page = help_pages; page < help_pages + help_page_count; page++)
    if (page->kind == HELP_TOPICS) width = GREATER(width, strlen(page->name));
  for (const HelpPage *page = help_pages; page < help_pages + help_page_count; page++)
    if (page->kind == HELP_TOPICS)
      add_entry(manual, text_of(page->name), width, purpose_of(manual, page));
  buffer_add_byte(manual->out, '\n');
  page_add_labelled(manual->out, manual->display, STYLE_PLAIN, TEXT(""),
                    TEXT(".help NAME shows a topic or a function, and .help WORDS searches all "
                         "help. Any other input is HiveQL, and ends with a semicolon: try SHOW "
                         "FUNCTIONS;"));
}

static void add_page(Manual *manual, const HelpPage *page) {
  display_set_style(manual->out, manual->display, STYLE_BOLD);
  display_add_wrapped(manual->out, manual->display, help_summary(&manual->arena, page), 0, 2);
  display_set_style(manual->out, manual->display, STYLE_PLAIN);
  buffer_add_string(manual->out, "\n\n");
  page_add(manual->out, manual->display, help_details(page));
}

static const HelpPage *find_page(Manual *manual, Text name) {
  const Function *function = registry_find(name);
  const HelpPage *page = function ? help_for_function(function) : NULL;
  if (page) return page;
  Text file = text_copy(&manual->arena, name);
  for (size_t at = 0; at < file.length; at++)
    if (file.bytes[at] == ' ') ((char *)file.bytes)[at] = '-';
  return help_find(HELP_TOPICS, file);
}

// Adds the command of this name, with or without its dot, and then any topic of the same name.
static bool add_command(Manual *manual, Text name) {
  if (text_starts_with(name, TEXT("."))) name = text_from(name, 1);
  for (size_t i = 0; i < manual->command_count; i++) {
    const ManualCommand *command = &manual->commands[i];
    if (!text_is(name, command->name + 1)) continue;
    const HelpPage *page = help_find(HELP_TOPICS, name);
    Text usage = usage_of(manual, command);
    if (page)
      add_page(manual, page);
    else
      add_entry(manual, usage, LESSER(usage.length, (size_t)WIDEST_TERM),
                text_of(command->summary));
    return true;
  }
  return false;
}

// Searching

typedef struct Match {
  const HelpPage *page;
  size_t score;
} Match;

static size_t count_in(Text text, Text word) {
  size_t count = 0;
  for (size_t at = text_find(text, 0, word); at != TEXT_NOWHERE; at = text_find(text, at + 1, word))
    count++;
  return count;
}

// Zero unless the page has every word. A word counts most in the name, and then in the summary.
static size_t score_of(Manual *manual, const HelpPage *page, Text words) {
  enum { IN_NAME = 20, IN_SUMMARY = 10, IN_TOPIC = 2, MOST_MENTIONS = 9 };
  Text text = text_copy_lower(&manual->arena, page->text);
  Text summary = text_slice(text, 0, text.length - help_details(page).length);
  size_t score = page->kind == HELP_TOPICS ? IN_TOPIC : 0;
  for (Text word; text_next_piece(&words, ' ', &word);) {
    if (!word.length) continue;
    size_t mentions = count_in(text, word);
    if (!mentions) return 0;
    score += LESSER(mentions, (size_t)MOST_MENTIONS) + (count_in(summary, word) ? IN_SUMMARY : 0) +
             (count_in(text_of(page->name), word) ? IN_NAME : 0);
  }
  return score;
}

static int compare_matches(const void *a, const void *b) {
  const Match *first = a;
  const Match *second = b;
  if (first->score != second->score) return first->score > second->score ? -1 : 1;
  return first->page < second->page ? -1 : 1;
}

// Adds the first line of the page's details that has the most of the words.
static void add_mention(Manual *manual, const HelpPage *page, Text words, size_t indent) {
  Excerpt best = {0};
  size_t most = 0;
  for (Text rest = help_details(page), line; text_next_piece(&rest, '\n', &line);) {
    Text lower = text_copy_lower(&manual->arena, text_trim(line));
    size_t found = 0;
    size_t first = TEXT_NOWHERE;
    for (Text others = words, word; text_next_piece(&others, ' ', &word);) {
      size_t at = word.length ? text_find(lower, 0, word) : TEXT_NOWHERE;
      found += at != TEXT_NOWHERE;
      first = LESSER(first, at);
    }
    if (found > most) best = (Excerpt){text_trim(line), first};
    most = GREATER(most, found);
  }
  if (!most) return;
  size_t room = manual->display->columns - LESSER(manual->display->columns, indent);
  buffer_add_repeated(manual->out, ' ', indent);
  page_add_line(manual->out, manual->display, STYLE_DIM,
                excerpt_around(&manual->arena, best.text, best.offset, room).text);
}

// What `.help` takes to show a page: an operator's page has a name of its own.
static Text name_of(const HelpPage *page) {
  const Function *function = NULL;
  for (size_t i = 0; page->kind == HELP_FUNCTIONS && (function = registry_function(i)); i++)
    if (function->page && strcmp(function->page, page->name) == 0) return text_of(function->name);
  return text_of(page->name);
}

static void add_no_match(Manual *manual, Text words) {
  NearestName nearest = {.word = words};
  for (const HelpPage *page = help_pages; page < help_pages + help_page_count; page++)
    if (page->kind != HELP_LESSONS) nearest_name_offer(&nearest, name_of(page));
  Text shown = error_excerpt(words);
  Text message =
      registry_hive_has(words)
          ? text_format(&manual->arena, "Hive has the function %.*s, but hivesh does not.",
                        TEXT_FORMAT(shown))
      : nearest.best.bytes
          ? text_format(&manual->arena, "No help mentions '%.*s'; did you mean %.*s?",
                        TEXT_FORMAT(shown), TEXT_FORMAT(nearest.best))
          : text_format(&manual->arena, "No help mentions '%.*s'.", TEXT_FORMAT(shown));
  page_add_labelled(manual->out, manual->display, STYLE_PLAIN, TEXT(""), message);
}

static void add_search(Manual *manual, Text words) {
  Match *matches = ARENA_ARRAY(&manual->arena, Match, help_page_count);
  size_t count = 0;
  for (const HelpPage *page = help_pages; page < help_pages + help_page_count; page++) {
    matches[count] = (Match){page, page->kind == HELP_LESSONS ? 0 : score_of(manual, page, words)};
    count += matches[count].score > 0;
  }
  if (!count || registry_hive_has(words)) add_no_match(manual, words);
  qsort(matches, count, sizeof *matches, compare_matches);
  size_t shown = LESSER(count, (size_t)MOST_RESULTS);
  size_t width = 0;
  for (size_t i = 0; i < shown; i++) width = GREATER(width, name_of(matches[i].page).length);

  for (size_t i = 0; i < shown; i++) {
    add_entry(manual, name_of(matches[i].page), width, purpose_of(manual, matches[i].page));
    add_mention(manual, matches[i].page, words, width + 4);
  }
  if (count > shown)
    buffer_add_format(manual->out, "and %zu more; add a word to narrow the search\n",
                      count - shown);
}

void manual_add(Buffer *out, const Display *display, Text query, const ManualCommand *commands,
                size_t command_count) {
  Manual manual = {.out = out, .display = display, commands, command_count};
  Text words = text_trim(query);
  if (words.length > 1 && text_ends_with(words, TEXT(";"))) words.length--;
  words = text_copy_lower(&manual.arena, text_trim(words));
  const HelpPage *page = find_page(&manual, words);
  if (!words.length)
    add_contents(&manual);
  else if (page)
    add_page(&manual, page);
  else if (!add_command(&manual, words))
    add_search(&manual, words);
  arena_free(&manual.arena);
}
