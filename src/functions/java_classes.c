// The classes that reflect knows without a JVM.
#include "functions/java_lang.h"
#include "functions/java_url_coding.h"

static const JavaClass *const classes[] = {
    &java_url_decoder, &java_url_encoder, &java_idn,  &java_string,
    &java_math,        &java_integer,     &java_long,
};

const JavaClass *java_class(size_t index) {
  return index < COUNT_OF(classes) ? classes[index] : NULL;
}
