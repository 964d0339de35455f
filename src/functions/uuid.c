// uuid: random UUIDs (RFC 9562, version 4).
#include <errno.h>
#include <nettle/aes.h>
#include <sys/random.h>

#include "functions/function.h"

// Bytes from the kernel cost ten times as much as a counter encrypted with a key from it.
typedef struct Generator {
  struct aes256_ctx cipher;
  uint64_t counter;
  uint8_t blocks[32][AES_BLOCK_SIZE];
} Generator;

static uint8_t *next_block(Generator *generator) {
  size_t index = generator->counter % COUNT_OF(generator->blocks);
  if (index == 0) {
    for (size_t i = 0; i < COUNT_OF(generator->blocks); i++)
      memcpy(generator->blocks[i], (uint64_t[]){generator->counter + i, 0}, AES_BLOCK_SIZE);
    uint8_t *all = (uint8_t *)generator->blocks;
    aes256_encrypt(&generator->cipher, sizeof generator->blocks, all, all);
  }
  generator->counter++;
  return generator->blocks[index];
}

static Value uuid(Expr *call, const Value *arguments) {
  static const char form[] = "00000000-0000-0000-0000-000000000000";
  static const uint8_t places[] = {0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34};
  static const char digits[] = "0123456789abcdef";
  uint8_t *bytes = next_block(call->state);
  bytes[6] = (bytes[6] & 0x0F) | 0x40; // the version
  bytes[8] = (bytes[8] & 0x3F) | 0x80; // the variant
  char *out = memcpy(call_allocate(call, sizeof form), form, sizeof form);
#pragma GCC unroll 16
  for (size_t i = 0; i < COUNT_OF(places); i++) {
    uint8_t byte = bytes[i];
    out[places[i]] = digits[byte >> 4];
    out[places[i] + 1] = digits[byte & 15];
  }
  return value_text((Text){out, strlen(form)});
}

static bool bind_uuid(Expr *call) {
  uint8_t key[AES256_KEY_SIZE];
  if (getentropy(key, sizeof key) != 0)
    return call_refuse(call, ERROR_COMMAND, "the system gives no random bytes (error %d)", errno);
  Generator *generator = ARENA_NEW(call->context->statement, Generator);
  aes256_set_encrypt_key(&generator->cipher, key);
  call->state = generator;
  return true;
}

static const Function functions[] = {
    {.name = "uuid",
     .count_error = ERROR_WRONG_ARGUMENTS,
     .result = TYPE_STRING,
     .kernel = uuid,
     .bind = bind_uuid,
     .nondeterministic = true},
};

const Family uuid_family = {functions, COUNT_OF(functions)};
