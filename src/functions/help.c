#include "functions/help.h"

const HelpPage *help_find(HelpKind kind, Text name) {
  for (const HelpPage *page = help_pages; page < help_pages + help_page_count; page++)
    if (page->kind == kind && text_is(name, page->name)) return page;
  return NULL;
}

const HelpPage *help_for_function(const Function *function) {
  return help_find(HELP_FUNCTIONS, text_of(function->page ? function->page : function->name));
}

static size_t summary_end(const HelpPage *page) {
  return LESSER(text_find(page->text, 0, TEXT("\n\n")), page->text.length);
}

Text help_summary(Arena *arena, const HelpPage *page) {
  Buffer *summary = buffer_new(arena);
  Text rest = text_trim(text_slice(page->text, 0, summary_end(page)));
  for (Text line; text_next_piece(&rest, '\n', &line);) {
    if (summary->length) buffer_add_byte(summary, ' ');
    buffer_add(summary, text_trim(line));
  }
  return buffer_text(summary);
}

Text help_details(const HelpPage *page) {
  return text_from(page->text, LESSER(summary_end(page) + 2, page->text.length));
}
