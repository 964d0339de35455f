// The classes that reflect knows.
#include "functions/java_url_coding.h"

static const JavaClass *const classes[] = {
    &java_url_decoder,
    &java_url_encoder,
};

const JavaClass *java_class(size_t index) {
  return index < COUNT_OF(classes) ? classes[index] : NULL;
}
