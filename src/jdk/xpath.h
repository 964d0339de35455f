// XPath 1.0 as Java evaluates it, on libxml2.
#pragma once

#include "jdk/xml_document.h"
#include "jdk/xpath_rewrite.h"

// One path at a time, for one thread.
typedef struct XPath {
  XmlReader reader;
  xmlXPathContext *context;
  xmlXPathCompExpr *compiled;
  xmlXPathObject *result;
  Buffer source; // the path that was compiled last
  PathStatus status;
  bool sideways; // see xpath_rewrite
  Buffer scratch;
  const char *problem; // what went wrong with the path
} XPath;

// It is freed with the arena, and is NULL if libxml2 has no memory for it.
XPath *xpath_new(Arena *owner);

// Makes a path that is not empty the current one. The same path again costs nothing.
PathStatus xpath_compile(XPath *xpath, Text path);

// The current path's value in a document, valid until the next call. After NULL, `problem` is set,
// or else the reader's is.
xmlXPathObject *xpath_evaluate(XPath *xpath, Text xml);

// Java's conversions of a value. The text is valid until the next call.
double xpath_to_number(xmlXPathObject *value);
Text xpath_to_text(XPath *xpath, xmlXPathObject *value);
