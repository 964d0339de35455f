// java.net.URLDecoder and java.net.URLEncoder, for reflect.
#pragma once

#include "functions/reflect.h"

extern const JavaClass java_url_decoder;
extern const JavaClass java_url_encoder;

extern const NullReason java_unknown_charset;
