// The JVM, which is loaded on first need and stays until the process ends. This is all the JNI.
#pragma once

#include "base/error.h"

// Starts it, unless that has been done. Any thread may ask.
bool jvm_start(Error *error);

// Passes bytes to Bridge.call, and puts the bytes that it returns in the arena.
bool jvm_exchange(Arena *arena, Text request, Text *reply, Error *error);

// The jar of java/, which the program carries.
bool jvm_carried_jar(Text *jar, Error *error);

// Where Saxon-HE should be: SAXON_JAR, or else where it was looked for at build time.
Text jvm_saxon_jar(void);
