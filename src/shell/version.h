// The Makefile reads the version from here.
#pragma once

#define HIVESH_VERSION "0.1.0"
