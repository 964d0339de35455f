// Finds the installed Java.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// Adds the path of libjvm.so under JAVA_HOME, or else of the `java` on PATH.
bool java_home_find_library(Buffer *path, Error *error);
